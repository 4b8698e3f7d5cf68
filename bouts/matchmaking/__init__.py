"""The queue behind Find an opponent, which matches players by rating."""
