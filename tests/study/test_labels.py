import io
import re

import pytest

from tests.courses import BUNDLED, SAMPLE, Learner, study_at, write_course
from tutor.course.course import open_course
from tutor.frontends.plain.conversation import converse
from tutor.study.presenter.help import knob_rows, reading_rows
from tutor.study.presenter.panel import readings


@pytest.mark.parametrize(("glyphs", "bias", "theta"), [("braille", "bias² ", " θ "), ("ascii", "bias^2 ", " theta ")])
def test_knobs_and_metrics_have_their_mathematical_names(glyphs, bias, theta):
    def below_charts(experiment):
        return Learner(study_at(BUNDLED, "lab", experiment=experiment), glyphs=glyphs).screen.splitlines()[-7:]

    assert bias in "".join(below_charts("bias-variance"))
    assert theta in "".join(below_charts("gradient"))


def test_in_ascii_the_footer_tells_the_arrows_from_the_coarse_keys():
    learner = Learner(study_at(BUNDLED, "least-squares/where-the-gradient-vanishes"), glyphs="ascii")
    learner.study.quiz.ask(learner.study.quiz.open_goals()[0])
    learner.ui.catch_up()
    assert re.search("left right theta +< > faster", learner.screen)


def test_help_gives_the_name_to_type():
    assert dict(knob_rows(study_at(BUNDLED, "lab", experiment="gradient")))["θ"].endswith("typed as theta")
    assert dict(reading_rows(study_at(BUNDLED, "lab", experiment="bias-variance")))["bias²"].endswith("as bias2")


@pytest.mark.parametrize(("line", "value"), [("θ=1", 1), ("theta = 1", 1), ("raise θ", 0.05)])
def test_a_knob_may_be_typed_as_it_is_read_out(line, value, monkeypatch):
    study = study_at(BUNDLED, "lab", experiment="gradient")
    monkeypatch.setattr("sys.stdin", io.StringIO(line))
    converse(study, ascii_only=False)
    assert study.live.settings["theta"] == value


@pytest.mark.parametrize("target", ["sine", "spiral"])
def test_a_placeholder_has_the_panels_digits(tmp_path, target):
    panel = f'## Ask\n```panel\nset = {{ target = "{target}", model = "knn" }}\nprint = ["excess"]\n```\n'
    text = (
        SAMPLE.replace("## Ask\n", panel).replace('"Why?"', '"{excess} {train} {test}"').replace('hide = ["test"]', "")
    )
    study = study_at(open_course(write_course(tmp_path, text)), "sample/ask")
    question = study.step.questions[-1]
    assert study.quiz.fill(question, question.ask).split() == [value for _, value in readings(study, study.view)]
