"""The accounts' part of pushing: the right to a stream, and the feeds of a user's notifications."""
