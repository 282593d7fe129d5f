"""`fit` as a whole process, against pandas' read_csv and scikit-learn."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

COLUMNS = 10
CASES = ((2_000, False, 0.5), (100_000, False, None), (1_000_000, False, 3), (1_000_000, True, 3))  # rows, messy, limit

# A child starts with its parent's peak memory, so tables are made in a process of their own.
MAKE = f"""
import sys, numpy as np
path, rows, messy = sys.argv[1], int(sys.argv[2]), sys.argv[3] == "True"
random = np.random.default_rng(0)
x = random.normal(size=(rows, {COLUMNS - 1}))
table = np.column_stack([x, x @ np.arange(1, {COLUMNS}) + random.normal(size=rows)])
if messy:
    table[random.random(table.shape) < 0.001] = np.nan
form = ",".join(["%.6f"] * {COLUMNS}) + ",some text" * messy + "\\n"
with open(path, "w") as file:
    file.write("".join(f"x{{k}}," for k in range(1, {COLUMNS})) + "y" + ",note" * messy + "\\n")
    file.writelines((form % tuple(row)).replace("nan", "NA") for row in table.tolist())
"""

RIVAL = """
import sys, pandas
from sklearn.linear_model import LinearRegression
table = pandas.read_csv(sys.argv[1]).select_dtypes("number").dropna()
y = table.pop("y")
print(((LinearRegression().fit(table, y).predict(table) - y) ** 2).mean())
"""


def measure(*words):
    """Seconds, peak MB and output."""
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, *words], stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"failed: {words}")
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3), output


def main(runs=3):
    print(f"{'rows':>9} {'table':6} {'fit s':>6} {'MB':>5} {'rival s':>8} {'MB':>5} {'ratio':>6} {'limit':>6}")
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder, "table.csv"))
        ours, rival = ("-m", "tutor", "fit", path), ("-c", RIVAL, path)
        for rows, messy, limit in CASES:
            measure("-c", MAKE, path, str(rows), str(messy))
            found, expected = json.loads(measure(*ours, "--json")[2])["train"], float(measure(*rival)[2])
            if abs(found / expected - 1) > 1e-9:
                raise SystemExit(f"the training risks differ: {found} and {expected}")
            pairs = [(*measure(*ours)[:2], *measure(*rival)[:2]) for _ in range(runs)]
            seconds, peak, rival_seconds, rival_peak = map(median, zip(*pairs, strict=True))
            print(
                f"{rows:9,} {'messy' if messy else 'clean':6} {seconds:6.2f} {peak:5.0f} {rival_seconds:8.2f}"
                f" {rival_peak:5.0f} {seconds / rival_seconds:6.2f} {limit or '':>6}"
            )
