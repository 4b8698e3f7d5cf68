"""Django's PostgreSQL backend, with less work for each of a great many small requests."""
