"""The tournament formats, as pure functions: Swiss pairing, elimination brackets and round robins.

Entrants are positive numbers, and nothing here reads a database. `event.derive` turns what has happened into
every match and standing. A stored result counts only while the same entrants would still meet in that match,
so a correction is a changed fact and a fresh derivation.
"""
