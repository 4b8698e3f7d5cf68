"""The pictograms that illustrate cards.

Each is defined once as paths, and drawn both as SVG and by Pillow.
"""
