"""Writes a known table in random conventions and formats, and reads it back."""

import csv
import datetime
import io
import random
from dataclasses import dataclass
from xml.sax.saxutils import escape

import pytest
from openpyxl import Workbook

from pyml.errors import InputError
from support.tables import get_cells, make_zip, read_text_table

ODS_NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text")
)


@dataclass(frozen=True)
class Cell:
    expected: object
    text: str  # With "·" for the decimal mark.
    native: object = None  # What a workbook stores, if not the text.
    number_format: str = "General"


def make_number(rng, style):
    value = rng.randint(4000, 9000) / 100
    return Cell(value, f"{value:.2f}".replace(".", "·"), value)


def make_percentage(rng, style):
    value = rng.randint(30, 100)
    return Cell(value, f"{value}{' ' * (style % 2)}%", value / 100, "0%")


def make_postcode(rng, style):
    code = rng.choice([1067, 4109])
    return Cell(f"{code:05}", f"{code:05}", code, "00000")


def make_date(rng, style):
    day = datetime.datetime(2023, rng.randint(1, 12), rng.randint(13, 28))
    pattern = ["%Y-%m-%d", "%d.%m.%Y", "%m/%d/%Y", "%Y%m%d", "%d %b %Y"][style % 5]
    return Cell(day, day.strftime(pattern), day, "yyyy-mm-dd")


def make_time(rng, style):
    time = datetime.time(rng.randint(2, 23), rng.choice([0, 15, 30, 45]))
    pattern = ["%H:%M", "%H:%M:%S", "%I:%M %p", "%H.%M Uhr"][style % 4]
    return Cell(time.hour + time.minute / 60, time.strftime(pattern), time, "hh:mm")


def make_duration(rng, style):
    minutes, seconds = rng.randint(5, 40), rng.choice([0, 15, 30, 45])
    pattern = ["{} Min. {} Sek.", "{} mins {} secs", "0:{:02}:{:02}"][style % 3]
    duration = datetime.timedelta(minutes=minutes, seconds=seconds)
    return Cell(minutes + seconds / 60, pattern.format(minutes, seconds), duration, "[mm]:ss")


def make_score(rng, style):
    points = rng.randint(10, 20)
    return Cell(points, ["{}·00 / 20", "{}/20", "{} von 20"][style % 3].format(points))


def make_mark(rng, style):
    mark, sign = rng.randint(1, 5), rng.choice("+--")
    return Cell(round(mark + (0.3 if sign == "-" else -0.3), 1), f"{mark}{sign}")


def make_length(rng, style):
    metres = rng.randint(150, 199)
    return Cell(metres, f"{metres} m", metres, '0" m"')


def make_word(rng, style):
    word = rng.choice(["Köln", "a, b", "x;y", 'so "gut"', "Montag"])
    return Cell(word, word)


GENERATORS = [
    *(make_percentage, make_postcode, make_date, make_time, make_duration),
    *(make_score, make_mark, make_length, make_word),
]


def make_columns(rng):
    row_count, style, columns = rng.randint(12, 30), rng.randrange(60), {}
    for generate in [make_number, *rng.sample(GENERATORS, rng.randint(1, 5))]:
        may_be_empty = generate is not make_number
        columns[generate.__name__.removeprefix("make_")] = [
            Cell(None, "")
            if may_be_empty and row > 7 and rng.random() < 0.1
            else generate(rng, style)
            for row in range(row_count)
        ]
    return columns


def make_rows(columns, rng):
    """Return the header and the data, with a random title and random notes."""
    rows = [[Cell(None, name) for name in columns], *map(list, zip(*columns.values(), strict=True))]
    if rng.random() < 0.3:
        rows.insert(rng.randint(3, len(rows)), [Cell(None, "Quelle: eigene Zählung")])
    return rng.choice([[], [[Cell(None, "Umfrage")], []]]) + rows


def write_text(rows, rng):
    (separator, mark), file = rng.choice([",.", ";,", "\t.", "\t,", "|."]), io.StringIO()
    writer = csv.writer(file, delimiter=separator, lineterminator=rng.choice(["\n", "\r\n"]))
    writer.writerows([cell.text.replace("·", mark) for cell in row] for row in rows)
    return file.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))


def write_xlsx(rows, rng):
    book, file = Workbook(), io.BytesIO()
    for line, row in enumerate(rows, 1):
        for column, cell in enumerate(row, 1):
            value = cell.text.replace("·", ",") or None if cell.native is None else cell.native
            book.active.cell(line, column, value).number_format = cell.number_format
    book.save(file)
    return file.getvalue()


def write_ods_cell(cell):
    match native := cell.native:
        case datetime.datetime():
            attributes = f'"date" office:date-value="{native.date()}"'
        case datetime.time():
            attributes = f'"time" office:time-value="{native:PT%HH%MM%SS}"'
        case datetime.timedelta():
            minutes, seconds = divmod(native.seconds, 60)
            attributes = f'"time" office:time-value="PT00H{minutes:02}M{seconds:02}S"'
        case int() | float():
            value_type = "percentage" if "%" in cell.number_format else "float"
            attributes = f'"{value_type}" office:value="{native}"'
        case _:
            attributes = '"string"'
    text = f"<text:p>{escape(cell.text.replace('·', ','))}</text:p>"
    filled = f"<table:table-cell office:value-type={attributes}>{text}</table:table-cell>"
    return filled if cell.text else "<table:table-cell/>"


def write_ods(rows, rng):
    padding = '<table:table-cell table:number-columns-repeated="16000"/>'
    xml_rows = [
        f"<table:table-row>{''.join(map(write_ods_cell, row))}{padding}</table:table-row>"
        for row in rows
    ]
    content = (
        f"<office:document-content {ODS_NAMESPACES}><office:body><office:spreadsheet>"
        f'<table:table table:name="one">{"".join(xml_rows)}'
        f'<table:table-row table:number-rows-repeated="1048000">{padding}</table:table-row>'
        "</table:table></office:spreadsheet></office:body></office:document-content>"
    )
    mimetype = "application/vnd.oasis.opendocument.spreadsheet"
    return make_zip({"mimetype": mimetype, "content.xml": content, "META-INF/manifest.xml": "<m/>"})


def write_arff(rows, rng):
    header, *data = (row for row in rows if len(row) > 1)
    lines = ["@relation r", *(f"@attribute {cell.text} string" for cell in header), "@data"]
    lines += [",".join(f"'{cell.text}'" if cell.text else "?" for cell in row) for row in data]
    return "\n".join(lines).replace("·", ".").encode()


@pytest.mark.parametrize(
    ("write", "seed_count"), [(write_text, 80), (write_xlsx, 15), (write_ods, 15), (write_arff, 15)]
)
def test_every_format_and_notation_gives_the_known_values(write, seed_count):
    for seed in range(seed_count):
        rng = random.Random(seed)
        columns = make_columns(rng)
        expected = {name: [cell.expected for cell in cells] for name, cells in columns.items()}
        assert get_cells(read_text_table(write(make_rows(columns, rng), rng))) == expected, seed


def damage_lines(lines, separator, rng):
    """Add stray quotation marks or separators, or a longer header, as people and loggers do."""
    start = rng.randint(2, len(lines) - 4)
    end = rng.randint(start + 1, len(lines) - 1)
    match rng.randrange(3):
        case 0:
            lines[start], lines[end] = f'"{lines[start]}', f'{lines[end]}"'
        case 1:
            lines[start:] = [f"Halle{separator} {line}" for line in lines[start:]]
        case 2:
            longer = [f"{line}{separator}{rng.randint(1, 99)}" for line in lines[start:]]
            lines[start:] = [f"{lines[0]}{separator}light", *longer]


def test_damaged_file_loses_no_row_and_shifts_no_cell(seeds=range(120)):
    for seed in seeds:
        rng = random.Random(seed)
        separator, width = rng.choice(",;\t"), rng.randint(1, 4)
        values = [rng.randint(10, 99) for _ in range(rng.randint(8, 40))]
        rows = [
            ["town", *"abcd"[:width]],
            *([rng.choice(["Jena", "Gera"]), *[str(value)] * width] for value in values),
        ]
        lines = list(map(separator.join, rows))
        damage_lines(lines, separator, rng)
        try:
            cells = get_cells(read_text_table("\n".join(lines)))
        except InputError as error:
            assert error.details.keys() & {"line", "lines", "first"}, seed
        else:
            assert all(
                cell in (value, None) for cell, value in zip(cells["a"], values, strict=True)
            ), seed
