"""The deck lab: a deck played thousands of times by bots, in chunks of background work."""
