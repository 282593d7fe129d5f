"""From markdown to courses, lessons, steps and questions."""
