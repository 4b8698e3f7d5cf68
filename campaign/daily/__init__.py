"""The daily bout: one deal for everybody, one try each, and a table of the results."""
