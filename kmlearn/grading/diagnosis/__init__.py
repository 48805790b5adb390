"""Identify the cause of a failure: named mistakes, shrinking and fault localisation."""
