"""The full screen, as a Textual app."""
