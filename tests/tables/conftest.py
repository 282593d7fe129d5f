import pytest

from tutor.tables import read_table


@pytest.fixture
def read(tmp_path):
    """Reads a table from its text or bytes, with any codes for "missing"."""

    def read(content, *missing):
        path = tmp_path / "t.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path, missing)

    return read


@pytest.fixture
def read_columns(read):
    """Reads a CSV file that has these columns."""

    def read_columns(*missing, **columns):
        rows = [columns, *zip(*columns.values(), strict=True)]
        return read("".join(",".join(map(str, row)) + "\n" for row in rows), *missing)

    return read_columns
