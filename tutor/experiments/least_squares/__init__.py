"""Experiments on how a least-squares fit is found."""
