"""The template tags that span the apps."""
