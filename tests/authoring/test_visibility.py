import statistics

import pytest

from tests.courses import BUNDLED, study_at, write_course
from tutor.authoring import lesson_check
from tutor.authoring.visibility import unseen_effects, vertical_scale
from tutor.course.course import open_course

CLAIM = 'claims = [{ at = { noise = 0.4 }, holds = "test > 1.5 * before.test" }]'
PREDICTION = """```question
id = "q"
kind = "predict"
ask = "What next?"
at = { noise = 0.4 }
options = [{ text = "Falls", holds = "test < before.test" }, { text = "Rises", holds = "test > before.test" }]
```"""
GOAL = """```question
id = "q"
kind = "goal"
ask = "Spoil it."
reach = "test > 1.5 * before.test"
solution = { noise = 0.4 }
```"""
TOO_WIDE = "axes = { risks = [1e-9, 1e9] }"


def lesson(panel, question=""):
    return f"## S\n```panel\nset = {{ n = 100, noise = 0.3, degree = 5 }}\n{panel}\n```\n{question}\n"


def causes(folder, text):
    step = open_course(write_course(folder, text)).step("sample")
    return " ".join(fault.cause for fault in unseen_effects(step))


@pytest.mark.parametrize(("claim", "question"), [(CLAIM, ""), ("", PREDICTION), ("", GOAL)])
def test_an_effect_must_move_its_line(tmp_path, claim, question):
    assert causes(tmp_path, lesson(claim, question)) == ""
    assert "less than a row of dots" in causes(tmp_path, lesson(f"{claim}\n{TOO_WIDE}", question))


def test_an_arrow_counts_only_for_a_value_ten_times_off(tmp_path):
    narrow = "\naxes = { risks = [0.07, 0.11] }"
    assert "only an arrow" in causes(tmp_path, lesson(CLAIM + narrow))
    assert causes(tmp_path, lesson(CLAIM.replace("0.4", "1.5") + narrow)) == ""


def test_a_small_effect_need_not_show(tmp_path):
    assert causes(tmp_path, lesson(f"{CLAIM.replace('0.4', '0.31')}\n{TOO_WIDE}")) == ""


def test_it_is_advice_for_others_and_a_fault_for_the_bundled_course(tmp_path, tutor_says, monkeypatch):
    folder = write_course(tmp_path / "course", lesson(f"{CLAIM}\n{TOO_WIDE}"))
    code, said, _ = tutor_says("check", folder)
    assert (code, said.startswith("Advice: "), "No faults" in said) == (0, True, True)
    monkeypatch.setattr(lesson_check, "bundled_folder", lambda: folder)
    code, _, errors = tutor_says("check", folder)
    assert (code, "less than a row of dots" in errors) == (1, True)


def test_a_row_of_dots_on_the_median_risk_chart_is_a_small_factor():
    factors = []
    for step in BUNDLED.steps():
        study = study_at(BUNDLED, step.id)
        study.finish()
        risks = study.view.risks
        if risks.y.log:
            scale = vertical_scale(risks)
            rows = scale.cells - scale.first - 1  # from the middle of the lowest to the middle of the highest
            factors.append((risks.y.high / risks.y.low) ** (1 / (4 * rows)))
    assert len(factors) > 80
    assert statistics.median(factors) <= 1.15
