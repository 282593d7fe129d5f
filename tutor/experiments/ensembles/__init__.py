"""Experiments on models that are made of many trees."""
