"""The mathematics of single lessons, such as the number game."""
