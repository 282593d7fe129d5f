"""Experiments on tables of real data."""
