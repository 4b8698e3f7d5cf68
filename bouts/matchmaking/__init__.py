"""Play now: the queue that matches players by rating."""
