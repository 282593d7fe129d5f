"""The mathematics, in numpy alone, written for a learner to read."""
