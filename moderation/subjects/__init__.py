"""What renaming or hiding means for each kind of thing that can be reported."""
