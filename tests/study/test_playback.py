import numpy as np
import pytest

from tests.courses import BUNDLED, Learner, study_at
from tutor.core.errors import TutorError
from tutor.experiments import experiment_named, experiment_names
from tutor.study.playback import SECONDS, Playback


def frames(study, name, earlier=None):
    """Play a knob to its end, and yield the view of each frame."""
    playback = Playback(study, name, earlier)
    for index in range(len(playback.values)):
        playback.show(index)
        study.finish()
        yield study.view
    playback.stop()


def test_a_knob_goes_through_the_steps_range_and_stays_at_its_end():
    study = study_at(BUNDLED, "lab", experiment="replicate")
    assert [study.live.settings["degree"] for _ in frames(study, "degree")] == list(range(11))
    assert (study.live.settings["degree"], study.is_playing) == (10, False)


@pytest.mark.parametrize("name", experiment_names())
def test_no_knob_takes_more_than_a_few_seconds(name):
    study = study_at(BUNDLED, "lab", experiment=name)
    for knob in experiment_named(name).knobs:
        if knob.name != "test_set" and len(knob.stops) > 1:
            playback = Playback(study, knob.name)
            assert 1 < len(playback.values) * playback.frame_seconds < SECONDS + 1e-9
            playback.show(len(playback.values) - 1)
            playback.stop(go_back=True)


def test_it_goes_on_from_where_it_was_stopped_and_otherwise_from_the_start():
    learner = Learner(study_at(BUNDLED, "lab")).press("d", "p")
    assert learner.settings["degree"] == 0
    learner.ui.playback.show(7)
    assert learner.press("d").settings["degree"] == 7  # the key only stops it
    assert learner.press("p").ui.playback.values == list(range(7, 31))
    assert learner.press("q", "d", "p").settings["degree"] == 0


def test_descent_descends():
    study = study_at(BUNDLED, "lab", experiment="descent")
    risks = [view.metrics["train"] for view in frames(study, "steps")]
    assert risks[0] == pytest.approx(np.mean(study.view.y**2))
    assert (np.diff(risks) < 1e-12).all()
    assert len({round(risk, 3) for risk in risks}) > 10


def test_playing_meets_no_goal_and_leaves_none_to_be_picked_up(sample):
    learner = Learner(study_at(sample, "sample/guess")).press("enter", "b", "enter", "escape")
    assert max(view.metrics["test"] for view in frames(learner.study, "degree")) > 1
    learner.press("p")
    learner.ui.playback.show(9)
    assert "back where you had it" in learner.press("x").screen
    assert learner.press("s", "S").settings == learner.study.step.panel.settings
    assert learner.status("sample/guess/gap") is None


def test_a_simulation_that_ends_while_playing_meets_no_goal(sample, monkeypatch):
    study = study_at(sample, "sample/guess")
    Playback(study, "degree").show(9)
    pieces = iter([True, False])
    monkeypatch.setattr(study.live, "refine", lambda: next(pieces))
    study.finish()
    assert study.progress.standing("sample/guess/gap").status is None


def test_a_predictions_outcome_stays_hidden(sample):
    views = list(frames(study_at(sample, "sample/guess"), "degree"))
    assert ["test" in view.metrics for view in views] == [True] * 7 + [False] * 5


@pytest.mark.parametrize("name", ["seed", "target"])
def test_no_sample_is_unsealed_by_playing(name):
    study = study_at(BUNDLED, "lab", experiment="validation", test_set="open")
    seen = study.live.settings
    for view in frames(study, name):
        is_seen = study.live.settings[name] == seen[name]
        assert ("test" in view.metrics) == is_seen
        assert is_seen or study.seal.is_first_look({**study.live.settings, "test_set": "open"})


@pytest.mark.parametrize(("name", "why"), [("test_set", "can't be played"), ("points", "no range"), ("nose", "noise")])
def test_what_cannot_be_played_is_refused(name, why):
    study = study_at(BUNDLED, "lab", experiment="validation")
    with pytest.raises(TutorError, match=why):
        Playback(study, name)
    assert not study.is_playing


def test_it_cannot_be_started_while_an_answer_is_typed(sample):
    learner = Learner(study_at(sample, "sample/ask")).press("enter", "p")
    assert (learner.study.is_playing, learner.ui.answer.text) == (False, "p")
    with pytest.raises(TutorError, match="hold still"):
        Playback(learner.study, "n")


def test_a_step_selects_the_knob_to_play():
    learner = Learner(study_at(BUNDLED, "gradient-descent/walk-downhill")).press("p")
    assert learner.ui.playback.name == "steps"
    assert "any key stops playing" in learner.screen
