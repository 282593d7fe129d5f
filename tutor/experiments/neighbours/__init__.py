"""Experiments on nearest neighbours, and on what many dimensions do to them."""
