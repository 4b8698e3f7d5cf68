"""All that the site holds about one account: handing it over, and erasing it."""
