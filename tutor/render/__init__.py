"""From charts, markdown and the state of a study to styled lines. Nothing here needs a terminal."""
