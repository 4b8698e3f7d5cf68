"""Fight Card! on the site."""
