"""Simulate kmlearn/datasets/riders.csv. Running this module prints the file."""

import numpy as np
import pandas as pd

PURPOSES = np.array(["commuting", "leisure", "delivery"])
GROUP_SIZES = [190, 140, 70]
SURVEYED_FRACTION = 0.5
MISSING_FRACTIONS = {"age": 0.05, "ride_minutes": 0.03}
UNKNOWN_AGE, UNKNOWN_AGE_COUNT = 999, 6


def simulate_riders():
    """Return the riders' table. `district` and `payment` are independent of the purpose."""
    rng = np.random.default_rng(0)
    labels = rng.permutation(np.repeat(range(3), GROUP_SIZES))
    n = len(labels)

    def draw_normal(means, deviations):
        return rng.normal(np.take(means, labels), np.take(deviations, labels))

    riders = pd.DataFrame(
        {
            "rider_id": np.sort(rng.choice(range(10_000, 100_000), n, replace=False)),
            "age": draw_normal([39, 44, 27], [8, 10, 5]).clip(18, 80),
            "ride_minutes": draw_normal([16, 38, 29], [5, 9, 6]).clip(min=4),
            "weekend_pct": draw_normal([13, 64, 37], [8, 14, 10]).clip(0, 100),
            "km_per_year": np.exp(draw_normal(np.log([650, 130, 3200]), [0.55, 0.65, 0.75])),
        }
    )
    riders = riders.round().astype("Int64")
    riders["district"] = rng.choice(["north", "south", "harbour"], n, p=[0.5, 0.4, 0.1])
    riders["payment"] = rng.choice(["card", "app"], n)
    riders["survey"] = np.where(rng.random(n) < SURVEYED_FRACTION, PURPOSES[labels], None)
    for column, fraction in MISSING_FRACTIONS.items():
        riders.loc[rng.random(n) < fraction, column] = pd.NA
    riders.loc[rng.choice(n, UNKNOWN_AGE_COUNT, replace=False), "age"] = UNKNOWN_AGE
    return riders


def format_riders_csv():
    return simulate_riders().to_csv(index=False, lineterminator="\n")


if __name__ == "__main__":
    print(format_riders_csv(), end="")
