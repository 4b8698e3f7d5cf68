"""Turns a file into bouts, without a database. Start at `records_file.read_records`."""
