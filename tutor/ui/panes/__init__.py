"""The parts of the screen, each a function from the desk to lines."""
