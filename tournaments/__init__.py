"""Events from sign-up to podium: entries, pairing, results and standings.

The code calls a tournament an *event*. `formats` decides who plays whom, with no database. `services` changes
an event, and `views` and `api` call those services. `presenters` and `reports` put it into words.
`leagues` joins events into a season.
"""
