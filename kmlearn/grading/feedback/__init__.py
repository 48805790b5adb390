"""Format failures as messages and tracebacks."""
