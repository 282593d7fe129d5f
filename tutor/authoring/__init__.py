"""Tools for whoever writes lessons."""
