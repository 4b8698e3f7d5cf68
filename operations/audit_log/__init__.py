"""The audit log as reviewers read it. It holds only ids, so every name is looked up when it is shown."""
