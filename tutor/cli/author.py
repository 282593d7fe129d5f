"""Commands for whoever writes lessons."""

import sys
from argparse import Namespace

from tutor.cli.context import say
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

    findings = check_course(arguments.folder or arguments.lessons or bundled_folder())
    for fault in findings.faults:
        say(" ".join(str(fault).splitlines()), sys.stderr)
    counts = ", ".join(f"{count} {thing}{'s' * (count != 1)}" for thing, count in findings.counts.items())
    say(f"{len(findings.faults) or 'No'} fault{'s' * (len(findings.faults) != 1)} in {counts}.")
    return int(bool(findings.faults))
