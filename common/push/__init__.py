"""Pushes changes to pages and programs as server-sent events. docs/developing/push.md has the design."""
