"""`play` in words: the readings at some of the stops that the screen would play."""

from tutor.study import Study
from tutor.study.playback import Playback, evenly_picked
from tutor.study.presenter.panel import readings

ROWS = 12


def played(study: Study, name: str) -> list[str]:
    """Give a row for each of a dozen stops of a knob, by default the step's. The panel is left as it was."""
    knobs = study.panel.knobs
    along = study.live.along_now
    name = name or study.step.panel.selected or (along if along in knobs else study.panel.experiment.size)
    playback = Playback(study, name)
    lines = [f"Playing {name}."]
    try:
        for index in evenly_picked(range(len(playback.values)), ROWS):
            playback.show(index)
            lines.append(f"  {name} {knobs[name].spell(playback.values[index])}: {_outcome(study)}")
    finally:
        playback.stop(go_back=True)
    return [*lines, f"The knob is back at {knobs[name].spell(study.live.settings[name])}."]


def _outcome(study: Study) -> str:
    while study.live.refine():
        pass
    view = study.view
    if view.refusal:
        return f"no fit, as {view.refusal.cause}"
    return ", ".join(f"{metric} {value}" for metric, value in readings(study, view))
