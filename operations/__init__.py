"""What spans the apps: the front page, the demo, serving, the audit, backups and personal data."""
