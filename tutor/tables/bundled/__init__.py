"""The course's own tables."""
