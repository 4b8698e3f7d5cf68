"""Imports and exports fight records.

`reading` turns a file into bouts without a database. `planning` works out who the people are and which bouts
are duplicates, by the rules in `registry.matching`. `publishing` writes the new bouts, and `reporting` says
what happened. `pipeline` runs those steps, for the command and for the worker's `tasks`.
"""
