"""The pages for packs, copies and binders."""
