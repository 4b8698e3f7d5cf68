"""Changes to the site as a whole."""
