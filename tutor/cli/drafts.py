"""The drafts command: see every version of unsent text and code, and get one back."""

from argparse import Namespace

from tutor.cli.context import open_course, open_progress, say_document
from tutor.core.errors import TutorError
from tutor.core.output import say
from tutor.core.text import counted
from tutor.progress import Progress
from tutor.progress.activity import readable_time
from tutor.progress.events import in_force


def drafts(arguments: Namespace) -> int:
    """List the questions that have drafts, print the versions of one, or print or restore one version."""
    course = open_course(arguments)
    progress = open_progress(arguments, course)
    question_id: str | None = arguments.question
    number: int | None = arguments.number
    if arguments.restore and number is None:
        raise TutorError("--restore needs a version", "give a question and a number: drafts QUESTION 2 --restore")
    if question_id is None:
        _list_questions(progress)
        return 0
    versions = progress.drafts(question_id)
    if not versions:
        course.question(question_id)  # raises if the id is misspelt
        raise TutorError(f"there is no draft of '{question_id}'", "`drafts` lists the questions that have one")
    if number is None:
        _print_versions(progress, question_id)
        return 0
    if not 1 <= number <= len(versions):
        cause = f"there is no version {number}: '{question_id}' has {counted(len(versions), 'version')}"
        raise TutorError(cause, f"`drafts {question_id}` prints them")
    if not arguments.restore:
        say_document(versions[number - 1])
        return 0
    progress.save_draft(question_id, versions[number - 1])
    if not progress.retry_save():
        return 2  # main says why
    say(f"Version {number} is now the draft of {question_id}. The others are still kept.")
    return 0


def _list_questions(progress: Progress) -> None:
    subjects = {event.subject for event in in_force(progress.events()) if event.kind in ("draft", "answer")}
    lines = []
    for question_id in sorted(subjects):
        if versions := progress.draft_events(question_id):
            lines.append(f"{readable_time(versions[0].time)} UTC  {question_id}  {counted(len(versions), 'version')}")
    say("\n".join(lines) or "There are no drafts.")


def _print_versions(progress: Progress, question_id: str) -> None:
    blocks = []
    for number, version in enumerate(progress.draft_events(question_id), 1):
        facts = [f"version {number}", f"{readable_time(version.time)} UTC"]
        if version.right:
            facts.append("passed")
        if version.text == progress.draft(question_id):
            facts.append("current")
        blocks.append(f"# {', '.join(facts)}\n{version.text.rstrip()}\n")
    say_document("\n".join(blocks))
