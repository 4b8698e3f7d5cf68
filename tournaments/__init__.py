"""Events from sign-up to podium: entries, pairing, results and standings."""
