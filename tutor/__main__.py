import os
import sys

# `python -m` looks for modules in the current folder first, where a learner may well keep a random.py or a numpy.py.
if sys.path[:1] == [os.getcwd()]:  # noqa: PTH109  (pathlib could itself be hidden)
    del sys.path[0]

from tutor.cli.main import run

run()
