"""The pages for bouts, rankings and rules."""
