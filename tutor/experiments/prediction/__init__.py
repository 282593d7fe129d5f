"""Experiments on making one good guess."""
