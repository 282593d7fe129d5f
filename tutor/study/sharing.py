"""The command line that reopens the present state, for passing round a class."""

import shlex

from tutor.core.errors import TutorError
from tutor.core.knobs import read_pairs
from tutor.course.course import LAB, bundled_folder
from tutor.experiments import DEFAULT
from tutor.experiments.plugin_guard import plugin_files
from tutor.study.along import ALONG
from tutor.study.study import Study


def share_line(study: Study) -> str:
    """Give the command that opens this step at these settings."""
    experiment = study.step.panel.experiment.name
    words = ["erm-tutor", "open", study.step.id]
    if study.step is study.table:
        words = ["erm-tutor", LAB, *study.table_options]
    elif study.step.id == LAB and experiment != DEFAULT:
        words += ["--set", f"experiment={experiment}"]
    for name, value in study.step.panel.changed(study.live.settings).items():
        words += ["--set", study.panel.spell({name: value})]
    if study.live.along_now != study.live.along.starting_knob(study.live.own_view, study.live.settings):
        words += ["--set", f"{ALONG}={study.live.along_now}"]
    if study.course.folder != bundled_folder():
        words += ["--lessons", str(study.course.folder)]
    for file in plugin_files():
        words += ["--plugin", file]
    return shlex.join(words)


def open_shared(study: Study, line: str) -> None:
    """Go where a shared line says. Only its step and settings count: it never names a file or runs anything."""
    remedy = "paste a line such as: erm-tutor open lab --set degree=9"
    try:
        words = shlex.split(line)
    except ValueError:
        raise TutorError("the line has an unclosed quote", remedy) from None
    for option in ("--lessons", "--plugin"):  # the course and the plug-ins are those that are open
        while option in words:
            place = words.index(option)
            del words[place : place + 2]
    opening = [LAB, *study.table_options]
    if study.table and words[1 : 1 + len(opening)] == opening:
        words = [LAB, f"experiment={study.table.title}", *words[1 + len(opening) :]]
    if "open" in words:
        words = words[words.index("open") + 1 :]
    words = [word.removeprefix("--set=") for word in words if word != "--set"]
    if not words or any(word.startswith("-") for word in words):
        raise TutorError("only a step and its settings can be opened here", remedy)
    if "=" in words[0]:
        study.set(read_pairs(words))
    else:
        study.open(words[0], read_pairs(words[1:]))
