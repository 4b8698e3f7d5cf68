"""Everything that makes, moves or arranges copies, and the checks of who may."""
