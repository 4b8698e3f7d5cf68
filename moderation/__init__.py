"""Reports, what moderators do about them, and players' blocks."""
