"""The full screen, as a Textual app."""

import os

# Textual reads these as it is imported. They can write logs and screenshots, press keys and import any module.
for _name in [name for name in os.environ if name.startswith("TEXTUAL")]:
    del os.environ[_name]
