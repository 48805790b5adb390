"""Named mistakes that several exercises share."""
