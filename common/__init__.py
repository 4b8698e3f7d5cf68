"""What every app needs: errors, the audit log, commands, tasks and tables."""
