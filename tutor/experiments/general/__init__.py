"""Experiments that take any model in any world."""
