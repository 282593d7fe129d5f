import stat
import sys

import pytest

from tutor.core.folders import make_private_folder, state_folder


def test_new_folders_are_private_and_old_ones_are_left_alone(tmp_path):
    tmp_path.chmod(0o755)
    make_private_folder(tmp_path / "a" / "b")
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (tmp_path, tmp_path / "a", tmp_path / "a" / "b")]
    assert modes == [0o755, 0o700, 0o700]


@pytest.mark.parametrize("saved_in", ["Library/Application Support/erm-tutor", "xdg/erm-tutor"])
def test_on_macos_progress_is_found_where_any_platformdirs_put_it(tmp_path, monkeypatch, saved_in):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.delenv("TUTOR_HOME")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "xdg"))
    (tmp_path / "xdg" / "erm-tutor" / "data").mkdir(parents=True)
    (tmp_path / saved_in / "progress").mkdir(parents=True)
    assert state_folder() == tmp_path / saved_in
