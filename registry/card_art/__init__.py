"""Draws a card's picture: on the page, as an image and in print.

`card_face` says what a card shows, `pictograms` holds the drawings and picks one for each card, and
`card_image` draws the whole card, or `back_image` its back. `looks` describes a real fighter's drawing.
The HTML card is the `card` tag in `templatetags/card_faces.py`.
"""
