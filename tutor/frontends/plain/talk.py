"""A conversation's memory. After each command it says what has changed, and no more."""

import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TextIO

from tutor.core.output import say
from tutor.core.transliterate import to_ascii
from tutor.frontends.plain import words
from tutor.frontends.plain.words import Prose
from tutor.render.typeset import as_text
from tutor.study import Attempt, Study
from tutor.study.attempt import Remark
from tutor.study.live_panel import LivePanel

_DRAWING = re.compile("[\u2500-\u259f\u2800-\u28ff]")  # boxes, blocks and braille, which would be read out by name


@dataclass
class Talk:
    study: Study
    ascii_only: bool
    is_over: bool = False
    _live: LivePanel | None = None  # a new one for each entry to a step
    _attempt: Attempt | None = None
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
        self._live = None

    def repeat_attempt(self) -> None:
        self._attempt = None

    def repeat_remarks(self) -> None:
        self._remarks = []

    def repeat_panel(self) -> None:
        self._panel = []

    def catch_up(self) -> None:
        study = self.study
        study.finish()
        attempt = study.quiz.attempt
        if study.live is not self._live:
            self._live, self._panel = study.live, []
            review = study.review
            self.say(
                [f"Review {review.number} of {len(review.questions)}.", words.title(study)]
                if review
                else words.text(study)
            )
        if attempt is not self._attempt:
            self._attempt, self._remarks = attempt, []
            self.say(words.asking(study, attempt) if attempt else [])
        if attempt and study.quiz.is_available(attempt.question):
            remarks = attempt.remarks()
            self.say(Prose(text) for tone, text in remarks if (tone, text) not in self._remarks)
            self._remarks = remarks
        if (panel := words.panel(study)) != self._panel:
            self._panel = panel
            self.say(panel)
        while warning := study.progress.take_warning():
            self.complain(warning)
