"""Plays a user's bot on a site, through its API. It needs no site, database or Django of its own."""
