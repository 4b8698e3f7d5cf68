"""Each game's adapter, screen, rules page and PDF. Nothing outside knows one game from another."""
