"""Input generators that several exercises share."""
