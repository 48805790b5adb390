"""One module for each exercise: reference solution, hints, cases, result check and mistakes."""
