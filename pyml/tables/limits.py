"""Size limits for tables."""

from pyml.errors import InputError
from pyml.limits import MAX_FILE_BYTES, MEGABYTE

MAX_ROW_COUNT = 200_000
MAX_COLUMN_COUNT = 500
MAX_UNPACKED_BYTES = 150 * MEGABYTE
ROW_MARGIN, COLUMN_MARGIN = 1000, 500  # A grid also holds titles, notes and empty columns.
MAX_GRID_ROW_COUNT = MAX_ROW_COUNT + ROW_MARGIN
MAX_GRID_COLUMN_COUNT = MAX_COLUMN_COUNT + COLUMN_MARGIN
MAX_GRID_CELL_COUNT = MAX_FILE_BYTES  # A CSV cell takes a byte, so only a sparse grid has more.


def check_bytes(byte_count: int, limit: int = MAX_FILE_BYTES, key: str = "too_large") -> None:
    if byte_count > limit:
        raise InputError(f"table.{key}", limit=f"{limit / MEGABYTE:g}")


def check_grid(row_count: int, column_count: int) -> None:
    check_table(row_count - ROW_MARGIN, column_count - COLUMN_MARGIN)
    check_cell_count(row_count * column_count)


def check_cell_count(cell_count: int) -> None:
    if cell_count > MAX_GRID_CELL_COUNT:
        raise InputError("table.too_many_cells", limit=MAX_GRID_CELL_COUNT // 1_000_000)


def check_table(row_count: int, column_count: int) -> None:
    if row_count > MAX_ROW_COUNT:
        raise InputError("table.too_many_rows", limit=MAX_ROW_COUNT)
    if column_count > MAX_COLUMN_COUNT:
        raise InputError("table.too_many_columns", limit=MAX_COLUMN_COUNT)
