"""The services that make every change to the registry.

Each checks permission, locks, checks, writes and audits in one transaction.
"""
