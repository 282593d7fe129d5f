"""The one error type for anything that a user can put right."""

from collections.abc import Iterable


class TutorError(Exception):
    """Reads as `place: cause; remedy`, where a place is `file` or `file:line`."""

    def __init__(self, cause: str, remedy: str, place: str = "") -> None:
        super().__init__(cause, remedy, place)
        self.cause, self.remedy, self.place = cause, remedy, place

    def __str__(self) -> str:
        return " ".join((f"{self.place}: " * bool(self.place) + f"{self.cause}; {self.remedy}").splitlines())

    def at(self, place: str) -> "TutorError":
        """The same error, placed unless it has a place already."""
        return TutorError(self.cause, self.remedy, self.place or place)


def unknown(what: str, name: str, known: Iterable[str], place: str = "") -> TutorError:
    """An error for a misspelt name, which offers the nearest match or else the choices."""
    from difflib import get_close_matches

    names = list(known)
    if nearest := [one for one in names if one.endswith(f"/{name}")] or get_close_matches(name[:200], names, n=1):
        remedy = f"did you mean '{nearest[0]}'?"
    elif names:
        remedy = "choose from " + ", ".join(names[:16]) + ", ..." * (len(names) > 16)
    else:
        remedy = "there is none to choose from here"
    return TutorError(f"unknown {what} '{name[:200]}'", remedy, place)
