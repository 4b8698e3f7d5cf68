"""The card text, commentary and rulebook of Super Fisto."""
