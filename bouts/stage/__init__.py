"""The stage on which two figures act out a bout, and the image of its result.

It knows no game. Each game's screen turns its stored events into `cues`, and `static/js/stage/` acts them.
"""
