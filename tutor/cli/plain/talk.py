"""A conversation's memory. After each command it says what has changed, and no more."""

import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TextIO

from tutor.cli.context import say
from tutor.cli.plain import words
from tutor.cli.plain.words import Prose
from tutor.study import Card, Study
from tutor.study.bench import Bench
from tutor.study.card import Remark
from tutor.transliterate import to_ascii
from tutor.typeset import as_text

_DRAWING = re.compile("[\u2500-\u259f\u2800-\u28ff]")  # boxes, blocks and braille, which would be read out by name


@dataclass
class Talk:
    study: Study
    ascii_only: bool
    is_over: bool = False
    _bench: Bench | None = None  # a new one for each entry to a step
    _card: Card | None = None
    _remarks: list[Remark] = field(default_factory=list)
    _panel: list[str] = field(default_factory=list)

    def say(self, lines: Iterable[str | Prose], file: TextIO | None = None) -> None:
        for line in lines:
            text = as_text(line.markdown, self.ascii_only) if isinstance(line, Prose) else line
            text = to_ascii(text) if self.ascii_only else text
            if spoken := [row.rstrip() for row in _DRAWING.sub(" ", text).split("\n") if row.strip()]:
                say("\n".join(spoken), file)

    def complain(self, text: str) -> None:
        sys.stdout.flush()
        self.say([text], sys.stderr)

    def repeat_step(self) -> None:
        self._bench = None

    def repeat_card(self) -> None:
        self._card = None

    def repeat_remarks(self) -> None:
        self._remarks = []

    def repeat_panel(self) -> None:
        self._panel = []

    def catch_up(self) -> None:
        study = self.study
        study.finish()
        card = study.quiz.card
        if study.bench is not self._bench:
            self._bench, self._panel = study.bench, []
            review = study.review
            self.say(
                [f"Review {review.number} of {len(review.questions)}.", words.title(study)]
                if review
                else words.text(study)
            )
        if card is not self._card:
            self._card, self._remarks = card, []
            self.say(words.asking(study, card) if card else [])
        if card and study.quiz.is_available(card.question):
            remarks = card.remarks()
            self.say(Prose(text) for tone, text in remarks if (tone, text) not in self._remarks)
            self._remarks = remarks
        if (panel := words.panel(study)) != self._panel:
            self._panel = panel
            self.say(panel)
        while warning := study.progress.take_warning():
            self.complain(warning)
