"""Find, write, grade and watch the files in a student's exercise directory."""


class UsageError(ValueError):
    """An invalid request. The message gives the cause and the remedy."""
