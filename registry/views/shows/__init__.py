"""The pages of shows: for the public, for promoters and for reviewers."""
