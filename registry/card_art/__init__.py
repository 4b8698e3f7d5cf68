"""What a card looks like: on the page, as an image and in print."""
