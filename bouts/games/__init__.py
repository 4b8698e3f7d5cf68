"""Each game's place on the site. Nothing outside this package knows one game from another."""
