"""The reviewer's side. Importing a module here registers its pages."""

from registry.admin import profiles, queue, submissions

__all__ = ["profiles", "queue", "submissions"]
