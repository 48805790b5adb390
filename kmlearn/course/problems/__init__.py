"""Problems to solve by hand, drawn from a seed, for the chapters and for exams."""
