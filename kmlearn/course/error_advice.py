"""Explain the exceptions that answers get from kmlearn functions they are allowed to call."""

from collections.abc import Iterable

# For each function, the advice keyed by a regular expression on the exception's text.
ERROR_ADVICE = {
    "lloyd": {
        r"'?(KMeans|Lloyd)Result'? object": "This result has named fields: take its .labels, "
        ".centers or .tot_withinss.",
    },
    "kmeans": {
        r"kmeans\(\) takes 2 positional": "Pass the generator by name: km.kmeans(X, k, rng=rng).",
    },
}


def get_error_advice(function_names: Iterable[str]) -> dict[str, str]:
    """Return the advice that applies to an answer that may call `function_names`."""
    return {
        pattern: advice
        for name in function_names
        for pattern, advice in ERROR_ADVICE.get(name, {}).items()
    }
