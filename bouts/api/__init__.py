"""The API for bouts, rankings and the games' rules."""
