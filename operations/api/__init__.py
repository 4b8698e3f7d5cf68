"""The API routes that span the apps."""
