"""Runs the site's processes: finds the address to serve, and starts the workers."""
