import os
import sys

# `python -m` looks for modules in the current folder first, where a learner may well keep a random.py or a numpy.py.
if os.path.isdir(sys.path[0]) and os.path.samefile(sys.path[0], "."):  # noqa: PTH112, PTH121  (pathlib may be hidden)
    del sys.path[0]

from tutor.cli.main import run

run()
