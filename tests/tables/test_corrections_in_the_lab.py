"""The actions and scenes of `own-data` that correct how a file is read."""

import io
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from pyml.bridge.responses import run_action
from pyml.labs.own_data.formatting import format_value
from pyml.labs.own_data.plotting import format_target
from pyml.labs.own_data.report import render_words
from pyml.params.tables import make_page_file
from pyml.runner import get_runner
from support.scenes import check_scene, find_nodes

FIXTURES = Path(__file__).parents[1] / "fixtures" / "tables"
RUNNER = get_runner("own-data")


def load_file(name):
    return make_page_file(name, (FIXTURES / name).read_bytes())


PREDICT_VALUES = {
    "table": load_file("filler_minus_200.csv"),
    "target": "co",
    "features": ["sensor", "temp"],
    "stage": "predict",
    "algorithm": "linear",
    "budget": 1,
}


def apply_action(action, values):
    """Return the values after `action`, with files encoded as the page sends them."""
    changes = run_action(RUNNER, values, action)["changes"]
    for name, value in changes.items():
        if isinstance(value, dict) and "bytes" in value:
            changes[name] = value | {"bytes": np.frombuffer(value["bytes"], np.uint8)}
    return values | changes


def find_blocks(values, kind):
    return list(find_nodes(check_scene(RUNNER.lab, values)["scene"], {kind}))


def press_alternative(values, key):
    (button,) = (b for b in find_blocks(values, "Button") if b["label"]["key"].endswith(key))
    return apply_action(button["action"], values | button["sets"])


def test_cells_are_converted_edited_and_restored():
    values = press_alternative({"table": load_file("mixed_units.csv")}, "alternative.cells")
    assert [field["text"] for field in find_blocks(values, "Field")] == ["158", "155", "183", "159"]
    values = apply_action("read", values | {"correction": {"cells": {"height": {"5": "160"}}}})
    assert [field["text"] for field in find_blocks(values, "Field")][:2] == ["160", "155"]
    assert find_blocks(press_alternative(values, "undo"), "Field")[0]["text"] == "1.58"


@pytest.mark.parametrize(
    "correction", [{"kinds": {"temp": "category"}}, {"cells": {"co": {"2": "1"}}}]
)
def test_correction_keeps_the_chosen_features(correction):
    values = {"table": PREDICT_VALUES["table"], "features": ["temp"], "correction": correction}
    assert run_action(RUNNER, values, "read")["changes"]["features"] == ["temp"]


def test_long_row_can_be_skipped():
    upload = make_page_file("a.csv", b"x,y\n1,2\n3,4,5\n6,7\n8,9\n")
    values = press_alternative(apply_action("read", {"upload": upload}), "skip_line")
    assert RUNNER.run(values, lazy=True)["frame"]["x"].tolist() == [1, 6, 8]


def test_ambiguous_second_file_is_predicted_after_a_correction():
    upload = make_page_file("new.csv", b"sensor;temp\n1,650;12\n")
    values = apply_action("read_new", PREDICT_VALUES | {"new_upload": upload})
    assert [
        select["keys"] for select in find_blocks(values, "Select") if select.get("buttons")
    ] == [["decimal"]]
    values = apply_action("read_new", values | {"correction": {"decimal": "."}})
    assert (values["new_upload"], RUNNER.run(values, lazy=True)["cases"]["sensor"][0]) == (
        None,
        1650,
    )


@pytest.mark.parametrize(("kind", "read"), [("csv", pd.read_csv), ("xlsx", pd.read_excel)])
def test_download_keeps_typed_cells_and_marks_the_doubtful_row(kind, read):
    values = PREDICT_VALUES | {"new_rows": load_file("new_rows_with_typo.csv")}
    saved = read(io.BytesIO(run_action(RUNNER, values, kind)["download"]["contents"]))
    assert (saved["co (predicted)"].count(), saved["temp"][2]) == (7, "abt 20")
    assert saved["Doubtful cells"].dropna().to_dict() == {2: "temp: abt 20"}
    assert [field["text"] for field in find_blocks(values, "Field")] == ["abt 20"]


def test_dates_follow_the_language():
    words, run = format_value(pd.Timestamp("2024-02-01 07:30")), RUNNER.run({}, lazy=True)
    texts = [render_words(run, words, language) for language in ("en", "de")]
    assert texts == ["2024-02-01 07:30:00", "01.02.2024 07:30:00"]


def test_date_target_is_shown_as_a_date():
    split = SimpleNamespace(classes=[], date_unit="D")
    expected = format_value(pd.Timestamp("2024-07-01")).args
    assert format_target(split, 2024.4985).args == expected
    assert format_target(split, pd.Timestamp("2024-07-01")).args == expected
