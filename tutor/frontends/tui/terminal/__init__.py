"""The terminal's bytes, and every use of Textual's private parts."""
