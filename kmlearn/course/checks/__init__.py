"""Result checks for exercises that have more than one correct result."""
