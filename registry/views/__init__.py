"""The registry's pages: the public galleries, "My card" and imports."""
