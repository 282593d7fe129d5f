"""A review round: the missed and revealed questions, asked again."""

from tutor.errors import TutorError
from tutor.study.study import Study


class Review:
    def __init__(self, study: Study) -> None:
        self.study, self._home = study, study.step
        self._round = [
            (step, question)
            for step in study.course.steps()
            for question in step.questions
            if study.progress.standing(question.id).status in ("missed", "revealed")
            and study.quiz.is_available(question)
        ]
        if not self._round:
            raise TutorError("there is nothing to review", "questions that you miss or reveal come back here")
        self.number, self.total = 0, len(self._round)
        self.advance()

    def advance(self) -> bool:
        """Ask the next question or, if there is none, end the round."""
        if self.number == self.total:
            self.end()
            return False
        step, question = self._round[self.number]
        self.number += 1
        self.study.enter(step, remember=False)
        self._quiz = self.study.quiz
        self._quiz.ask(question, afresh=True)
        return True

    @property
    def is_abandoned(self) -> bool:
        """Whether the learner has gone elsewhere."""
        return self.study.quiz is not self._quiz

    def end(self) -> None:
        self.study.enter(self._home)
