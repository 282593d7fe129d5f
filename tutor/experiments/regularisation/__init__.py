"""Experiments on keeping a large model in check."""
