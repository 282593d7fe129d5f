"""Fitting the chance of a class, and judging the classifier that follows."""
