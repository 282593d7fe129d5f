"""The built-in editor: the task, the draft, and the last reply. It stays up until the code is right."""

from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.timer import Timer

from tutor.core.text import Line, flowed
from tutor.course.questions.code import MAX_LENGTH
from tutor.frontends.tui.code_area import CodeArea, as_source
from tutor.frontends.tui.surface import StyledLines
from tutor.frontends.tui.typing_screen import TypingScreen, typed_text
from tutor.render.screen.state import UiState
from tutor.study import Attempt
from tutor.study.presenter.panel import unsaved_line

SAVE_AFTER = 0.5  # seconds without a change
RETRY_AFTER = 3.0  # seconds, while saving fails
ROOM_TO_WRITE = 9  # rows
ROOM_TO_MEND = 5  # rows, which even a long reply leaves to the code


class EditorScreen(TypingScreen, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, f"leave('{key}')", priority=True) for key in ("escape", "ctrl+c")),
        Binding("ctrl+r", "run", priority=True),
        Binding("ctrl+o", "other_draft", priority=True),
    ]

    def __init__(self, ui: UiState, *, run: Callable[[], None], after_leaving: Callable[[str], None]) -> None:
        """Edit the code of the question that is up. `after_leaving` is given the key that closed the editor, if any."""
        super().__init__()
        self._ui = ui
        self._run = run
        attempt = self._attempt
        self._verdict_shown = attempt.verdict
        self._after_leaving = after_leaving
        self._progress = ui.study.progress
        self._question_id = attempt.question.id
        self._saved = as_source(ui.study.quiz.draft(attempt.question))
        self._save_timer: Timer | None = None
        self._drafts = self._progress.drafts(self._question_id)  # in the order in which ctrl+o goes round them
        self._notice = ""
        self._noticed_text = ""  # the notice stays for as long as this is the text
        self._footer_shown = self._footer_state()
        self.area = CodeArea(self._saved, ui.theme, is_ascii=ui.writer.is_ascii)

    @property
    def _attempt(self) -> Attempt:
        assert self._ui.attempt is not None  # nothing puts the question away while the editor is over it
        return self._ui.attempt

    def compose(self) -> ComposeResult:
        yield StyledLines(self._task_lines, self._ui.theme)
        yield self.area
        yield StyledLines(self._reply_lines, self._ui.theme)
        yield StyledLines(self._footer_lines, self._ui.theme)

    def on_mount(self) -> None:
        self.area.go_to_end()
        if self.area.text == self._attempt.question.starter:
            self.area.select_first("...")  # the starter's blank, so that typing replaces it
        if self._progress.save_error:
            self._save_after(RETRY_AFTER)

    def on_unmount(self) -> None:
        self._save()

    def take(self, event: events.Event) -> bool:
        text = typed_text(event)
        if text:
            self.area.type_text(text)
        return bool(text)

    def redraw(self) -> None:
        """Show how a run is going, and leave once it has passed."""
        notice = self._ui.notice
        self._ui.notice = ""
        verdict = self._attempt.verdict
        if verdict is not self._verdict_shown:
            self._verdict_shown = verdict
            if verdict and verdict.right and as_source(verdict.given) == self.area.text:
                self._ui.notice = notice
                self.action_leave("")
                return
            self._tell(notice)
            self._lay_out()
        elif notice:
            self._tell(notice)

    def action_run(self) -> None:
        self._save()
        self._run()

    def on_text_area_changed(self) -> None:
        if self._notice and self.area.text != self._noticed_text:
            self._tell("")
        self._save_after(SAVE_AFTER)

    def on_code_area_too_long(self) -> None:
        self._tell(f"That would make the code longer than {MAX_LENGTH:,} characters; add less.")

    def action_leave(self, key: str) -> None:
        self._save()
        self.app.pop_screen()
        self._after_leaving(key)

    def action_other_draft(self) -> None:
        """Bring back the next of the drafts that are kept. The one that it replaces is kept too."""
        self._save()
        if not self._has_other_drafts():
            self._tell("No other draft is kept.")
            return
        current = self._progress.draft(self._question_id)
        index = (self._drafts.index(current) + 1) % len(self._drafts) if current in self._drafts else 0
        # Saved as it was kept: tidied, it would count as an edit, and overwrite the draft that it replaces.
        self._progress.save_draft(self._question_id, self._drafts[index])
        self._saved = as_source(self._drafts[index])
        self.area.replace_all(self._saved)
        self._tell(f"Draft {index + 1} of {len(self._drafts)}; ctrl+z goes back.")

    def _save_after(self, seconds: float) -> None:
        if self._save_timer:
            self._save_timer.stop()
        self._save_timer = self.set_timer(seconds, self._save_and_report)

    def _save_and_report(self) -> None:
        self._save()
        self._update_footer()
        if self._progress.save_error:
            self._save_after(RETRY_AFTER)

    def _save(self) -> None:
        if self.area.text == self._saved:
            self._progress.retry_save()
            return
        self._saved = self.area.text
        self._progress.save_draft(self._question_id, self._saved)
        kept = self._progress.drafts(self._question_id)
        new = [draft for draft in kept if draft not in self._drafts]
        self._drafts = new + [draft for draft in self._drafts if draft in kept]

    def _has_other_drafts(self) -> bool:
        current = self._progress.draft(self._question_id)
        return any(draft != current for draft in self._drafts)

    def _tell(self, notice: str) -> None:
        self._notice = notice
        self._noticed_text = self.area.text
        self._update_footer()

    def _footer_state(self) -> tuple[str, str, bool]:
        return self._notice, unsaved_line(self._ui.study), self._has_other_drafts()

    def _update_footer(self) -> None:
        """Lay the screen out again if the footer has changed, and only then, for that repaints all of it."""
        state = self._footer_state()
        if state != self._footer_shown:
            self._footer_shown = state
            self._lay_out()

    def _lay_out(self) -> None:
        for lines in self.query(StyledLines):
            lines.refresh(layout=True)

    def _rule(self, width: int) -> Line:
        return (self._ui.writer.span("─" * width, "muted"),)

    def _task_lines(self, width: int) -> list[Line]:
        """Set the question, after the step's text if that leaves room to write. A long reply displaces both."""
        writer = self._ui.writer
        step = self._ui.study.step
        title = (writer.span(step.title, "heading"),)
        prose = [line for line in writer.prose(step.parts[step.part_of(self._attempt.question)].prose, width) if line]
        task = [*writer.item((writer.span("◇ ", "accent"),), self._attempt.prompt(), width), self._rule(width)]
        spare = self._ui.size[1] - len([title, *task, *self._reply_lines(width), *self._footer_lines(width)])
        if spare - len(prose) >= ROOM_TO_WRITE:
            return [title, *prose, *task]
        if spare < ROOM_TO_MEND and self._attempt.verdict:
            return [title]
        return [title, *task]

    def _reply_lines(self, width: int) -> list[Line]:
        """Set the last thing that the tutor said: a reply or a hint."""
        lines = [self._rule(width)]
        remarks = self._attempt.remarks()
        for _, text in remarks[-1:] if self._attempt.is_open else remarks[:1]:
            lines += [line for line in self._ui.writer.prose(text, width) if line]
        taken = 1 + ROOM_TO_MEND + len(self._footer_lines(width))  # with the title
        return lines[: max(1, self._ui.size[1] - taken)]

    def _footer_lines(self, width: int) -> list[Line]:
        """Set any warning or notice, and then as many keys as fit in a row."""
        notice, warning, has_other_drafts = self._footer_shown
        lines: list[Line] = []
        if warning:
            lines += self._ui.writer.literal(warning, width, "bad")
        if notice:
            lines += self._ui.writer.literal(notice, width, "warn")
        keys = [("ctrl+r", "run"), ("esc", "save and go back")]
        if has_other_drafts:
            keys.append(("ctrl+o", "other drafts"))
        keys += [("ctrl+z", "undo"), ("ctrl+c", "quit")]
        rows = flowed([((key, "key"), (f" {does}", "muted")) for key, does in keys], width, gap=3)
        return [*lines, rows[0]]
