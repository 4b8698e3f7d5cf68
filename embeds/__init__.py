"""Small pages that other sites may frame: brackets, standings, cards and the overlay of a bout."""
