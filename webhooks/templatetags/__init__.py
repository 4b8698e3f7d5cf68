"""The template filters of the pages for webhooks."""
