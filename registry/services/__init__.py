"""Every change to the registry. Each checks permission, locks, checks, writes and audits, atomically."""
