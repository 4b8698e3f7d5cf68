"""The admin pages that reviewers use. Importing a module here registers its pages."""

from registry.admin import profiles, queue, submissions

__all__ = ["profiles", "queue", "submissions"]
