"""The bundled table of Palmer penguins. CREDIT.md says whose work it is."""

import csv
from functools import cache
from pathlib import Path

import numpy as np

from tutor.tables.table import Table

FILE = Path(__file__).with_name("penguins.csv")


@cache
def penguins() -> Table:
    """Read the 333 birds with nothing missing, so that choosing other columns never changes the rows.

    Lengths are in mm and mass is in kg. Sex and species become columns of 0 and 1.
    """
    with FILE.open(encoding="ascii", newline="") as file:
        birds = {line: row for line, row in enumerate(csv.DictReader(file), 2) if "NA" not in row.values()}
    text = {name: np.array([bird[name] for bird in birds.values()]) for name in birds[min(birds)]}
    columns = {
        "flipper": text["flipper_length_mm"].astype(float),
        "bill_length": text["bill_length_mm"].astype(float),
        "bill_depth": text["bill_depth_mm"].astype(float),
        "male": (text["sex"] == "male").astype(float),
        **{kind.lower(): (text["species"] == kind).astype(float) for kind in ("Adelie", "Chinstrap", "Gentoo")},
        "mass": text["body_mass_g"].astype(float) / 1000,
    }
    return Table("penguins", columns, np.array(list(birds)))
