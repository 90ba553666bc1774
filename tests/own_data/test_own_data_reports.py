"""Subgroup scores, untested trees, multi-select answers, dates as targets, and exports."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest

import pyml
from pyml.commands.main import main
from pyml.export import exported
from pyml.labs.own_data.multi_select import find_multi_selects
from pyml.registry import find_lab
from support.passengers import make_passengers
from support.scenes import check_scene, find_nodes

LAB = find_lab("own-data")
TABLES = Path(__file__).parents[1] / "fixtures" / "tables"
TABLE = make_passengers(150)
VALUES = {"table": TABLE, "target": "Survived", "algorithm": "linear"}


def get_text_keys(values):
    return {text["key"] for text in find_nodes(check_scene(LAB, values)["scene"], {"Text"})}


@pytest.mark.parametrize("open_test", [False, True])
def test_subgroup_scores_agree_with_the_held_out_predictions(open_test):
    run = pyml.run(LAB.id, **VALUES, by="Sex", open_test=open_test)
    rows, predicted = (run.models["explanation"][key] for key in ("rows", "predicted"))
    assert len(rows) == (30 if open_test else 120)
    is_correct = TABLE["Survived"][rows] == predicted
    assert list(run.result["subgroups"]) == ["female", "male"]
    for sex, members in is_correct.groupby(TABLE["Sex"]):
        entry = run.result["subgroups"][sex]
        assert (entry["rows"], entry["score"]) == (len(members), pytest.approx(members.mean()))
        expected = binomtest(int(members.sum()), len(members)).proportion_ci(method="wilson")
        assert entry["interval"] == pytest.approx(list(expected))


def test_numbers_form_quarters_and_gaps_form_a_subgroup():
    subgroups = pyml.run(LAB.id, **VALUES, by="Age").result["subgroups"]
    assert [" – " in label for label in subgroups] == [True] * 4 + [False]
    assert sum(entry["rows"] for entry in subgroups.values()) == 120
    with pytest.raises(pyml.InputError, match="too many subgroups"):
        _ = pyml.run(LAB.id, **VALUES, by="Name").result


def test_compare_prints_subgroups(capsys):
    arguments = ["compare", str(TABLES / "tick_boxes.csv"), "--target", "Band", "--by", "Age"]
    assert main([*arguments, "--lang", "de"]) == main([*arguments, "--json"]) == 0
    text, _, report = capsys.readouterr().out.partition("{")
    assert "95-%-Intervall" in text
    assert list(json.loads("{" + report)["subgroups"]) == ["13", "14", "15", "16"]


def test_a_tiny_table_gets_an_untested_tree_of_all_rows(capsys):
    file = TABLES / "tiny_rule_table.csv"
    run = pyml.run(LAB.id, table=file, target="plan")
    assert run.result.keys() == {"problem", "untested", "tree"}
    assert run["frame"]["plan"].groupby(run.models["untested"]["leaves"]).nunique().max() == 1
    assert main(["compare", str(file), "--target", "plan", "--lang", "en"]) == 0
    output = capsys.readouterr().out
    assert "This tree is untested" in output
    assert "sky: rain → stay" in output
    for stage in "compare", "test", "explain", "predict":
        assert "rules.caution" in get_text_keys({"table": file, "target": "plan", "stage": stage})


@pytest.mark.parametrize("y", [[1.5, 2, 4, 8], list("abab")])
def test_a_tree_is_shown_even_if_it_has_no_split(y):
    for x in [1, 2, 3, 4], [1, 1, 1, 1]:
        values = {"table": pd.DataFrame({"x": x, "y": y}), "features": ["x"], "stage": "compare"}
        assert "rules.untested" in get_text_keys(values | {"target": "y"})


@pytest.mark.parametrize("separator", [";", ", ", "|", "; "])
def test_multi_select_answers_are_told_from_other_lists(separator):
    rng = np.random.default_rng(0)
    options = np.array(["Chess", "Music", "Table tennis", "Cooking", "Art"])
    table = pd.DataFrame(
        {
            "hobbies": [separator.join(options[rng.random(5) < 0.4]) or None for _ in range(60)],
            "name": [f"Last{a}{separator}First{b}" for a, b in rng.integers(10, size=(60, 2))],
            "answer": rng.choice(["Yes, often", "Yes, rarely", "No"], 60),
        }
    )
    assert find_multi_selects(table) == {"hobbies": separator.strip()}


def test_a_new_combination_of_options_is_predicted_by_its_options():
    values = {"table": TABLES / "tick_boxes.csv", "target": "Band", "algorithm": "linear"}
    new_rows = pd.DataFrame({"Hobbies": ["Knitting;Music", "Knitting;Chess"], "Age": [15, 15]})
    assert pyml.run(LAB.id, **values, new_rows=new_rows).result["predictions"] == ["yes", "no"]
    assert "rules.with" in get_text_keys(values | {"stage": "explain", "aspect": "tree"})


def test_a_date_is_predicted_as_a_date():
    days = np.random.default_rng(0).integers(300, size=60)
    dates = pd.Timestamp("2024-01-01") + pd.to_timedelta(days, "D")
    values = {"table": pd.DataFrame({"x": days / 2, "y": dates}), "target": "y"}
    run = pyml.run(LAB.id, **values, algorithm="linear", case={"x": 30})
    assert run.result["predictions"] == ["2024-03-01"]


def test_equal_scores_are_reported_as_a_tie():
    values = {"table": TABLES / "sorted_ties.csv", "target": "late", "stage": "compare"}
    assert get_text_keys(values) & {"compare.tie", "compare.best"} == {"compare.tie"}


def test_an_export_holds_only_what_the_model_uses(capsys):
    table = pd.read_csv(TABLES / "repeated_persons.csv").assign(secret="Zebra")
    values = {"table": table, "target": "coin", "algorithm": "linear", "new_rows": table.head(3)}
    script = exported(LAB, values, "py").contents("en").decode()
    assert not [word for word in ("P01", "secret", "Zebra") if word in script]
    namespace = {"__name__": "__main__"}
    exec(script, namespace)
    assert namespace["result"] == pyml.run(LAB.id, **values).result


def test_a_date_is_never_shown_as_a_fractional_year():
    days = np.random.default_rng(0).integers(300, size=(2, 60))
    x, y = (pd.Timestamp("2024-01-01") + pd.to_timedelta(row, "D") for row in days.cumsum(axis=0))
    values = {"table": pd.DataFrame({"x": x, "y": y}), "target": "y", "algorithm": "linear"}
    aspects = [
        {"stage": "explain", "aspect": name} for name in ("errors", "influence", "worst", "tree")
    ]
    for tab in {"stage": "scatter"}, {"stage": "predict"}, *aspects:
        scene = check_scene(LAB, values | tab | {"time": "none"})["scene"]
        assert not [node for node in find_nodes(scene, {"Num"}) if 2000 < node["value"] < 2030]
        assert all(
            axis.get("labels") for axis in find_nodes(scene, {"Axis"}) if axis["start"] > 2000
        )


def test_a_second_file_outlasts_a_change_of_features():
    sources = next(derived.sources for derived in LAB.derived if derived.names == ["new_rows"])
    assert not {"features", "target"} & set(sources)
    values = VALUES | {"new_rows": TABLE.drop(columns="Fare").head(4), "stage": "predict"}
    assert "predict.rows" in get_text_keys(values | {"features": ["Sex", "Age"]})
    assert "error.table.lacks_columns" in get_text_keys(values | {"features": ["Sex", "Fare"]})
    assert "columns.title" in get_text_keys(values | {"features": ["Fare"], "stage": "columns"})
