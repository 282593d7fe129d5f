import pytest

from tutor.frontends.tui.outside_editor import split_command


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (r"C:\Windows\notepad.exe", [r"C:\Windows\notepad.exe"]),
        (r'"C:\Program Files\Vim\vim.exe" -u C:\my\rc', [r"C:\Program Files\Vim\vim.exe", "-u", r"C:\my\rc"]),
        (r"'C:\Program Files\n++.exe' -multiInst", [r"C:\Program Files\n++.exe", "-multiInst"]),
        (r"\\server\O'Brien\#1\ed.exe --wait", [r"\\server\O'Brien\#1\ed.exe", "--wait"]),
    ],
)
def test_on_windows_backslashes_are_kept(text, words):
    assert split_command(text, is_windows=True) == words


def test_elsewhere_a_backslash_escapes():
    assert split_command(r"my\ editor -c 'set nu'", is_windows=False) == ["my editor", "-c", "set nu"]


@pytest.mark.parametrize("is_windows", [False, True])
def test_a_programs_path_needs_no_quotes(tmp_path, is_windows):
    program = tmp_path / "my editor"
    program.touch(mode=0o755)
    assert split_command(str(program), is_windows) == [str(program)]
