"""Locate the faulty line of an answer that has failed.

    locator        runs the analyses below, and selects one result
    analysis       applies them to one version of the answer
    program        the answer's syntax tree and text
    purity         decides whether edited copies are safe to run
    experiments    runs edited copies in the worker, on a work budget
    trace          the value of every expression in one run, with data dependencies
    edits/         candidate changes to the text
    repair         searches for the edits with which the cases pass
    quantities     finds the first value that no correct solution computes
    anomalies      finds the first NaN, truncation, overflow or modified array
    results        follows a wrong element or length of the result back
    control_flow   finds the condition that ends a loop too early, or never
    crashes        relates an exception to its operands
    evidence       compares the runs before and after a repair
    patterns       finds the built-in mistakes that show in the syntax alone

No result of this package changes whether an answer passes.
"""
