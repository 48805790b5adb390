"""Present a verdict in the terminal, in pytest, in a notebook or as a picture."""
