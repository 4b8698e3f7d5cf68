"""Import paths that the first release's manual offers. The code is in `registry.card_art`."""
