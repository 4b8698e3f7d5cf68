"""Decides which record entries tell of the same real fight."""
