"""The versions of a learner's unsent text or code.

Each run of the tutor writes a question's draft to a branch of its own, and only the latest of a branch is kept. So
typing does not add versions, and no draft is ever replaced by one from another tutor or machine.
"""

from collections.abc import Sequence

from tutor.progress.events import Event


def current_draft(events: Sequence[Event], is_code: bool) -> str | None:
    """Give the text to go on from, after one question's events. Code that was sent can be edited further.

    Any other draft ends at a reveal: the question comes back in another variant, which it doesn't answer.
    """
    for event in reversed(events):
        if event.kind == "reveal" and not is_code:
            return None
        if event.kind == "draft" or (is_code and event.kind == "answer"):
            return event.text
    return None


def kept_drafts(events: Sequence[Event], is_code: bool) -> list[Event]:
    """Give one event for each different text that is not blank, the latest first.

    For code these include the last that was sent, and the last that passed.
    """
    answers = [event for event in events if event.kind == "answer"]
    passed = [answer for answer in answers if answer.right]
    sent = answers[-1:] + passed[-1:] if is_code else []
    by_text: dict[str, Event] = {}
    for event in reversed(events):
        if (event.kind == "draft" or event in sent) and event.text.strip():
            by_text.setdefault(event.text, event)
    return list(by_text.values())
