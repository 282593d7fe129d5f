"""Experiments on how a fit does on fresh points."""
