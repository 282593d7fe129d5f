"""The one error type for anything that a user can put right."""

from collections.abc import Iterable

MOST_CHOICES = 20


class TutorError(Exception):
    """Reads as `place: cause; remedy`, where a place is `file` or `file:line`."""

    def __init__(self, cause: str, remedy: str, place: str = "") -> None:
        super().__init__(cause, remedy, place)
        self.cause, self.remedy, self.place = cause, remedy, place

    def __str__(self) -> str:
        message = f"{self.cause}; {self.remedy}"
        return " ".join((f"{self.place}: {message}" if self.place else message).splitlines())

    def at(self, place: str) -> "TutorError":
        """Give the same error, placed unless it has a place already."""
        return TutorError(self.cause, self.remedy, self.place or place)

    def adding(self, remedy: str) -> "TutorError":
        """Give the same error, with a second remedy."""
        return TutorError(self.cause, f"{self.remedy} ({remedy})", self.place)


def unknown(what: str, name: str, known: Iterable[str], place: str = "") -> TutorError:
    """Make an error for a misspelt name, which offers the nearest match or else the choices."""
    from difflib import get_close_matches

    names = list(known)
    if nearest := [one for one in names if one.endswith(f"/{name}")] or get_close_matches(name[:200], names, n=1):
        remedy = f"did you mean '{nearest[0]}'?"
    elif names:
        remedy = "choose from " + ", ".join([*names[:MOST_CHOICES], "..."] if len(names) > MOST_CHOICES else names)
    else:
        remedy = "there is none to choose from here"
    return TutorError(f"unknown {what} '{name[:200]}'", remedy, place)
