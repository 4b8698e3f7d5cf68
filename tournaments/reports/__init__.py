"""An event put into words and files: its log, its exports and the explanations of its standings."""
