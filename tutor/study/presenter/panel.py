"""What is said about the panel: its printed numbers, the coach, and lines that stay until their cause has gone."""

from typing import Literal, NamedTuple

from tutor.core.errors import TutorError
from tutor.core.text import counted, title_of
from tutor.core.view import View
from tutor.study.errors import CommandError
from tutor.study.hiding import AHEAD, ELSEWHERE
from tutor.study.study import Study

RISKS = ("train", "test")

_HIDDEN_THINGS = {
    "test": "the test risk",
    "train": "the training risk",
    AHEAD: "the risks further on",
    ELSEWHERE: "part of a chart",
    "picture": "the picture",
    "truth": "the truth",
    "fit": "the fit",
    "floor": "the floor",
    "data": "the points",
    "level": "a level in the chart",
}
_LONGEST_LIST = 51  # so that the line fits 80 columns


class StatusLine(NamedTuple):
    tone: Literal["warn", "muted"]
    text: str


def printed_metrics(study: Study) -> list[str]:
    """List the metrics that are printed: the step's own, then the two risks."""
    return [*(name for name in study.panel.printed if name not in RISKS), *RISKS]


def metric_title(study: Study, name: str) -> str:
    """Give what a metric is called on screen."""
    metric = study.panel.experiment.metrics.get(name)
    return title_of(name, metric.label if metric else "")


def readings(study: Study, view: View) -> list[tuple[str, str]]:
    """List the name and the printed value of each of `printed_metrics`."""

    def printed(name: str) -> str:
        if name in view.metrics:
            return view.printed(name)
        if name not in study.live.view.metrics:
            return "none"
        return "sealed" if study.is_sealed and view.hidden <= {"coach"} else "hidden"

    return [(name, printed(name)) for name in printed_metrics(study)]


def coach_line(study: Study, view: View) -> str:
    """Give the coach's sentence, or what takes its place: why the model can't work, or what is hidden."""
    if view.refusal:
        words = str(view.refusal)
        return words if view.refusal.place else f"No fit: {words}."
    if view.hidden:
        return f"Hidden until you answer: {_hidden_things(study, view)}."
    if study.seal.has_peeked(study.live.settings):
        return "You have seen this sample's test risk, so a choice made now is not honest."
    return view.coach


def _hidden_things(study: Study, view: View) -> str:
    """Name what is hidden, but for the metrics that the step never prints, whose names would mean nothing."""
    if view.hidden == {"coach"}:  # it goes with anything else too, unsaid
        return "the coach"
    metrics = study.panel.experiment.metrics
    others = view.hidden.difference(_HIDDEN_THINGS, ["coach"])
    things = [words for name, words in _HIDDEN_THINGS.items() if name in view.hidden]
    things += [metric_title(study, name) for name in sorted(others.intersection(printed_metrics(study)))]
    if others.difference(metrics):  # a series, whose role is no word for a learner
        things.append(_HIDDEN_THINGS[ELSEWHERE])
    listed = ", ".join(dict.fromkeys(things))
    return listed if 0 < len(listed) <= _LONGEST_LIST else "whatever would give it away"


def numpy_listing(study: Study) -> str:
    """Give plain numpy that reproduces the panel, unless reading or running it would show something hidden."""
    recipe = study.panel.experiment.recipe
    if recipe is None:
        raise CommandError("this panel has no numpy listing", "{numpy} works where the panel is a plain fit")
    if study.is_sealed:
        raise CommandError("the listing would give the sealed test risk away", "{unseal} opens it")
    if study.view.hidden - {"coach", AHEAD}:
        raise TutorError("the listing would give away what is hidden", "answer the question first")
    return recipe(study.live.settings)


def rounds_line(study: Study) -> str:
    """Give the tally of a game's honestly played rounds, or "" if there are none."""
    tally = study.seal.tally(study.live.settings)
    if not tally.played:
        return ""
    return f"Over {counted(tally.played, 'honest round')}: {tally.won} won, {tally.drawn} drawn, {tally.lost} lost."


def unsaved_line(study: Study) -> str:
    """Say that work is unsaved, or give "" if all is saved."""
    error = study.progress.save_error
    return f"Your work is not saved ({error.strerror or error})." if error else ""


def status_lines(study: Study) -> list[StatusLine]:
    """List the lines that stay on screen for as long as they hold."""
    lines = (StatusLine("muted", rounds_line(study)), StatusLine("warn", unsaved_line(study)))
    return [line for line in lines if line.text]
