"""The admin pages that reviewers use. Importing a module here registers its pages."""

from registry.admin import organisations, profiles, queue, submissions

__all__ = ["organisations", "profiles", "queue", "submissions"]
