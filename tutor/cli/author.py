"""Commands for whoever writes lessons."""

import sys
from argparse import Namespace
from pathlib import Path

from tutor.core.output import say
from tutor.core.text import counted
from tutor.course.course import bundled_folder


def new(arguments: Namespace) -> int:
    """Start a course, and say how to open and check it."""
    from shlex import quote

    from tutor.authoring.scaffold import borrow_units, scaffold

    folder = quote(str(arguments.folder))
    if arguments.unit:
        units = borrow_units(arguments.folder, arguments.unit)
        say(f"Wrote a course that borrows {counted(len(units), 'unit')}: {'; '.join(unit.name for unit in units)}.")
        say(f"To open, serve, watch or mark it, add --lessons {folder} to the command.")
        return 0
    scaffold(arguments.folder)
    say(f"Wrote a course of one lesson.\n  Open it:   erm-tutor --lessons {folder}")
    say(f"  Check it:  erm-tutor check {folder}")
    say("Its README.md has the line that compares it with snapshot.txt, and updates that.")
    return 0


def check(arguments: Namespace) -> int:
    """List a course's faults: of the course or lesson named, or else the one here, or else the bundled one."""
    from tutor.authoring.check import check_course, check_file

    here = Path() if Path("course.toml").exists() else None
    folder = arguments.folder or arguments.lessons or here
    findings = check_file(folder) if folder and folder.is_file() else check_course(folder or bundled_folder())
    for fault in findings.faults:
        say(str(fault), sys.stderr)
    for advice in findings.advice:
        say(f"Advice: {advice}")
    found = counted(len(findings.faults), "fault") if findings.faults else "No faults"
    checked = ", ".join(counted(count, thing) for thing, count in findings.counts.items())
    say(f"{found} in {checked}." if folder else f"{found} in {checked} of the bundled course.")
    for note in findings.notes:
        say(note)
    return 1 if findings.faults else 0
