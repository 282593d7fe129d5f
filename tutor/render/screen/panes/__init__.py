"""The parts of the screen, each a function from the ui to lines."""
