"""Shows: real fight nights, whose promoters send a bill and results that every record then follows."""
