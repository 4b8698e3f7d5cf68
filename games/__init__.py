"""The rules engines of the three games. Nothing here knows of Django, a clock or a database."""
