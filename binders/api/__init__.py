"""The API for packs, copies and binders."""
