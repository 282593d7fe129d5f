import pytest

from tests.courses import SAMPLE, write_course
from tutor.course.course import open_course

VARIED = SAMPLE.replace("at = { noise = 0.5 }", "vary = { noise = [0.5, 1] }")
REKEYED = SAMPLE.replace(
    '{ text = "Test", reply = "Never seen." }, { text = "Train", right = true }',
    '{ text = "Train" }, { text = "Test; or so", right = true }',
)


@pytest.mark.parametrize(
    ("lesson", "question", "given", "verdict"),
    [
        (SAMPLE, "ask/floor", "0.25", True),
        (SAMPLE, "ask/floor", "0.5", False),
        (SAMPLE, "ask/floor", "It is the noise.", None),
        (SAMPLE, "ask/floor", "1 (for noise=1.00)", None),
        (VARIED, "ask/floor", "1 (for noise=1.00)", True),
        (VARIED, "ask/floor", "1 (for noise=0.50)", False),
        (VARIED, "ask/floor", "0.04 (for noise=0.20)", None),
        (VARIED, "ask/floor", "0.25", None),
        (SAMPLE, "ask/which", "Train", True),
        (REKEYED, "ask/which", "Train", False),
        (REKEYED, "ask/which", "Test; or so", True),
        (REKEYED, "ask/which", "Test", None),
        (SAMPLE, "ask/knobs", "seed; n", True),
        (SAMPLE, "ask/knobs", "n", False),
        (SAMPLE, "guess/higher", "It rises", True),
        (SAMPLE, "guess/gap", "degree=9", True),
        (SAMPLE, "guess/gap", "degree=4", False),
        (SAMPLE, "guess/gap", "degree=14", None),
        (SAMPLE, "ask/words", "Because.", None),
    ],
    ids=lambda value: "lesson" if "\n" in str(value) else None,
)
def test_a_saved_answer_is_judged_by_the_present_key(tmp_path, lesson, question, given, verdict):
    course = open_course(write_course(tmp_path, lesson))
    assert course.question(f"sample/{question}").regrade(given) is verdict
