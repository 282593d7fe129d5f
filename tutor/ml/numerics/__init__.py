"""Fast and exact routines behind the models and worlds."""
