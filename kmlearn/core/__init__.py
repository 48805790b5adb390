"""Types, validation, conversion, alignment, precision, chunking, progress and number formatting."""
