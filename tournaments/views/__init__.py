"""The event pages: the public's, the organisers', and those for the projector and the printer."""
