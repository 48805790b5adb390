"""Grade an answer to any exercise: run it, check its results and diagnose a failure.

    exercise, case, schemas    declare an exercise
    source, extraction         analyse an answer without running it
    execution/                 runs it, on either side of the process boundary
    case_result, engine        check its results and produce a Verdict
    diagnosis/, feedback/      explain a failure

This module imports nothing, so that a worker process can start before NumPy is imported.
"""
