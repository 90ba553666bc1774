"""`pyml table`."""

import json

import pytest

from pyml.commands.main import main


@pytest.fixture
def run_table_command(tmp_path, capsys):
    def run_command(text, *options):
        (tmp_path / "a.csv").write_text(text, encoding="cp1252")
        status = main(["table", str(tmp_path / "a.csv"), "--lang", "en", *options])
        return status, "".join(capsys.readouterr())

    return run_command


def test_json_output(run_table_command):
    status, output = run_table_command("Titel\nGröße;Ort\n1,5;a\n2;?\n", "--json")
    result = json.loads(output)
    assert (status, result["rows"], result["header"], len(result["remarks"])) == (0, 2, 2, 3)
    assert result["columns"] == [
        {"name": "Größe", "kind": "number", "missing": 0, "mean": 1.75},
        {"name": "Ort", "kind": "category", "missing": 1},
    ]


def test_text_output(run_table_command):
    status, output = run_table_command("007\tOrt\n1,5\ta\n2\t?\n", "--header", "1", "--lang", "de")
    assert status == 0
    assert all(
        part in output for part in ("Trennzeichen: tab", "007", "Kategorie", "gilt als fehlend")
    )


def test_ambiguity_error_lists_the_resolving_options(run_table_command):
    text = "x\ty\n1.234\t1\n"
    status, output = run_table_command(text)
    assert status == 2 and "--decimal '.' | --decimal ','" in output
    options = ["--decimal", ",", "--separator", "tab", "--kind", "y=text", "--json"]
    x, y = json.loads(run_table_command(text, *options)[1])["columns"]
    assert (x["mean"], y["kind"]) == (1234, "text")
    assert run_table_command(text, "--kind", "y")[0] == 2


def test_remarks_name_the_options_that_change_them(run_table_command):
    text = "a b;n\n" + "".join(
        f"{height};{-999 if height == 171 else 3}\n" for height in range(165, 175)
    )
    text += "1,58;4\n"
    output = run_table_command(text)[1]
    assert "--cell '12:a b=158'" in output and "--filler n=keep" in output
    flagged = json.loads(run_table_command(text, "--json")[1])["flagged_cells"]
    assert flagged == [{"line": 12, "column": "a b", "text": "1,58", "reason": "scale"}]
    options = ["--cell", "12:a b=158", "--filler", "n=keep", "--row", "2=skip", "--json"]
    result = json.loads(run_table_command(text, *options, "--encoding", "mac-roman")[1])
    assert [column["mean"] for column in result["columns"]] == pytest.approx([168.8, -97.1])
    assert (result["encoding"], result["flagged_cells"]) == ("Mac-Roman", [])
