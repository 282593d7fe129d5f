"""Textual's and plotext's private parts are used in one folder each, whose own tests watch them."""

import ast
import inspect
import re
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
TUI = ROOT / "tutor" / "frontends" / "tui"
TERMINAL = TUI / "terminal"

# import-linter keeps Textual inside tui/ and the board's app, and plotext inside render/charts/backend/.
OUTSIDE = sorted(path for path in TUI.rglob("*.py") if TERMINAL not in path.parents)
OUTSIDE.append(TUI.parent / "classroom" / "board" / "app.py")


def is_private(name):
    return name.startswith("_") and not name.startswith("__")


def private_names_of_textual(cls):
    """Collect the private attributes that a class inherits from Textual, with those set on instances."""
    names = set()
    for base in cls.__mro__:
        if base.__module__.startswith("textual."):
            names |= {*vars(base), *re.findall(r"self\.(_\w+)", inspect.getsource(base))}
    return set(filter(is_private, names))


def private_uses(path):
    """Find private imports, private attributes of other objects, and private names shared with a base class."""
    module = import_module(".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"))
    found = set()
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                words = f"{getattr(node, 'module', '')}.{alias.name}".strip(".").split(".")
                if words[0] == "textual":
                    found.update(filter(is_private, words))
        elif isinstance(node, ast.Attribute) and is_private(node.attr) and ast.unparse(node.value) != "self":
            found.add(node.attr)
        elif isinstance(node, ast.ClassDef) and hasattr(module, node.name):
            own = {getattr(part, "attr", None) or getattr(part, "name", None) for part in ast.walk(node)}
            found |= own & private_names_of_textual(getattr(module, node.name))
    return found


@pytest.mark.parametrize("path", OUTSIDE, ids=lambda path: path.name)
def test_no_private_use_of_textual_is_outside_its_folder(path):
    assert private_uses(path) == set()


def test_the_private_uses_in_that_folder_are_these_and_textual_still_has_them():
    """An override or attribute that Textual drops goes missing here. A new one needs a test of what it does."""
    assert {path.name: uses for path in TERMINAL.glob("*.py") if (uses := private_uses(path))} == {
        "decoder.py": {"_ansi_sequences", "_xterm_parser", "_sequence_to_key_events"},
        "driver.py": {"_app", "_exit", "_loop", "_size"},  # and os._exit, which is not Textual's
        "paced_screen.py": {"_compositor", "_compositor_refresh", "_dirty_regions", "_dirty_widgets"},
        "terminal_app.py": {"_compositor", "_display", "_driver", "_exception", "_set_pointer_shape"},
    }


def test_plotext_is_named_only_in_its_folder():
    """This catches what import-linter can't: reaching it through the module that imports it."""
    naming = set()
    for path in (ROOT / "tutor").rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        if "plotext" not in source:
            continue
        for node in ast.walk(ast.parse(source)):
            names = (getattr(node, field, None) for field in ("id", "attr", "name", "module"))
            if any(str(name).split(".")[0] == "plotext" for name in names):
                naming.add(path.parent.relative_to(ROOT).as_posix())
    assert naming == {"tutor/render/charts/backend"}
