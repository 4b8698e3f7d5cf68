"""The admin pages that span the apps. Importing a module here registers its pages."""

from operations.audit_log import admin as audit_log

__all__ = ["audit_log"]
