import random

import pyte
import pytest
from rich.color import ColorSystem

from tests.courses import BUNDLED, Learner, study_at
from tests.planes import disc, labelled, plane
from tutor.frontends.tui.terminal.patch import Patcher
from tutor.render.charts import draw
from tutor.render.screen.frame import compose
from tutor.render.screen.palette import THEMES, has_tints, style_of

every_theme = pytest.mark.parametrize("theme", THEMES)


def seen(screen):
    """List the cells, leaving out what can't be seen on a blank."""
    cells = (screen.buffer[y][x] for y in range(screen.lines) for x in range(screen.columns))
    return [cell if cell.data != " " or cell.reverse or cell.underscore else cell.bg for cell in cells]


def assert_patches_match_repaints(frames, size, theme):
    """Compare with Rich's own painting of each whole frame."""
    patcher = Patcher(theme, ColorSystem.TRUECOLOR)
    patched = pyte.Screen(*size)
    old = [(("\0" * size[0], ""),)] * size[1]
    for new in frames:
        pyte.Stream(patched).feed(patcher.patch(old, new))
        whole = pyte.Screen(*size)
        rows = ("".join(style_of(roles, theme).render(text) for text, roles in line) for line in new)
        pyte.Stream(whole).feed("\r\n".join(rows))
        assert seen(patched) == seen(whole)
        old = new


def moving_disc(centre, theme):
    return draw(plane(lambda x, y: disc(x, y, centre), *labelled(60)), 69, 18, "braille", has_tints(theme))


@pytest.mark.parametrize("theme", ["terminal", "dark"])
def test_a_lessons_patches_leave_a_terminal_as_a_whole_repaint_would(theme):
    keys = random.Random(1).choices([*"nsdDr] z", "enter", "escape", "down"], k=30)
    learner = Learner(study_at(BUNDLED, "overfitting"), (100, 24))
    assert_patches_match_repaints((compose(learner.press(key).ui) for key in keys), (100, 24), theme)


@every_theme
def test_so_do_the_patches_of_a_colour_field(theme):
    assert_patches_match_repaints([moving_disc(centre, theme) for centre in (0, 0.05, 0.7, -0.4)], (69, 18), theme)


@every_theme
def test_so_do_the_patches_of_any_styles(theme):
    chance = random.Random(0)
    styles = ["", "strong", "emph", "link", "selected", "key", "train", "test sure0", "mark lean1", "sure0", "lean1"]

    def row():
        return tuple(("".join(chance.choices("a ", k=2)), chance.choice(styles)) for _ in range(10))

    assert_patches_match_repaints([[row(), row()] for _ in range(60)], (20, 2), theme)


def test_only_the_cells_that_change_are_sent():
    patcher = Patcher("terminal", ColorSystem.EIGHT_BIT)
    old = [((" " * 20, "band sure0"), (" " * 20, "band sure1"))]
    assert patcher.patch(old, [((" " * 20, "class0 sure0"), (" " * 20, "truth sure1"))]) == ""
    new = [((" " * 22, "band sure0"), (" " * 18, "band sure1"))]
    assert patcher.patch(old, new) == "\x1b[1;21H\x1b[0;48;5;18m  \x1b[0m"


def test_one_run_takes_in_the_blanks_beside_it_and_a_few_that_have_not_changed():
    patcher = Patcher("no colour", ColorSystem.EIGHT_BIT)
    old = [(("xx          ", ""),)]
    assert patcher.patch(old, [((" a  b    c  ", ""),)]) == "\x1b[1;1H\x1b[0m a  b\x1b[4Cc\x1b[0m"


def test_the_cursor_steps_along_a_steep_line_but_not_from_the_last_column():
    patcher = Patcher("no colour", ColorSystem.EIGHT_BIT)
    new = [((row, ""),) for row in (" a ", " b ", "  c", "  d")]
    assert patcher.patch([(("   ", ""),)] * 4, new) == "\x1b[1;2H\x1b[0ma\x1bD\bb\x1bDc\x1b[4;3Hd\x1b[0m"


def test_a_colour_is_set_once_however_many_places_need_it():
    patcher = Patcher("terminal", ColorSystem.EIGHT_BIT)
    row = (("a", "train"), ("b", "test")) * 3
    assert patcher.patch([((" " * 6, ""),)] * 4, [row] * 4).count("38;5;") == 2


def test_a_row_with_a_wide_character_is_sent_whole_among_rows_that_are_not():
    frames = [
        [(("ab", "train"), (text, "test")), ((text[-1] * 6, "train"),)] for text in ("cdef", "日ef", "c日g", "cdeh")
    ]
    assert_patches_match_repaints(frames, (6, 2), "dark")
