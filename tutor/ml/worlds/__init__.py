"""The bundled worlds: where samples come from, and how predictors are scored."""
