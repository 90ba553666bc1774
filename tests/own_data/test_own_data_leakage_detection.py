"""Leakage detection, and the proposed target and task."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_breast_cancer, load_diabetes, load_iris, load_wine

from pyml.labs.own_data import experiment
from pyml.labs.own_data.leakage_detection import inspect_columns, propose_target, propose_task
from support.passengers import FEATURES, make_passengers

TABLE = make_passengers(300)
RNG = np.random.default_rng(0)
SURVIVED, FARE = TABLE["Survived"], TABLE["Fare"]


def get_findings(table, target, task="classification"):
    findings = inspect_columns(table, [], target, task)
    return {name: (finding.reason, finding.is_excluded) for name, finding in findings.items()}


def test_only_identifier_and_name_columns_are_excluded():
    expected = {"PassengerId": ("identifier", True), "Name": ("names", True)}
    assert get_findings(TABLE, "Survived") == get_findings(TABLE, "Fare", "regression") == expected


@pytest.mark.parametrize(
    ("target", "column", "expected"),
    [
        ("Survived", np.arange(300) + 7, ("running", True)),
        ("Survived", RNG.permutation(300), ("running", True)),
        ("Survived", pd.date_range("2024-01-01", periods=300, freq="h"), ("running", True)),
        ("Survived", "same", ("constant", True)),
        ("Survived", np.nan, ("constant", True)),
        ("Survived", SURVIVED.map({0: "no", 1: "yes"}), ("gives_away", True)),
        ("Survived", SURVIVED + RNG.random(300), ("suspicious", False)),
        ("Survived", FARE.where(SURVIVED == 1), ("gives_away", True)),  # Like a lifeboat's number.
        ("Survived", SURVIVED ^ (np.arange(300) % 30 == 0), ("suspicious", False)),
        ("Survived", RNG.integers(100, size=300).astype(str), None),
        ("Survived", np.sort(RNG.normal(size=300)), None),
        ("Survived", np.where(RNG.random(300) < 0.4, "x", None), ("mostly_missing", False)),
        ("Fare", np.log(FARE), ("gives_away", True)),
        ("Fare", (FARE * 1.1734).round(2), ("gives_away", True)),  # Another currency.
        ("Fare", (FARE * 0.31 + 32).round(), ("gives_away", True)),
        ("Fare", (FARE * 3 + RNG.normal(size=300) / 20).round(2), ("suspicious", False)),
        ("Fare", RNG.permutation(np.arange(1720, 2020)), None),  # Years.
        ("Fare", np.where(FARE > 20, "dear", "cheap"), ("made_from_target", True)),
    ],
)
def test_finding_depends_on_column_values(target, column, expected):
    task = propose_task(TABLE[target])
    assert get_findings(TABLE.assign(new=column), target, task).get("new") == expected


@pytest.mark.parametrize("name", ["Body mass index", "No. of children", "Acid", "Humid", "Valid"])
def test_ordinary_names_are_no_identifiers(name):
    assert name not in get_findings(TABLE.rename(columns={"Age": name}), "Survived")


@pytest.mark.parametrize("load", [load_iris, load_wine, load_breast_cancer, load_diabetes])
def test_no_column_of_a_reference_dataset_is_excluded(load):
    table = load(as_frame=True).frame
    assert propose_target(table.assign(note="see below"), ["note"]) == "target"
    task = propose_task(table["target"])
    assert task == ("regression" if load is load_diabetes else "classification")
    assert not any(is_excluded for _, is_excluded in get_findings(table, "target", task).values())


def test_rare_class_causes_no_false_leakage():
    table = pd.DataFrame({"a": RNG.integers(3, size=2000), "y": np.arange(2000) < 10})
    assert get_findings(table, "y") == {}


def test_cause_with_separate_target_ranges_stays():
    is_on = RNG.random(200) < 0.5
    table = pd.DataFrame({"heater": np.where(is_on, "on", "off"), "x": RNG.normal(size=200)})
    table["watts"] = 2000 * is_on + RNG.normal(50, 10, 200)
    assert get_findings(table, "watts", "regression") == {}


def test_test_rows_do_not_affect_findings():
    table = TABLE.assign(copy=SURVIVED)
    test_rows = experiment.train_split(table, "Survived", "classification", FEATURES, 0).test
    table.loc[test_rows, "copy"] = 1 - SURVIVED[test_rows]
    assert get_findings(table, "Survived")["copy"] == ("gives_away", True)


def test_timestamps_stay_only_if_they_tell_something():
    times = pd.Series(pd.Timestamp("2025-01-06") + pd.to_timedelta(RNG.random(300) * 60, "D"))
    assert get_findings(TABLE.assign(new=times), "Survived")["new"] == ("running", True)
    for rule in times.dt.day_of_week >= 5, times.dt.hour < 8:
        assert "new" not in get_findings(TABLE.assign(new=times, Survived=rule), "Survived")


def test_only_feature_is_not_excluded():
    table = pd.DataFrame({"x": np.arange(20.0), "y": np.arange(20.0) ** 2})
    assert get_findings(table, "y", "regression") == {"x": ("only_running", False)}
    assert get_findings(table, "x", "regression") == {"y": ("suspicious", False)}
