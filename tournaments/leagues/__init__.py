"""Leagues: a series of events with one roster, a table and a final.

`table` decides the points and places, with no database, and `season` feeds it. `managing`, `nights` and
`roster` change a league. Locks are taken in one order: an account, then events, then the league.
"""
