"""News: stored as a kind and ids when something changes, and put into words when it is shown or mailed."""
