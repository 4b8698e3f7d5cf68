"""Looks back over a finished bout, from what one seat could see at each moment."""
