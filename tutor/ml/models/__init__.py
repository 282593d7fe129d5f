"""The bundled models, one file each."""
