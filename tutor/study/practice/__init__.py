"""Practice and tests: which questions to ask, and asking them one at a time, away from their steps."""
