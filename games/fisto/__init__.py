"""Super Fisto, a game for two to six in which the first to empty their hand wins."""
