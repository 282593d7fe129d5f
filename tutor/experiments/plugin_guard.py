"""Which plug-ins are loaded, and turning whatever goes wrong in one into a line with its place."""

from collections.abc import Iterator
from contextlib import contextmanager

from tutor.core.errors import TutorError

NEEDS_A_PLUGIN = "if a plug-in defines it, add --plugin FILE.py"


LOADED: dict[str, str] = {}  # each plug-in as it was named, by its real path


def plugin_files() -> list[str]:
    return list(LOADED.values())


@contextmanager
def blaming(file: str) -> Iterator[None]:
    """Report any error in the block as this plug-in's, at its last line that ran. With no file, do nothing."""
    try:
        yield
    except (Exception, SystemExit) as error:
        if not file:
            raise
        raise _as_fault(error, file) from None


def _as_fault(error: BaseException, file: str) -> TutorError:
    from traceback import walk_tb

    lines = [line for frame, line in walk_tb(error.__traceback__) if frame.f_code.co_filename == file]
    if isinstance(error, SyntaxError) and error.filename == file and error.lineno:
        return TutorError(f"Python can't read the plug-in ({error.msg})", "mend that line", f"{file}:{error.lineno}")
    place = f"{file}:{lines[-1]}" if lines else file
    if isinstance(error, TutorError):
        return error.at(place)
    if isinstance(error, ModuleNotFoundError):
        return TutorError(f"the plug-in needs the module {error.name}", "install it with pip", place)
    what = " ".join(f"{type(error).__name__}: {error}".removesuffix(": ").split())
    return TutorError(f"the plug-in raised {what[:200]}", "mend the plug-in, or run without it", place)
