"""Detection of the encoding, separator and header, and removal of non-data rows."""

import pytest

from pyml.tables import peek
from support.tables import get_cells, get_input_error, get_remarks, read_text_table

HEADER = "Name;Größe;Alter\n"
ROWS = "Anna;1,7;15\nBen;1,82;16\nCem;1,65;14\nDora;1,5;15\n"
EXPECTED_CELLS = {
    "Name": ["Anna", "Ben", "Cem", "Dora"],
    "Größe": [1.7, 1.82, 1.65, 1.5],
    "Alter": [15, 16, 14, 15],
}
CSV_TEXT = HEADER + ROWS


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "expected_name"),
    [
        ("utf-8", "UTF-8"),
        ("utf-8-sig", "UTF-8"),
        ("utf-16", "UTF-16"),
        ("cp1252", "Windows-1252"),
    ],
)
def test_encodings_and_line_endings(encoding, expected_name, ending):
    table = read_text_table(CSV_TEXT.replace("\n", ending).encode(encoding))
    assert (get_cells(table), table.encoding, list(table.lines)) == (
        EXPECTED_CELLS,
        expected_name,
        [2, 3, 4, 5],
    )
    assert (table.separator, table.decimal, table.header) == (";", ",", 1)
    assert get_remarks(table) == (
        {"encoding": {"value": "'Größe'"}} if encoding == "cp1252" else {}
    )


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize(
    "word", ["ä", "€", "°C", "µm", "m²", "Öl", "é", "„so“", "ß", "×÷±§", "©", "Ü"]
)
@pytest.mark.parametrize("row_count", [1, 3000])
def test_single_non_ascii_character_is_decoded(word, encoding, row_count):
    text = "a;b\n" + "rot;1\n" * row_count + f"{word};2\n" + "rot;1\n" * (row_count // 3)
    assert word in get_cells(read_text_table(text.encode(encoding)))["a"]


@pytest.mark.parametrize(
    "text",
    [
        CSV_TEXT.replace(";", "\t"),
        CSV_TEXT.replace(";", "|"),
        CSV_TEXT.replace(";", " ; "),
        CSV_TEXT.replace(";", "   "),
        CSV_TEXT.replace(",", ".").replace(";", ","),
        CSV_TEXT.replace(",", ".").replace(";", ", "),
        CSV_TEXT.replace("\n", ";\n"),
        HEADER + ROWS.replace("\n", ";\n"),
        "sep=;\n" + CSV_TEXT,
        "\n\n" + CSV_TEXT + "\n;;\n \n",
        ";;;\n" + "".join(f";{line}\n" for line in CSV_TEXT.splitlines()),
        "".join('"' + line.replace(";", '","') + '"\n' for line in CSV_TEXT.splitlines()),
        CSV_TEXT.replace("ö", "o\u0308").replace("Anna", "An\u200bna\0").replace("16", "１６"),
        "|"
        + HEADER.replace(";", "|")
        + "|---|:--|---\n|"
        + ROWS.replace(";", "|").replace("\n", "|\n|"),
        "# a\n# " + CSV_TEXT.replace(";", " "),
        CSV_TEXT + "\x1a",
    ],
)
def test_dialect_variants_give_the_same_cells(text):
    assert get_cells(read_text_table(text)) == EXPECTED_CELLS


@pytest.mark.parametrize(
    ("text", "key", "lines"),
    [
        ("Umfrage, Klasse 9a\n" + CSV_TEXT, "above", "1"),
        ("Umfrage;;\nStand:;1.2.2024;\n;;\n" + CSV_TEXT, "above", "1–2"),
        ("Umfrage;Klasse 9a;Mai\n\n" + CSV_TEXT, "above", "1"),
        ("Schule;GGS\nJahr;2024\nOrt;Köln\n" + CSV_TEXT, "above", "1–3"),
        ("Schule;GGS\nJahr;2024\nKlasse;9a\nRaum;12\nPLZ;50667\n\n" + CSV_TEXT, "above", "1–5"),
        ("# eins, zwei\n" * 300 + CSV_TEXT, "above", "1–300"),
        ("Titel\n" * 9 + CSV_TEXT, "above", "1–9"),
        (";Messwerte;\n" + CSV_TEXT, "above", "1"),
        ("Person;Messwerte;\n" + CSV_TEXT, "above", "1"),
        ("Spalte;1;2\n" + CSV_TEXT, "above", "1"),
        ("Person;Wert;Wert\n" + CSV_TEXT, "above", "1"),
        (CSV_TEXT + "Quelle: eigene Erhebung;;\n", "below", "6"),
        (CSV_TEXT + "\nErhoben im Mai;von der 9a\nDanke\n", "below", "7–8"),
        (CSV_TEXT + "Alle Werte wurden gerundet;;\n", "below", "6"),
        (CSV_TEXT + "__________\n© Amt, 2024\nStand;1.2.2024\n", "below", "6–8"),
        (CSV_TEXT + "\nn;4\n", "below", "7"),
        (CSV_TEXT + "Summe;6,67;60\n", "totals", "6"),
        (CSV_TEXT + ";6,67;60\n", "totals", "6"),
        (
            CSV_TEXT + "\nMittelwert;1,67;15\nMin;1,5;14\nMax;1,82;16\nQuelle: wir\n",
            "totals",
            "7–9",
        ),
        (CSV_TEXT + "Min;1,5;14\nMax;1,82;16\n", "totals", "6–7"),
        (CSV_TEXT + "Summe Klasse 9a;6,67;60\n", "totals", "6"),
        (CSV_TEXT.replace("Cem", "Zwischensumme;3,52;31\nCem"), "totals", "4"),
        (CSV_TEXT.replace("Cem", "Summe;3,52;31\nCem") + "Summe;3,15;29\n", "totals", "4, 7"),
        (CSV_TEXT.replace("Cem", HEADER + "Cem"), "repeated_header", "4"),
        (CSV_TEXT.replace("Cem", "\n" + HEADER + "Cem"), "repeated_header", "5"),
        (CSV_TEXT.replace("Cem", "Quelle: wir;im Mai\n* geschätzt\nCem"), "comments", "4–5"),
        (CSV_TEXT.replace("Cem", "Die anderen kamen am Freitag;;\nCem"), "comments", "4"),
        (CSV_TEXT.replace("Cem", ";zweiter Versuch;\nCem"), "comments", "4"),
        (CSV_TEXT + "Klasse im Durchschnitt;1,67;15,0\n", "totals", "6"),
        (HEADER + "Summe;6,67;60\n" + ROWS, "totals", "2"),
        (CSV_TEXT.replace("Cem", "# zweiter Tag\nCem"), "comments", "4"),
        (HEADER + "----;-----;---\n" + ROWS, "comments", "2"),
        (CSV_TEXT.replace("Cem", ";;\nCem"), "empty_rows", "4"),
        (HEADER + "\n" + ROWS, "empty_rows", "2"),
    ],
)
def test_skipped_lines_are_reported(text, key, lines):
    table = read_text_table(text)
    assert get_cells(table) == EXPECTED_CELLS
    assert get_remarks(table)[key]["lines"] == lines


@pytest.mark.parametrize("units", [";m;Jahre", "-;[m];[a]", ";in m;", "Text;Zahl;Zahl", ";%;-"])
def test_unit_row_is_skipped(units):
    table = read_text_table(f"{HEADER}{units}\n{ROWS}")
    assert (get_cells(table), get_remarks(table)["units"]["line"]) == (EXPECTED_CELLS, 2)


@pytest.mark.parametrize(
    "row",
    [
        "Max;1,9;17",
        "Eva;;",
        "Eva;?;?",
        ";1,9;",
        "Eva Maria von Berg;1,9;",
        "#1;1,9;17",
        "Eva;k.A.;x",
        "Eva;krank;krank",
        "Eva;<1,5;<14",
        "Total;1,5;16",
        "Mean Girls;2;15",
    ],
)
@pytest.mark.parametrize("is_last", [False, True])
def test_sparse_or_unusually_labelled_row_is_kept(row, is_last):
    table = read_text_table(f"{CSV_TEXT}{row}\n" if is_last else f"{HEADER}{row}\n{ROWS}")
    assert (len(table.frame), list(table.frame)) == (5, list(EXPECTED_CELLS))


def test_unconfirmed_total_is_kept_and_reported():
    table = read_text_table(HEADER + ROWS + "Land insgesamt;1,7;15\n" + ROWS)
    assert (len(table.frame), get_remarks(table)["maybe_totals"]["lines"]) == (9, "6")


@pytest.mark.parametrize(
    ("text", "names", "row_count"),
    [
        (ROWS, "A B C", 4),
        ("Titel\n" + ROWS, "A B C", 4),
        (";1,9;\n" + ROWS, "A B C", 5),
        ("1,2,3\n4,5,6\n7,8,9\n", "A B C", 3),
        ("1,5;2,5\n3,5;4,5\n", "A B", 2),
        ("rot,ja\nblau,nein\nrot,nein\nblau,ja\n", "A B", 4),
        ("ham\tSee you\nspam\tWin, now\nham\tOK\nham\tBye\n", "A B", 4),
        ("Farbe,Kauf\nrot,ja\nblau,nein\nrot,nein\n", "Farbe Kauf", 3),
        ("Land;2022;2023\nA;5;6\nB;7;8\n", "Land 2022 2023", 2),
        ("Land;2023\nA;5\nB;7\nC;9\n", "Land 2023", 3),
        (
            "Name;Klasse;1;2;3\nAl;a;5;6;2\nBo;a;7;8;1\nCy;b;2;2;2\nDi;b;1;4;4\n",
            "Name Klasse 1 2 3",
            4,
        ),
        ("0,1,2\n0.5,0.1,7\n0.2,0.3,9\n", "0 1 2", 2),
        (",0,1\n0,0.5,0.1\n1,0.2,0.3\n", "A 0 1", 2),
        ("x,y\n1,2\n", "x y", 1),
        ("X,Y\n1,a\n2,b\n3,a\n", "X Y", 3),
        ("Name;100 m;5 km\nAl;1;2\nBo;3;4\n", "Name 100 m 5 km", 2),
        ("Probe;400;450;500\na;0,1;0,2;0,3\nb;0,2;0,3;0,1\n", "Probe 400 450 500", 2),
        ("Am 1. Mai, Klasse 9a, Raum 12\nx,y\n1,2\n3,4\n5,6\n", "x y", 3),
        ("x,y\n1,2\n3,4\n5,6\nQuelle: Amt, Köln, 2024\n", "x y", 3),
        ("Hut,Kauf\nrot,ja\nblau,nein\nrot,nein\n\nQuelle: Amt, Köln\n", "Hut Kauf", 3),
        ("a,b,c\n1,0,0\n0,1,0\n0,0,1\n0,0,0\n1,1,1\n", "a b c", 5),
        ("Art;x\nSitz;1\nLiege;2\nHocke;3\nStand;\n", "Art x", 4),
        ("Raum\n" + "Raum 12\nSaal 3\n" * 5, "Raum", 10),
        ('1.5  8   307.\t"a b"\n2.5  4   ?\t"c d"\n3.5  6   12.\t"e"\n', "A B C D", 3),
        ("A1 6 A3 A4 11 A6\nA2 4 A3 A5 59 A6\nA1 2 A3 A4 20 A7\n", "A B C D E F", 3),
        ("Test set\n39, State, 77516\n50, Self, 83311\n38, State, 215646\n", "A B C", 3),
        ("#,x\n1,2\n2,5\n", "# x", 2),
        ("m,s\n1,2\n2,5\n", "m s", 2),
        ("a,,,,e\n1,2,3,4,5\n6,7,8,9,0\n", "a B C D e", 2),
        ("a,b,c,d,e\n1,,,,\n,2,,,\n,,3,,\n4,,,,5\n", "a b c d e", 4),
        ("a,b,c\n1,,\n,2,\n,,3\n4,,\n", "a b c", 4),
        ("a,b\n1,\n2,\n3,\n4,\n", "a b", 4),
        ("Name:,Alter:\nAl,3\nBo,4\n", "Name: Alter:", 2),
        ("Umfrage, Klasse 9a\nx,y\n1,2\n3,4\n5,6\n", "x y", 3),
        ("Name,Größe\nAnna,groß\n" + "Ben,2\nCem,4\n" * 9, "Name Größe", 19),
        (CSV_TEXT + "Max;1,9;17\nSumme;8,57;77\n", "Name Größe Alter", 5),
        (CSV_TEXT + "Eva;;\nFinn;krank;krank\n" + ROWS, "Name Größe Alter", 10),
        ("Pilze,Liste\n\nHut,Stiel\nrot,lang\nrot,kurz\nweiß,lang\n", "Hut Stiel", 3),
        ("Hut,Stiel\n\nrot,lang\nrot,kurz\nweiß,lang\n", "Hut Stiel", 3),
        ("Name,Ort\n\nAl,Köln\nBo,Bonn\nCy,Ulm\n", "Name Ort", 3),
        ("Name,,Ort\nAl,m,Köln\nBo,w,Bonn\nCy,m,Ulm\n", "Name B Ort", 3),
        ('"x","y"\n"1",5,6\n"2",7,8\n', "A x y", 2),
        ("Größe\n1,75\n1,8\n2\n", "Größe", 3),
        ("Umfrage\nGröße\n170\n180\n165\n", "Größe", 3),
        ("170\n180\n165\n", "A", 3),
        ("Satz\nJa, gern\nNein, danke\nNa, gut\nEgal\n", "Satz", 4),
        ("Preis\n12 €\n15 €\n", "Preis", 2),
        ("Name\nAnna Berg\nBen Stein\n", "Name", 2),
        ("Farbe\nrot\nblau\n\nrot\ngrün\n", "Farbe", 4),
        ("id,tags\n1,a;b\n2,c;d\n3,e;f\n", "id tags", 3),
        ("Name;Ort\nBerg, Anna;Köln\nStein, Ben;Bonn\n", "Name Ort", 2),
        ("label, text\nham, See you\nspam, Win now\n", "label text", 2),
    ],
)
def test_headers_and_separators(text, names, row_count):
    frame = read_text_table(text).frame
    assert (" ".join(frame), len(frame)) == (names, row_count)


def test_column_names_are_deduplicated():
    table = read_text_table('a,a,,a (2),"two\nlines",,z\n1,2,3,4,5,,6\n7,8,9,1,2,,3\n')
    assert list(table.frame) == ["a", "a (3)", "C", "a (2)", "two lines", "z"]
    assert {"renamed", "unnamed", "empty_columns"} == set(get_remarks(table))
    assert list(table.lines) == [3, 4]


def test_single_column_csv_rows_are_split():
    table = read_text_table('"x,y,kind"\n"1.5,2,""a, b"""\n"2.5,3,c"\n')
    assert get_cells(table) == {"x": [1.5, 2.5], "y": [2, 3], "kind": ["a, b", "c"]}
    assert "split_again" in get_remarks(table)


def test_quoted_cells_are_parsed():
    text = 'a,b\n"one\ntwo",1\n5" disk,2\n"say ""hi""",3\n"Best" film,4\n'
    table = read_text_table(text, kinds={"a": "text"})
    assert get_cells(table)["a"][:3] == ["one\ntwo", '5" disk', 'say "hi"']
    assert list(table.lines) == [2, 4, 5, 6]


@pytest.mark.parametrize("last_name", ["Dora", '"Dora"', 'Dora"'])
def test_unclosed_quote_requires_a_correction(last_name):
    error = get_input_error(CSV_TEXT.replace("Ben", '"Ben').replace("Dora", last_name))
    assert (error.correction, error.details["line"]) == ("quotes", 3)


def test_unclosed_quote_is_literal_in_tsv():
    table = read_text_table(CSV_TEXT.replace(";", "\t").replace("Ben", '"Ben'))
    assert get_cells(table)["Name"] == ["Anna", '"Ben', "Cem", "Dora"]


def test_ragged_rows():
    table = read_text_table(CSV_TEXT.replace(";16", ""))
    assert (get_cells(table)["Alter"], get_remarks(table)["short_rows"]["lines"]) == (
        [15, None, 14, 15],
        "3",
    )
    assert "Line 3 has 4 cells instead of 3, so '16'" in str(
        get_input_error(CSV_TEXT.replace("Ben", "Ben;B"))
    )
    assert get_input_error(CSV_TEXT.replace(";", ",")).key == "error.table.long_row"
    assert get_input_error("x,y\n1,5,2,5\n3,5,4,5\n").key == "error.table.long_row"


@pytest.mark.parametrize("gap", ["\n", "\nKlasse 9b\n", "Klasse 9b;;\n"])
@pytest.mark.parametrize(
    "second", ["Ort;Höhe\nKöln;53\nBonn;60\n", "Tier;Beine;Augen\nHund;4;2\nHuhn;2;2\n"]
)
def test_multiple_tables_require_a_header_correction(gap, second):
    text = CSV_TEXT + gap + second
    error = get_input_error(text)
    assert (error.correction, error.options) == ("header", [1, 6 + gap.count("\n")])
    assert get_cells(read_text_table(text, header=1)) == EXPECTED_CELLS
    assert len(read_text_table(text, header=error.options[1]).frame) == 2


def test_tables_side_by_side():
    error = get_input_error("a;b;;c;d\n1;2;;5;6\n3;4;;;\n5;6;;;\n")
    assert (error.key, error.details["column"]) == ("error.table.side_by_side", "D")
    table = read_text_table(CSV_TEXT.replace("\n", ";;;\n").replace("16;;;", "16;;Schnitt;15"))
    assert (get_cells(table), get_remarks(table)["beside"]["columns"]) == (EXPECTED_CELLS, "E, F")


def test_corrections():
    assert len(read_text_table(CSV_TEXT, header=0).frame) == 5
    assert list(read_text_table(CSV_TEXT, header=3).frame) == ["Ben", "1,82", "16"]
    assert read_text_table(CSV_TEXT, separator="none").frame.shape == (4, 1)
    error = get_input_error("1,75\n1,80\n")
    assert [
        get_cells(read_text_table("1,75\n1,80\n", separator=option))["A"]
        for option in error.options
    ] == [
        [1.75, 1.8],
        [1, 1],
    ]


@pytest.mark.parametrize(
    "corrections",
    [
        {"header": 99},
        {"header": 10**30},
        {"header": -1},
        {"header": "1"},
        {"separator": "ab"},
        {"decimal": []},
        {"date_order": "ydm"},
        {"encoding": "rot13"},
        {"encoding": 5},
        {"cells": {"Name": "Eva"}},
        {"cells": {"Name": {"two": "Eva"}}},
        {"cells": {"Name": {99: "Eva"}}},
        {"cells": {"nobody": {2: "Eva"}}},
        {"rows": {2: "drop"}},
        {"rows": dict.fromkeys(range(1, 6), "skip")},
        {"fillers": {"Alter": -1}},
        {"kinds": ["a"]},
        {"kinds": {"Name": "colour"}},
        {"kinds": {"nobody": "text"}},
        {"kinds": {"Name": "number"}},
        {"kinds": {"Name": "date"}},
        {"colour": 1},
    ],
)
def test_invalid_corrections_are_rejected(corrections):
    assert str(get_input_error(CSV_TEXT, **corrections))


@pytest.mark.parametrize("text", ["", " \n\n", ";;\n;;\n", "\ufeff", HEADER, "Hallo"])
def test_file_without_data_rows_is_rejected(text):
    assert get_input_error(text).key in ("error.table.empty", "error.table.no_rows")


def test_peek_previews_a_rejected_file():
    preview = peek(b'a,b\r\n\r\n"1,2\r\n')
    assert (preview.lines, preview.rows) == ((1, 3), (("a,b",), ('"1,2',)))
    assert peek(b"%PDF-1.7").rows == peek(b"").rows == ()


def make_lines(count, template):
    return "".join(template.format(i=i, a=i * 3 % 7, b=i * 5 % 9) + "\n" for i in range(count))


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Ort;Weg\n" + make_lines(10, "O{a};{b}") + make_lines(12, "Halle; Saale;{b}"), 12),
        ("a,b,c\n" + make_lines(10, "O{a},x{b},y") + make_lines(12, "Halle, Saale,x{b},n"), 12),
        ("id,h,w\n" + make_lines(3, "p{i},17{a},6{b}") + make_lines(20, "q{i},1,7{a},6{b}"), 5),
        ("t,a\n" + make_lines(9, "{i},{a}") + make_lines(25, "{i},{a},1,2,3"), 11),
    ],
    ids=["semicolon", "text", "decimal comma", "more columns"],
)
def test_longer_rows_do_not_turn_earlier_ones_into_a_title(text, line):
    error = get_input_error(text)
    assert (error.key, error.details["line"]) == ("error.table.long_row", line)


@pytest.mark.parametrize("row_count", [1, 2, 9])
@pytest.mark.parametrize("second", ["t;a;b;c\n0;1;2;3\n1;5;6;7\n2;4;2;2\n", "a;t\n5;0\n7;1\n3;2\n"])
def test_changed_header_requires_a_choice_of_block(row_count, second):
    text = "t;a\n" + make_lines(row_count, "{i};{a}") + second
    options = get_input_error(text).options[:2]
    assert [len(read_text_table(text, header=line).frame) for line in options] == [row_count, 3]


@pytest.mark.parametrize("first_row", ["R;364 est;419 prov", "R;secret;late"])
def test_irregular_first_row_does_not_replace_the_header(first_row):
    text = f"region;2022;2023\n{first_row}\n" + make_lines(19, "R{i};3{a}0;2{b}0")
    assert get_input_error(text).options[:2] == [1, 2]


def test_quotes_that_would_merge_rows_require_a_choice():
    text = "n;Ort\n" + make_lines(3, "{i};Köln") + '3;"\n4;"\n' + '5;"a;b"\n'
    assert get_input_error(text).key == "error.table.merged_rows"
    assert get_cells(read_text_table(text, quotes="single_line"))["Ort"][3:] == ['"', '"', "a;b"]
    assert len(read_text_table(text, quotes="multiline").frame) == 5


@pytest.mark.parametrize("last_row", ["Moyenne;3,08;3,5", ";3,08;3,5", "Klassenschnitt;3,1;3,5"])
def test_average_row_is_recognized_in_any_language(last_row):
    text = "Nom;A;B\n" + make_lines(12, "n{i};{a};{b}") + last_row
    table = read_text_table(text)
    assert (len(table.frame), get_remarks(table)["totals"]["lines"]) == (12, "14")
    assert len(read_text_table(text, **table.remarks[0].alternative).frame) == 13


@pytest.mark.parametrize(
    "text",
    [
        '"a" "b"\n"Mazda RX4" 1.5 "x"\n"Fiat" 2.5 "y"\n"Volvo" 3 "x"\n',
        "a\tb\n7\t1.5\tx\n12\t2.5\ty\n3\t3\tx\n",
        '"a";"b"\n"7";1,5;"x"\n"12";2,5;"y"\n"3";3;"x"\n',
    ],
)
def test_row_names_of_r_become_a_text_column(text):
    table = read_text_table(text)
    assert (get_cells(table)["a"], table.column("A").kind) == ([1.5, 2.5, 3], "text")


@pytest.mark.parametrize(
    "text",
    [
        "Dear parents,\n\nOn Monday, school closes early.\n"
        "Please be there at noon, if you can.\n\nThe head\n",
        "# Title\n\nSome words about the data set\nand more words on this line.\n",
    ],
)
def test_prose_is_read_only_on_request(text):
    assert get_input_error(text).key == "error.table.prose"
    assert read_text_table(text, separator="none").frame.shape[1] == 1


def test_undecodable_text_requires_an_encoding():
    content = "Größe;Café\n1;crème\n".encode("mac_roman")
    assert "Mac-Roman" in get_input_error(content).options
    assert get_cells(read_text_table(content, encoding="mac_roman"))["Café"] == ["crème"]
