"""Every command as a whole process, on the bundled course and a class of 30, and on ten times as much."""

import os
import random
import shutil
import subprocess
import tempfile
from pathlib import Path
from unittest.mock import patch

from tests.bench.harness import launch_ms
from tests.pty import TUTOR, now
from tutor.course.course import bundled_folder, open_course
from tutor.progress import Progress


def copies_of_the_course(folder, steps):
    """At least so many steps. Glossary blocks are dropped from the copies, since a term is defined once."""
    shutil.copytree(bundled_folder(), folder)
    originals, each = sorted(folder.glob("*.md")), len(open_course(folder).steps())
    for copy in range(1, -(-steps // each)):
        for path in originals:
            text = path.read_text(encoding="utf-8").replace("```glossary", "```toml")
            (folder / f"{copy}{path.stem}-{copy}.md").write_text(text, encoding="utf-8")
    return open_course(folder)


def fill_class(home, course, students):
    questions = [question for step in course.steps() for question in step.questions]
    with patch.dict(os.environ, TUTOR_HOME=str(home)), patch("os.fsync"):
        for student in [None, *(f"student-{number}" for number in range(students))]:
            progress = Progress.open(course.id, student)
            for question in questions[: 200 if student else None]:
                for right in [False] * random.randrange(2) + [True]:
                    progress.answer(question.id, str(random.randrange(4)), right, question.needs_solving)


def timings(scratch, steps, students):
    course, home = copies_of_the_course(scratch / "course", steps), scratch / "home"
    fill_class(home, course, students)
    step = random.choice([step for step in course.steps() if step.panel.experiment.name == "fit"])
    question = random.choice([one for step in course.steps() for one in step.questions if one.kind == "text"])
    tutor = [*TUTOR, "--lessons", str(scratch / "course")]
    commands = [
        ["--version"],
        ["list"],
        ["show", step.id],
        ["answer", question.id, "Words."],
        ["progress"],
        ["notes"],
        ["export", scratch / "export.jsonl"],
        ["import", scratch / "export.jsonl"],
        ["report", home],
        ["reset", "--yes"],
        ["new", scratch / "new"],
        ["check"],
    ]
    found = {"steps": len(course.steps()), "students": students, "launch ms": launch_ms(tutor)}
    for words in commands:
        start = now()
        subprocess.run([*tutor, *words], env=os.environ | {"TUTOR_HOME": str(home)}, check=True, capture_output=True)
        found[f"{words[0]} ms"] = (now() - start) * 1e3
    return found


def main():
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        usual, tenfold = timings(Path(small), 1, 30), timings(Path(large), 1000, 300)
    for name in usual:
        print(f"{name:16}{usual[name]:10.0f}{tenfold[name]:10.0f}")
