"""Splits by group and by time: when they are proposed, and that no fold mixes them."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_diabetes, load_iris, load_wine

import pyml
from pyml.commands.main import main
from pyml.datasets.tables import EXAMPLES, example_table
from pyml.labs.own_data import experiment
from pyml.labs.own_data.confidence import compute_interval
from pyml.registry import find_lab
from pyml.runner import completed
from support.passengers import make_passengers
from support.scenes import check_scene, find_nodes

LAB = find_lab("own-data")
TABLES = Path(__file__).parents[1] / "fixtures" / "tables"
SEEDS = range(4)


def get_split_columns(table, target="y", **values):
    values = completed(LAB, {"table": table, "target": target, **values})
    return values["group_column"], values["time_column"]


def make_groups(rng, group_count, size, noise=0.3, is_regression=False):
    """Return shuffled rows whose features reveal the group, and whose target is the group's own."""
    groups = rng.permutation(np.repeat(np.arange(group_count), size))
    X = rng.normal(size=(group_count, 4))[groups] + noise * rng.normal(size=(len(groups), 4))
    table = pd.DataFrame(X.round(2), columns=list("abcd")).assign(g=groups + 100)
    if is_regression:
        return table.assign(y=rng.normal(size=group_count)[groups] + rng.normal(size=len(X)) / 9)
    return table.assign(y=rng.permutation(np.arange(group_count) % 2)[groups])


def make_walks(rng, row_count=200):
    return pd.DataFrame(rng.normal(size=(row_count, 4)).cumsum(axis=0), columns=list("abcy"))


@pytest.fixture
def compare(capsys):
    def run_command(name, target, *options):
        assert main(["compare", str(TABLES / name), "--target", target, "--json", *options]) == 0
        return json.loads(capsys.readouterr().out)

    return run_command


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("group_count", "size"), [(8, 30), (24, 8), (150, 3)])
@pytest.mark.parametrize("is_regression", [False, True])
def test_groups_are_found_under_any_name_and_in_any_order(seed, group_count, size, is_regression):
    table = make_groups(np.random.default_rng(seed), group_count, size, 0.2, is_regression)
    assert get_split_columns(table) == ("g", None)
    assert get_split_columns(table.assign(g=table["g"].map("k{:x}".format))) == ("g", None)


def test_repeated_measurements_are_found_by_their_occasions():
    table = pd.DataFrame({"rat": np.repeat(range(12), 6), "week": np.tile(range(6), 12)})
    table["y"] = table["rat"] * 9 + table["week"] * 20 + np.random.default_rng(0).normal(size=72)
    assert get_split_columns(table) == ("rat", None)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("name", "times"),
    [
        ("x", pd.date_range("2024-01-01", periods=200)),
        ("x", pd.date_range("2024-01-01", periods=50).repeat(4)),
        ("Zeit (s)", np.arange(200) / 2),
        ("year", np.arange(1820, 2020)),
        ("x", np.arange(200)),
    ],
)
def test_time_is_found_in_any_row_order(seed, name, times):
    table = make_walks(np.random.default_rng(seed)).assign(**{name: times})
    assert get_split_columns(table.sample(frac=1, random_state=seed)) == (None, name)


@pytest.mark.parametrize("seed", SEEDS)
def test_ordinary_columns_keep_the_random_split(seed):
    rng = np.random.default_rng(seed)
    table = make_passengers(400, seed).assign(
        Timestamp=pd.date_range("2025-03-03", periods=400, freq="7min"),
        Town=rng.choice(list("ABCDEFGHIJKL"), 400),
        Weekday=rng.choice(["Mon", "Tue", "Wed", "Thu", "Fri"], 400),
        time=rng.integers(96, size=400) / 4,
    )
    table["y"] = table["Town"].map(ord) + 9 * table["time"].between(8, 17) + rng.normal(size=400)
    for target in "Survived", "Fare", "y":
        assert get_split_columns(table, target) == (None, None), target
    by_fare = table.drop(columns="Timestamp").sort_values("Fare").assign(PassengerId=range(400))
    assert get_split_columns(by_fare, "Fare") == (None, None)
    in_batches = by_fare.assign(PassengerId=np.roll(range(400), 150), tax=by_fare["Fare"] // 3)
    assert get_split_columns(in_batches, "Fare") == (None, None)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_column_that_determines_the_target_is_no_group(seed):
    rng = np.random.default_rng(seed)
    noise = pd.DataFrame(rng.normal(size=(150, 8))).add_prefix("x")
    points, kinds = rng.integers(50, size=150), rng.choice(list("ABCDEFGHIJKL"), 150)
    options = np.array(["Chess", "Music", "Art", "Golf", "Judo"])
    hobbies = pd.Series([";".join(options[rng.random(5) < 0.5]) or "Art" for _ in range(150)])
    for column, y in (points, points > 20), (kinds, kinds > "E"), (hobbies, hobbies > "G"):
        values = completed(LAB, {"table": noise.assign(cause=column, y=y), "target": "y"})
        assert (values["group_column"], values["features"][-1]) == (None, "cause")


def test_reference_datasets_keep_the_random_split():
    tables = [load(as_frame=True).frame for load in (load_iris, load_wine, load_diabetes)]
    tables = [table.assign(Id=range(len(table))) for table in tables]
    for table in [*tables, *(example_table(name, "en").frame for name in EXAMPLES)]:
        for target in table.columns[[0, 2, -2]]:
            assert get_split_columns(table, target) == (None, None), target


@pytest.mark.parametrize("seed", range(12))
def test_no_fold_divides_a_group_or_trains_on_the_future(seed):
    rng = np.random.default_rng(seed)
    row_count, task = rng.integers(60, 900), ["classification", "regression"][seed % 2]
    keys = rng.integers(rng.choice([12, 50, 5000]), size=row_count)
    table = pd.DataFrame({"x": rng.normal(size=row_count), "key": keys, "y": keys * 7 % 3})
    for columns in ("key", None), (None, "key"):
        split = experiment.train_split(table, "y", task, ["x"], seed, *columns)
        assert sorted([*split.training, *split.test]) == list(range(row_count))
        assert len(split.folds) >= 3
        for training, held_out in [(split.training, split.test), *split.folds]:
            assert not set(keys[training]) & set(keys[held_out])
            assert columns[0] or keys[training].max() < keys[held_out].min()
        assert not {row for fold in split.folds for rows in fold for row in rows} & set(split.test)


def test_coin_tosses_score_as_chance_unless_the_split_is_overruled(compare):
    report = compare("repeated_persons.csv", "coin", "--open-test")
    assert (report["split"]["kind"], report["split"]["column"]) == ("groups", "pupil_id")
    assert np.mean([entry["cv"] for entry in report["scores"].values()]) < 0.6
    assert report["search"]["test"] < 0.7
    assert report["split"]["random_scores"]["knn"] > 0.95
    report = compare("repeated_persons.csv", "coin", "--group", "none")
    assert report["split"] == {"kind": "random", "column": None, "random_scores": {}}
    assert report["scores"]["knn"]["cv"] > 0.95


def test_random_walks_do_not_predict_each_other(compare):
    report = compare("time_order.csv", "level", "--open-test")
    assert (report["split"]["kind"], report["split"]["column"]) == ("time", "date")
    assert report["search"]["test"] < 0.1 < 0.8 < report["split"]["random_scores"]["forest"]


def test_sorted_rows_score_as_shuffled_ones(compare):
    first, second = (compare(f"sorted_ties{end}.csv", "late") for end in ("", "_shuffled"))
    for name, entry in first["scores"].items():
        assert entry["cv"] == pytest.approx(second["scores"][name]["cv"], abs=0.05), name


@pytest.mark.parametrize(
    ("name", "target", "feature", "model", "minimum"),
    [
        ("spring.csv", "stretch", "mass", "linear", 0.99),
        ("year_trend.csv", "temperature", "year", "linear", 0.65),
        ("tick_boxes.csv", "Band", "Hobbies", "linear", 0.85),
        ("timestamp_hour.csv", "occupied", "when", "tree", 1),
    ],
)
def test_the_true_predictor_is_used(compare, name, target, feature, model, minimum):
    report = compare(name, target)
    assert feature in report["features"]
    assert report["scores"][model]["cv"] >= minimum


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"group": "Survived"}, "split by the target"),
        ({"group": "Pclass", "time": "Age"}, "either by group or by time"),
        ({"time": "Sex"}, "neither dates nor numbers"),
        ({"group": "Aeg"}, "no column 'Aeg'"),
    ],
)
def test_an_impossible_split_is_refused(values, message):
    with pytest.raises(pyml.InputError, match=message):
        get_split_columns(make_passengers(60), "Survived", **values)


@pytest.mark.parametrize("values", [{"group": "g"}, {"time": "g"}])
@pytest.mark.parametrize("algorithm", ["svm", "bayes"])
def test_folds_that_lack_a_class_render_on_every_tab(values, algorithm):
    table = make_groups(np.random.default_rng(0), 10, 6)
    table["y"] = table["y"].mask(table["g"] == 105, 2).mask(table["g"] == 109, 3)
    values = values | {"table": table, "target": "y", "task": "classification"}
    for open_test in False, True:
        shared = values | {"algorithm": algorithm, "open_test": open_test}
        for aspect in LAB.get_param("aspect").options:
            assert check_scene(LAB, shared | {"stage": "explain", "aspect": aspect})
        for stage in "columns", "compare", "test", "predict":
            assert check_scene(LAB, shared | {"stage": stage})


def test_an_uneven_test_set_is_pointed_out():
    table = pd.DataFrame({"g": np.repeat(list("abc"), 40), "x": np.arange(120.0) / 7})
    values = {"table": table.assign(y=table["x"] % 3), "group": "g", "stage": "columns"}
    texts = find_nodes(check_scene(LAB, values)["scene"], {"Text"})
    [share] = [text["args"]["share"] for text in texts if text["key"] == "handled.uneven"]
    assert share == pytest.approx(1 / 3, abs=0.01)


def test_large_groups_of_duplicates_leave_about_a_fifth_for_the_test():
    for seed in range(8):
        rng = np.random.default_rng(seed)
        rows = pd.DataFrame(rng.normal(size=(103, 3)), columns=list("aby"))
        table = rows.iloc[[*range(100), *np.repeat([100, 101, 102], 45)]].reset_index(drop=True)
        split = experiment.train_split(table, "y", "regression", ["a", "b"], seed)
        assert 0.15 < len(split.test) / len(table) < 0.25


def test_intervals_cover_the_true_accuracy_when_errors_come_in_groups():
    rng, groups, is_covered = np.random.default_rng(0), np.repeat(np.arange(12), 10), []
    split = experiment.Split(None, groups % 2, [0, 1], 0, {}, None, "accuracy", "groups")
    split.groups = groups
    for _ in range(200):
        is_correct = rng.random(120) < rng.beta(0.7, 0.3, 12)[groups]
        low, high = compute_interval(split, np.arange(120), split.y ^ ~is_correct)
        is_covered.append(low <= 0.7 <= high)
    assert np.mean(is_covered) >= 0.9
