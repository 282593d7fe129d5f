"""Drawing the next step unseen while the learner reads, so that its imports and typesetting are done in advance."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress

from tutor.core.errors import TutorError
from tutor.course.course import LAB
from tutor.course.lesson import Step
from tutor.progress import Progress
from tutor.render.screen.frame import compose
from tutor.render.screen.state import UiState
from tutor.study import Study

IDLE_SECONDS = 0.05  # longer than the gap between the repeats of a held key
PAUSE_SECONDS = 0.001  # long enough for a waiting key to be read


class Rehearsal:
    """Only caches are filled. The step is opened for a stand-in, so nothing of the learner's is touched."""

    def __init__(self, ui: UiState) -> None:
        self._ui = ui
        self._step: Step | None = None  # the one that the learner is at
        self._work: Iterator[bool] | None = None
        self._timer: asyncio.TimerHandle | None = None

    def put_off(self) -> None:
        """Go on once no frame has been drawn for a moment."""
        self.stop()
        study = self._ui.study
        if study.step is not self._step:
            self._step = study.step
            # A class shares its memory, and its server has done the imports and read the lessons already.
            is_wanted = not (study.step.id == LAB or study.practice or study.progress.owner.student)
            self._work = self._pieces(study.step) if is_wanted else None
        if self._work and not study.live.is_unfinished:
            self._timer = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._do_piece)

    def stop(self) -> None:
        """Do no more until `put_off` is called again."""
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _do_piece(self) -> None:
        if self._work and next(self._work, False):
            self._timer = asyncio.get_running_loop().call_later(PAUSE_SECONDS, self._do_piece)
        else:
            self._work = None

    def _pieces(self, step: Step) -> Iterator[bool]:
        ui = self._ui
        with suppress(TutorError):  # the learner is told of a fault when they come to it
            following = ui.study.course.neighbour(step, 1)
            if following is None:
                return
            yield True
            stand_in = Study(ui.study.course, Progress(ui.study.progress.owner, None))
            stand_in.enter(following, remember=False)
            stand_in.live.seen(stand_in.quiz.hiding())
            yield True
            compose(UiState(stand_in, ui.size, ui.writer, ui.theme))
