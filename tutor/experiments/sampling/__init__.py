"""Experiments on populations and samples."""
