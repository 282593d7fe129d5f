"""LaTeX as Unicode. `conversion` is the way in; it is loaded with the first formula that needs it."""
