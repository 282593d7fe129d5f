"""A user's table or a bundled one, as the arrays that ml/ takes."""

from tutor.tables.reading.reader import read_table
from tutor.tables.table import Table

__all__ = ["Table", "read_table"]
