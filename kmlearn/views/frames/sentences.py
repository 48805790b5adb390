"""Format the sentences about the cost that the frames of several algorithms share."""

import numpy as np

from kmlearn.core.formatting import format_distinct, format_prose

INERTIA_NAME = "Cost (inertia, or SSE)"


def describe_cost_change(before: float | None, after: float) -> str:
    """Describe the change in cost from `before`, which is None at the first step, to `after`."""
    if not np.isfinite(after):
        return "The cost is not a number."
    if before is None or not np.isfinite(before):
        return f"The cost is {format_prose(after)}."
    old, new = format_distinct([before, after], is_prose=True)
    if old == new:
        return f"The cost stays at {new}."
    return f"The cost {'falls' if after < before else 'rises'} from {old} to {new}."


def describe_cost_reduction(before: float, after: float) -> str:
    """Describe `before` − `after`, rounded so that the three printed values are consistent."""
    decimals = max(0, 2 - int(np.floor(np.log10(abs(before - after) or 1))))
    old, new = round(before, decimals), round(after, decimals)
    reduction, old_text, new_text = (f"{value:,.{decimals}f}" for value in (old - new, old, new))
    return f"That saves {reduction}: the cost falls from {old_text} to {new_text}."
