"""The moderators' pages: the queue of reports, the list of measures, and the case of one subject."""

from moderation.admin import lists

__all__ = ["lists"]
