"""Super Fisto, a shedding game for two to six. `docs/super-fisto.md` has the rules as built."""
