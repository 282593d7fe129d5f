"""Experiments on the risk and the empirical risk."""
