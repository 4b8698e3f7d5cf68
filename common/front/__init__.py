"""The ASGI application that stands in front of Django, so that no slow client ever holds a thread."""
