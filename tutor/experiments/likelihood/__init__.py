"""Losses and penalties as assumptions about the noise and the truth."""
