"""Commands for whoever writes lessons."""

import sys
from argparse import Namespace
from pathlib import Path

from tutor.core.errors import TutorError
from tutor.core.output import say
from tutor.course.course import bundled_folder


def new(arguments: Namespace) -> int:
    from shlex import quote

    from tutor.authoring.scaffold import scaffold

    scaffold(arguments.folder)
    folder = quote(str(arguments.folder))
    say(f"Wrote a course of one lesson.\n  Open it:   erm-tutor --lessons {folder}")
    say(f"  Check it:  erm-tutor check {folder}")
    return 0


def check(arguments: Namespace) -> int:
    from tutor.authoring.check import check_course

    here = Path() if Path("course.toml").exists() else None
    folder = arguments.folder or arguments.lessons or here
    if folder and folder.is_file():
        raise TutorError("check takes a course, not a file", f"name its folder, {folder.parent}", str(folder))
    findings = check_course(folder or bundled_folder())
    for fault in findings.faults:
        say(str(fault), sys.stderr)
    counts = ", ".join(f"{count} {thing}{'s' * (count != 1)}" for thing, count in findings.counts.items())
    say(
        f"{len(findings.faults) or 'No'} fault{'s' * (len(findings.faults) != 1)} in {counts}"
        + ("." if folder else " of the bundled course.")
    )
    return int(bool(findings.faults))
