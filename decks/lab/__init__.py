"""The deck lab, where bots play a deck thousands of times, in chunks of background work."""
