"""The review after a bout, which is made in the background when one of its players asks for it."""
