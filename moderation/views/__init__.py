"""The pages on which people report and block."""
