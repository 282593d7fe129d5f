"""What every front end says about the panel, in words and printed numbers."""

from tutor.core.experiment import TEST_SET
from tutor.core.numbers import figure
from tutor.core.view import View
from tutor.course.questions import Goal
from tutor.study.study import Study

_HIDDEN_THINGS = {
    "test": "the test risk",
    "train": "the training risk",
    "ahead": "the risks further on",
    "coach": "the coach",
    "picture": "the picture",
    "truth": "the truth",
    "fit": "the fit",
    "floor": "the noise line",
}


def readings(study: Study, view: View) -> list[tuple[str, str]]:
    """Names and printed values: the step's own metrics, then the two risks."""

    def printed(name: str) -> str:
        if name not in view.metrics:
            return "sealed" if study.is_sealed and not view.hidden else "hidden"
        return figure(view.metrics[name], 2 if name in ("train", "test") else 3)

    names = [name for name in study.panel.printed if name not in ("train", "test")]
    return [(name, printed(name)) for name in (*names, "train", "test")]


def coach_line(study: Study, view: View) -> str:
    if view.hidden:
        things = [words for name, words in _HIDDEN_THINGS.items() if name in view.hidden]
        things += sorted(view.hidden - {*_HIDDEN_THINGS, "best_degree", "best_test"})
        listed = ", ".join(things or sorted(view.hidden))
        return f"Hidden until you answer: {listed if len(listed) < 52 else 'whatever would give it away'}."
    if study.has_peeked:
        return "You have seen this sample's test risk, so a choice made now is not honest."
    if any(isinstance(question, Goal) for question in study.quiz.open_questions()):
        return view.coach
    return f"{view.coach} {view.advice}".strip()


def goal_warning(study: Study, goal: Goal) -> str:
    """Which kept knobs are off, and how to get back."""
    strayed = goal.strayed(study.live.settings)
    if strayed.get(TEST_SET.name) == "sealed":
        return "This goal is to be met with the test risk sealed: 0 seals it again."
    if "seed" in strayed:
        return "This goal is about the step's own sample: 0 brings it back."
    return f"This goal keeps {goal.panel.spell(strayed)}: 0 goes back." if strayed else ""
