"""A class on one machine. Only `ssh`, `web` and `server` need the extra `serve`."""
