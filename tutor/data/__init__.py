"""A user's table or a bundled one, as the arrays that ml/ takes."""

from tutor.data.reader import read_table
from tutor.data.table import Table

__all__ = ["Table", "read_table"]
