"""The registry holds real people's careers, the review that verifies them, and the cards that they earn."""
