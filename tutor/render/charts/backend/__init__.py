"""Every use of plotext, its private parts included."""
