"""Importing and exporting fight records.

`reading` turns a file into bouts without a database, `planning` sets them against what is on record, and
`publishing` writes the new ones. `running` joins the three for the command and for `jobs`, which the pages
and the API share.
"""
