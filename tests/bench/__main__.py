"""python -m tests.bench [PART]...  Needs Linux, the `bench` extra, and an otherwise idle machine."""

import subprocess
import sys

PARTS = (
    "engine",
    "models",
    "screen",
    "model_keys",
    "dragging",
    "playing",
    "classroom",
    "serve",
    "commands",
    "tables",
    "turns",
    "steps",
)
# Each part has a process of its own, since a child's peak memory counts its parent's. Importing tutor first limits
# BLAS threads for the engine and its rivals alike.
RUN = "import tutor, tests.bench.{0} as part; print('\\n==', part.__doc__, flush=True); part.main()"

for part in sys.argv[1:] or PARTS:
    if part not in PARTS:
        sys.exit(f"unknown part '{part}'; choose from {', '.join(PARTS)}")
    subprocess.run([sys.executable, "-c", RUN.format(part)], check=True)
