"""The links and mail by which a guardian, who needs no account, consents for a child."""
