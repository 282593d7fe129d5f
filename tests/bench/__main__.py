"""python -m tests.bench [PART]...  Needs Linux, the `bench` extra, and an otherwise idle machine."""

import sys
from importlib import import_module

import tutor  # noqa: F401  (limits BLAS threads before numpy loads, for the engine and its rivals alike)

PARTS = ("engine", "screen", "classroom", "commands", "tables", "steps")

for part in sys.argv[1:] or PARTS:
    if part not in PARTS:
        sys.exit(f"unknown part '{part}'; choose from {', '.join(PARTS)}")
    module = import_module(f"tests.bench.{part}")
    print(f"\n== {module.__doc__.splitlines()[0]}", flush=True)
    module.main()
