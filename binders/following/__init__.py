"""Following fighters and gyms, and the feed of what they do."""
