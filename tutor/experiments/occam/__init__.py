"""The number game, for Occam's razor."""
