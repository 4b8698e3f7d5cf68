"""The pictograms, defined once as paths and drawn both as SVG and by Pillow."""
