"""Real careers, their verification, and the cards that follow from them."""
