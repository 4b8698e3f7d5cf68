"""The rules engines. Nothing here knows of Django, a clock or a database."""
