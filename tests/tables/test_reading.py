"""Real files, round trips and fuzzing."""

import csv
import io
import json
import random

import numpy as np
import pandas as pd
import pytest

from pyml import texts
from pyml.datasets.tables import EXAMPLES, example_table
from pyml.errors import InputError
from pyml.tables import KINDS, SEPARATORS, Undecided, peek, read_table
from pyml.tables.delimited import decode_text
from support.tables import get_cells, make_workbook, read_text_table

WORDS = ["Köln", "weiß", "a, b", "x;y", 'so "gut"', "two words", "5 € Schein", "no", "None"]
FUZZ_TOKENS = [
    *("1", "2,5", "1.234", "1,234", "-", "NA", "", "", "a", "x", "Summe", "Max", "# c", "€", "é"),
    *(
        "1.2.2024",
        "01/02/03",
        "31 Feb 2020",
        "0000-00-00",
        "7:30",
        "1e999",
        "007",
        "²",
        "٣",
        "٣.٣.٣٣",
    ),
    *('"', '""', "\0", "\r", "\x0c", "\u2028", "a:", "---", "m", "(1)", "(", "2020", "9" * 400),
    *("1 ſep 2020", "1 Maİ 2020", "2020-01-01 25:61", "sep=;", "1e5", "1,e", "0", " "),
    *(
        "2+",
        "B-",
        "7/10",
        "0/0",
        "5 b",
        "2 km",
        "3 m",
        "5%",
        "1 min 3 s",
        "-999",
        "20221220",
        "d",
        "1-Feb",
    ),
]


def test_real_files_match_their_metadata(test_data):
    directory = test_data / "tables"
    expected = json.loads((directory / "expected.json").read_text(encoding="utf-8"))
    assert len(expected) == 9
    for name, metadata in expected.items():
        table = read_table(directory / name)
        assert table.frame.shape == (metadata["rows"], metadata["columns"]), name
        assert bool(table.header) == metadata["has_header"], name
        numeric = [index for index, column in enumerate(table.columns) if column.kind == "number"]
        assert numeric == metadata["numeric_indices"], name
        if mean := metadata["mean"]:
            column = table.columns[mean["index"]]
            assert (column.mean, metadata["rows"] - column.missing) == (
                pytest.approx(mean["value"]),
                mean["n"],
            )


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_is_the_same_in_both_languages(name):
    english, german = (example_table(name, language) for language in ("en", "de"))
    reference = pd.read_csv(io.BytesIO(english.content)).select_dtypes("number")
    for table, language in ((english, "en"), (german, "de")):
        np.testing.assert_allclose(table.frame.select_dtypes("number"), reference)
        assert table.remarks == ()
        assert table.column(EXAMPLES[name].target[language]).missing == 0
        assert {EXAMPLES[name].title, EXAMPLES[name].credit} <= set(
            texts.read_shared_texts(language)
        )


def test_text_is_decoded_as_it_was_encoded():
    rng = random.Random(0)
    for _ in range(150):
        encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
        alphabet = [*"©Üß€µ±x1", "abc", *("😀−ż語" if encoding != "cp1252" else "")]
        text = ";".join(rng.choices(rng.sample(alphabet, 3), k=rng.choice([3, 20, 2000])))
        assert decode_text(text.encode(encoding))[0] == text


def make_random_table(rng):
    """Return expected values by column. The first column has an unambiguous decimal mark."""
    row_count = rng.randint(6, 40)
    generators = [
        lambda: round(rng.gauss(0, 10 ** rng.randint(0, 6)), rng.randint(0, 4)) + 0.0,
        lambda: float(rng.randint(0, 5000)),
        lambda: rng.choice(WORDS),
        lambda: pd.Timestamp("2020-01-01") + pd.Timedelta(days=rng.randint(0, 999)),
    ]
    table = {"Größe": [0.5, *(generators[0]() for _ in range(row_count - 1))]}
    for index in range(rng.randint(1, 6)):
        generate = rng.choice(generators)
        column = [
            generate() if row < 4 or rng.random() < 0.85 else None for row in range(row_count)
        ]
        table[f"Wert {index}"] = column
    return table


def serialize_table(table, rng):
    separator, mark = rng.choice([",.", ";,", ";.", "\t.", "\t,", ",,"])
    group = rng.choice(["", " ", "'", "." if mark == "," else ","])
    missing, date = rng.choice(["", "NA", "?", "-"]), rng.choice(["%d.%m.%Y", "%Y-%m-%d"])

    def format_value(value):
        if isinstance(value, float):
            return f"{value:,}".removesuffix(".0").translate({44: group, 46: mark})
        return value.strftime(date) if isinstance(value, pd.Timestamp) else value or missing

    above = rng.choice([[], [["Umfrage"], []], [["# Stand: Mai"], ["# von uns"]]])
    below = rng.choice([[], [[], ["Quelle: wir"]], [["© 2024"]]])
    rows = [
        *above,
        list(table),
        *(list(map(format_value, row)) for row in zip(*table.values(), strict=True)),
        *below,
    ]
    if rng.random() < 0.5:
        rows = [row + [""] * (len(table) + 1 - len(row)) for row in rows]
    file = io.StringIO()
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    ending = rng.choice(["\n", "\r\n", "\r"])
    csv.writer(file, delimiter=separator, quoting=quoting, lineterminator=ending).writerows(rows)
    return file.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))


def test_random_tables_round_trip(seeds=range(200)):
    for seed in seeds:
        rng = random.Random(seed)
        table = make_random_table(rng)
        if seed % 10:
            content = serialize_table(table, rng)
        else:
            content = make_workbook(
                one=[["Titel"], [], list(table), *zip(*table.values(), strict=True)]
            )
        assert get_cells(read_text_table(content)) == table, seed


def corrupt_bytes(content, rng):
    content = bytearray(content)
    for _ in range(rng.randint(1, 6)):
        index = rng.randrange(len(content))
        content[index : index + rng.choice([0, 1, 9])] = rng.choice(
            [rng.randbytes(1), rng.choice(FUZZ_TOKENS).encode()]
        )
    return bytes(content)


def make_fuzz_rows(rng):
    tokens, width = rng.sample(FUZZ_TOKENS, rng.randint(2, 8)), rng.randint(1, 6)
    lengths = [
        rng.choice([width, width, width, rng.randint(0, 7)]) for _ in range(rng.randint(1, 12))
    ]
    return [rng.choices(tokens, k=length) for length in lengths]


def make_random_corrections(rng):
    choices = {
        "header": rng.randint(0, 4),
        "separator": rng.choice(SEPARATORS),
        "decimal": rng.choice(".,"),
        "kinds": {rng.choice("ABax"): rng.choice(KINDS)},
    }
    return {name: choice for name, choice in choices.items() if rng.random() < 0.2}


@pytest.mark.filterwarnings("error")
def test_fuzzed_files_give_a_table_or_an_input_error(seeds=range(700)):
    book, table_count = make_workbook(one=[["x", "y"], [1, "a"], [2, "b"]]), 0
    for seed in seeds:
        rng = random.Random(seed)
        if seed % 4:
            content = "\n".join(map(rng.choice(",;\t").join, make_fuzz_rows(rng))).encode()
        else:
            content = corrupt_bytes(
                serialize_table(make_random_table(rng), rng) if seed % 40 else book, rng
            )
        corrections = make_random_corrections(rng)
        try:
            table = read_text_table(content, **corrections)
        except InputError as error:
            assert all(map(error.message, texts.LANGUAGES)), seed
            assert not isinstance(error, Undecided) or error.options, seed
            assert len(peek(content).rows) <= 12, seed
        else:
            table_count += 1
            assert len(table.frame) == len(table.lines) > 0 and table.frame.columns.is_unique, seed
            assert all(remark.message("en") and remark.message("de") for remark in table.remarks)
    assert table_count > len(seeds) / 5
