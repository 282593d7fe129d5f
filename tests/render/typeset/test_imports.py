"""Every launch typesets something, and pays for all that this loads."""

import subprocess
import sys

from tutor.render.typeset import as_text, typeset


def test_plain_prose_loads_no_latex_reader_and_no_plug_in():
    code = "import sys; from tutor.render.typeset import typeset; typeset('An *input* $x$.', 76); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "markdown_it" in loaded
    unwanted = ["pylatexenc", "mdit_py_plugins", "latex.symbols", "transliterate", "typeset.tall", "typeset.tables"]
    assert [name for name in unwanted if name in loaded] == []


def test_a_formula_that_skips_the_reader_shows_as_it_would_with_it():
    for source in ("x", "2n", "mod", "100", "Ab3"):
        assert typeset(f"a ${source}$ b", 9) == typeset(f"a ${{{source}}}$ b", 9)
        assert as_text(f"${source}$", ascii_only=True) == as_text(f"${{{source}}}$", ascii_only=True)
