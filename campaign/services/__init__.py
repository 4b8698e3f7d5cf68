"""Everything that changes a campaign or a daily bout, and the checks of who may."""
