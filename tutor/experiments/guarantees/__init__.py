"""Generalisation bounds, and the measures of capacity that they rest on."""
