"""How a class's answers to one question divide. Each student counts once, and nothing here names anyone."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from tutor.core.errors import TutorError
from tutor.core.numbers import exact, figure, read_number
from tutor.course.questions import AnswerForm, Question, Variant
from tutor.progress.marks import problem_of
from tutor.progress.rounds import RoundResult

MOST_GROUPS = 5  # of typed answers; the rarer ones share a bar
_DIGITS = 3  # to which wrong numbers must agree to share a bar


@dataclass(frozen=True, kw_only=True)
class AnswerBar:
    label: str  # plain text
    count: int
    option: str = ""  # the letter, if it stands for an option
    is_right: bool = False
    reply: str = ""  # markdown: what the lesson says to this slip
    is_remainder: bool = False  # it is not one answer


@dataclass(frozen=True, kw_only=True)
class AnswerSplit:
    variant: Variant  # the commonest
    voters: int
    variants_differ: bool
    bars: list[AnswerBar] = field(default_factory=list)


class _Vote(NamedTuple):
    given: str
    spelt_variant: str
    right: bool | None  # for a sentence, the student's own word
    is_reveal: bool


def split_of(question: Question, students: Iterable[Sequence[RoundResult]], *, by_latest: bool) -> AnswerSplit:
    """Divide students, each given as their rounds, by their first try or else by their latest answer."""
    votes = [vote for rounds in students if (vote := _vote(question, rounds, by_latest))]
    answers = [vote for vote in votes if not vote.is_reveal]
    spellings = Counter(vote.spelt_variant for vote in answers)
    known = (_variant(question, spelling) for spelling, _ in spellings.most_common())
    variant = next((one for one in known if one is not None), question.variant_for(""))
    variants_differ = len({problem_of(question, spelling) for spelling in spellings}) > 1
    if question.takes is AnswerForm.SENTENCE:
        bars = _by_own_word(answers)
    elif question.takes is AnswerForm.KNOBS and not question.needs_commit:  # a goal's settings are all solutions
        bars = _by_reaching(answers)
    elif variants_differ or question.runs_code or question.run.length > 1:
        bars = _by_outcome(question, answers)
    elif question.takes is AnswerForm.OPTIONS:
        bars = _by_option(question, answers, variant)
    else:
        bars = _by_value(question, answers)
    bars += _remainder("Gave up, and saw the solution", len(votes) - len(answers))
    return AnswerSplit(variant=variant, voters=len(votes), variants_differ=variants_differ, bars=bars)


def _vote(question: Question, rounds: Sequence[RoundResult], by_latest: bool) -> _Vote | None:
    tries = [(event, result) for result in rounds for event in result.tries]
    if not tries:
        return None
    event, result = tries[0]
    if by_latest:
        event, result = max(tries, key=lambda pair: (pair[0].kind == "answer", pair[0].order))
    given, spelt_variant = question.read_saved(event.text, event.variant)
    right = result.had_it if question.takes is AnswerForm.SENTENCE else event.right
    return _Vote(given, spelt_variant, right, is_reveal=event.kind == "reveal")


def _by_reaching(answers: Sequence[_Vote]) -> list[AnswerBar]:
    reached = sum(bool(vote.right) for vote in answers)
    return [
        AnswerBar(label="Reached it", count=reached, is_right=True),
        *_remainder("Fell short", len(answers) - reached),
    ]


def _by_own_word(answers: Sequence[_Vote]) -> list[AnswerBar]:
    """Count what students say of their sentences. The sentences are not shown, since they could say who wrote them."""
    counts = Counter(vote.right for vote in answers)
    return [
        AnswerBar(label="Say that they had the model answer's point", count=counts[True]),
        AnswerBar(label="Say that they missed it", count=counts[False]),
        *_remainder("Have not said", counts[None]),
    ]


def _by_outcome(question: Question, answers: Sequence[_Vote]) -> list[AnswerBar]:
    right = sum(bool(vote.right) for vote in answers)
    slips = Counter(_slip(question, vote.given, vote.spelt_variant) for vote in answers if not vote.right)
    others = slips.pop("", 0)
    bars = [AnswerBar(label="Right", count=right, is_right=True)]
    for number, (reply, count) in enumerate(slips.most_common(), 1):
        bars.append(AnswerBar(label=f"Wrong, by slip {number}", count=count, reply=reply))
    if not slips:
        return [*bars, AnswerBar(label="Wrong", count=others)]
    return [*bars, *_remainder("Wrong in other ways", others)]


def _by_option(question: Question, answers: Sequence[_Vote], variant: Variant) -> list[AnswerBar]:
    picks = [question.picked_options(vote.given) for vote in answers]
    counts = Counter(index for picked in picks for index in picked)
    right = question.right_options(variant)
    bars = [
        AnswerBar(label="", option=letter, count=counts[index], is_right=index in right)
        for index, letter in enumerate(question.letters)
    ]
    return [*bars, *_remainder("An option that has since been changed", picks.count(()))]


def _by_value(question: Question, answers: Sequence[_Vote]) -> list[AnswerBar]:
    """Give a bar to the right answers, to each slip, and to each other value, the commonest first."""
    groups: dict[tuple[bool, str, str], Counter[str]] = defaultdict(Counter)
    for vote in answers:
        reply = "" if vote.right else _slip(question, vote.given, vote.spelt_variant)
        # Many settings may be right, and they are not one answer.
        is_known = question.takes is AnswerForm.VALUE and (vote.right or reply)
        groups[bool(vote.right), reply, "" if is_known else _rounded(vote.given)][vote.given] += 1
    bars = [
        AnswerBar(label=_commonest(texts), count=texts.total(), is_right=is_right, reply=reply)
        for (is_right, reply, _), texts in groups.items()
    ]
    bars.sort(key=lambda bar: (-bar.count, bar.label))
    if len(bars) <= MOST_GROUPS + 1:
        return bars
    shown = bars[:MOST_GROUPS]
    rest = bars[MOST_GROUPS:]
    right = sum(bar.count for bar in rest if bar.is_right)
    reply = f"Right among these: {right}." if right else ""
    return [
        *shown,
        AnswerBar(label="Other answers", count=sum(bar.count for bar in rest), reply=reply, is_remainder=True),
    ]


def _remainder(label: str, count: int) -> list[AnswerBar]:
    return [AnswerBar(label=label, count=count, is_remainder=True)] if count else []


def _commonest(texts: Counter[str]) -> str:
    return min(texts, key=lambda text: (-texts[text], len(text), text)) or "The step's own settings"


@lru_cache(maxsize=4096)
def _rounded(given: str) -> str:
    try:
        return exact(float(figure(float(read_number(given)), _DIGITS)))
    except (TutorError, ValueError):
        return given.replace(" ", "")


@lru_cache(maxsize=4096)
def _variant(question: Question, spelling: str) -> Variant | None:
    return question.read_variant(spelling)


@lru_cache(maxsize=4096)
def _slip(question: Question, given: str, spelt_variant: str) -> str:
    variant = _variant(question, spelt_variant)
    try:
        return "" if variant is None else question.slip_reply(given, variant)
    except TutorError:  # the question has changed since
        return ""
