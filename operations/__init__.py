"""What spans the apps: the front page, the demo and the server."""
