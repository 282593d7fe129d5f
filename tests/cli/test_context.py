import os
import subprocess
import sys

import pytest

CHOOSE = """
from argparse import Namespace
from tutor.cli.context import glyphs
print(glyphs(Namespace(ascii=False, blocks=False)))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows the environment that a process began with")
@pytest.mark.parametrize(
    ("locale", "expected"),
    [
        ({"LANG": "C"}, "ascii"),
        ({"LANG": "xx_XX.ISO-8859-1"}, "ascii"),
        ({"LANG": "C.UTF-8", "LC_CTYPE": "C"}, "ascii"),
        ({"LANG": "C", "LC_CTYPE": "C.UTF-8"}, "braille"),
        ({"LANG": "C", "LC_CTYPE": "UTF-8"}, "braille"),  # as macOS sends it over SSH
    ],
    ids=str,
)
def test_the_locale_decides_though_utf8_mode_is_on_as_from_python_3_15(locale, expected):
    command = [sys.executable, "-X", "utf8", "-c", CHOOSE]
    assert subprocess.check_output(command, env=os.environ | locale, text=True).strip() == expected
