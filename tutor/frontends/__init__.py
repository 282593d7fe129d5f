"""The ways to use the tutor. Each turns input into commands, and shows what the study presents."""
