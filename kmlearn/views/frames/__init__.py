"""Convert each step of an algorithm to a frame: the marks to draw, and a sentence about them."""
