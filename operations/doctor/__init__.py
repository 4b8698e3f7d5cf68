"""The checks of `ringside doctor`. Each looks at one part of a site, and says what to do about it."""
