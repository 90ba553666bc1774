"""The ten digits on a grid of 5 rows and 3 columns, as on a clock radio."""

ROWS, COLUMNS = 5, 3

DRAWING = """
###  ..#  ###  ###  #.#  ###  ###  ###  ###  ###
#.#  .##  ..#  ..#  #.#  #..  #..  ..#  #.#  #.#
#.#  #.#  ###  ###  ###  ###  ###  .#.  ###  ###
#.#  ..#  #..  ..#  ..#  ..#  #.#  .#.  #.#  ..#
###  ..#  ###  ###  ..#  ###  ###  .#.  ###  ###
"""

# A second common glyph for each digit.
VARIANT_DRAWING = """
.#.  .#.  ##.  ###  #..  ###  #..  ###  .#.  ###
#.#  ##.  ..#  ..#  #.#  #..  #..  ..#  #.#  #.#
#.#  .#.  .#.  .##  ###  ##.  ###  ..#  .#.  ###
#.#  .#.  #..  ..#  ..#  ..#  #.#  ..#  #.#  ..#
.#.  ###  ###  ###  ..#  ##.  ###  ..#  .#.  ..#
"""


def _parse_patterns(drawing: str) -> list[list[int]]:
    """Return each digit's cells row by row: 1 for on, 0 for off."""
    rows = drawing.split()
    return [[int(cell == "#") for cell in "".join(rows[digit::10])] for digit in range(10)]


PATTERNS = _parse_patterns(DRAWING)
VARIANTS = _parse_patterns(VARIANT_DRAWING)
