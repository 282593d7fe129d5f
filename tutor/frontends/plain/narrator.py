"""The tutor's side of a conversation. After each command it says what has changed, and no more."""

import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TextIO

from tutor.core.output import say
from tutor.core.transliterate import to_ascii
from tutor.course.questions import Remark
from tutor.frontends.plain import wording
from tutor.frontends.plain.wording import MarkdownText
from tutor.render.typeset import as_text
from tutor.study import Attempt, Study
from tutor.study.live_panel import LivePanel
from tutor.study.presenter.panel import unsaved_line
from tutor.study.presenter.questions import COMPARISON

_DRAWING = re.compile("[\u2500-\u259f\u2800-\u28ff]")  # boxes, blocks and braille, which would be read out by name


@dataclass
class Narrator:
    study: Study
    ascii_only: bool
    is_over: bool = False
    doubtful_answer: str = ""  # a line that may have been meant as a command, until the learner says which
    # What has been said already.
    _live: LivePanel | None = None  # a new one for each entry to a step
    _part: int = 0
    _attempt: Attempt | None = None
    _remarks: list[Remark] = field(default_factory=list)
    _panel: list[str] = field(default_factory=list)

    def say(self, lines: Iterable[str | MarkdownText], file: TextIO | None = None) -> None:
        """Print lines with nothing in them that a screen reader would stumble on."""
        for line in lines:
            text = as_text(line.markdown, self.ascii_only) if isinstance(line, MarkdownText) else line
            if self.ascii_only:
                text = to_ascii(text)
            if spoken := [row.rstrip() for row in _DRAWING.sub(" ", text).split("\n") if row.strip()]:
                say("\n".join(spoken), file)

    def complain(self, text: str) -> None:
        """Print a line among the errors, after all that has been said so far."""
        sys.stdout.flush()
        self.say([text], sys.stderr)

    def repeat_step(self) -> None:
        """Have `catch_up` read the step again."""
        self._live = None

    def repeat_attempt(self) -> None:
        """Have `catch_up` ask the question again."""
        self._attempt = None

    def repeat_remarks(self) -> None:
        """Have `catch_up` give the hints and the reply again."""
        self._remarks = []

    def repeat_panel(self) -> None:
        """Have `catch_up` give the settings and readings again."""
        self._panel = []

    def catch_up(self) -> None:
        """Say whatever has changed: the step or its part, the question, the remarks on it, and the panel."""
        study = self.study
        study.finish()
        self.say(study.take_notices())
        if ended := study.take_results():  # they are the last thing said, so the step is not read out
            self.say(wording.practice_results(study, ended))
            self._live = study.live
            self._panel = wording.panel(study)
        elif study.live is not self._live:
            self._live = study.live
            self._panel = []
            self.say(wording.step_text(study))
        elif study.part != self._part:
            self.say(wording.part_text(study, study.part))
        self._part = study.part
        self._catch_up_with_question()
        panel = wording.panel(study)
        if panel != self._panel:
            self._panel = panel
            self.say(panel)

    def warn_if_unsaved(self) -> None:
        """Try again to save anything unsaved, and say so if it still is."""
        if not self.study.progress.retry_save():
            self.complain(unsaved_line(self.study))

    def _catch_up_with_question(self) -> None:
        attempt = self.study.quiz.attempt
        if attempt is not self._attempt:
            self._attempt = attempt
            self._remarks = []
            self.say(wording.asking(self.study, attempt) if attempt else [])
        if attempt:
            remarks = attempt.remarks()
            self.say(MarkdownText(remark.markdown) for remark in remarks if remark not in self._remarks)
            if attempt.awaits_comparison and remarks != self._remarks:
                self.say([f"{COMPARISON} Type yes or no."])
            self._remarks = remarks
