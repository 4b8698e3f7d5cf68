"""The queue behind Play now, which matches players by rating."""
