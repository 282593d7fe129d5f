"""Real processes: killed, racing each other, and out of disk."""

import random
import subprocess
import sys
import time

from tutor.progress import Progress

# Prints each question once it is answered. Opening again every few answers merges whatever is in the folder.
WRITER = """
import sys
from tutor.progress import Progress, store
store.MOST_FILES = 1
for number in range(int(sys.argv[2])):
    if number % 3 == 0:
        progress = Progress.open("course")
    progress.visit("a/b")
    progress.answer(f"a/{sys.argv[1]}/{number}", "x" * 5000, True)
    assert progress.take_warning() is None
    sys.stdout.write(f"a/{sys.argv[1]}/{number}\\n")
    sys.stdout.flush()
"""

OUT_OF_ROOM = """
import resource
from tutor.progress import Progress
progress = Progress.open("course")
progress.answer("a/b/c", "before", False)
limits = resource.getrlimit(resource.RLIMIT_FSIZE)
resource.setrlimit(resource.RLIMIT_FSIZE, (300, limits[1]))
for _ in range(3):
    progress.answer("a/b/c", "during", False)
print(progress.retry_save())
resource.setrlimit(resource.RLIMIT_FSIZE, limits)
print(progress.retry_save())
"""


def start(name, answers):
    return subprocess.Popen([sys.executable, "-c", WRITER, name, str(answers)], stdout=subprocess.PIPE, text=True)


def test_kill_9_loses_no_answer():
    moments, acknowledged = random.Random(0), set()
    for turn in range(8):
        with start(f"killed-{turn}", 10**6) as writer:
            acknowledged.add(writer.stdout.readline().strip())
            time.sleep(moments.uniform(0, 0.03))
            writer.kill()
            acknowledged.update(writer.stdout.read().split())
        progress = Progress.open("course")
        assert acknowledged <= progress.standings().keys()
        assert progress.take_warning() is None


def test_tutors_that_write_and_merge_at_once_lose_and_repeat_nothing():
    writers = [start(name, 60) for name in ("one", "two", "three")]
    acknowledged = [question for writer in writers for question in writer.communicate()[0].split()]
    assert len(acknowledged) == 180
    standings = Progress.open("course").standings()
    assert {question: standing.attempts for question, standing in standings.items()} == dict.fromkeys(acknowledged, 1)


def test_what_a_full_disk_refused_is_saved_once_there_is_room():
    printed = subprocess.run([sys.executable, "-c", OUT_OF_ROOM], capture_output=True, text=True, check=True).stdout
    assert printed.split() == ["False", "True"]
    progress = Progress.open("course")
    assert (progress.standing("a/b/c").attempts, progress.take_warning()) == (4, None)
