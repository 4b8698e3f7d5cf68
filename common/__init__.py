"""What every app shares: errors, the audit log, background work, and help for pages and the API."""
