"""Super Fisto on the site."""
