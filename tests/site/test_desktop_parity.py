"""The page's libraries and a desktop's give the same scores for the same table."""

import pytest

import pyml
from support.packed_python import PackedPython
from support.passengers import make_passengers

PROGRAM = """
import warnings, pyml.runner
from pyml.params.tables import make_page_file
warnings.simplefilter("error", DeprecationWarning)
warnings.simplefilter("error", FutureWarning)
values = {values!r}
values["table"] = make_page_file("a.csv", {csv!r})
run = pyml.runner.get_runner("own-data").run(values, lazy=True)
result = run.result
"""
TABLE = make_passengers(200).drop(columns=["PassengerId", "Name"])
MODELS_WITH_TIES = ["knn", "tree", "forest"]  # docs/own-data.md gives the tolerances.
TARGETS = {
    "balanced": (TABLE, "Survived", "accuracy"),
    "imbalanced": (
        TABLE.assign(Survived=TABLE["Survived"] * (TABLE["Pclass"] < 3)),
        "Survived",
        "balanced_accuracy",
    ),
    "three imbalanced classes": (TABLE.dropna(subset="Embarked"), "Embarked", "balanced_accuracy"),
    "regression": (TABLE, "Fare", "r2"),
}


@pytest.fixture(scope="module")
def visitor(site):
    with PackedPython(site, "lab-own-data", "sklearn", "pandas") as started:
        yield started


@pytest.mark.parametrize(("table", "target", "metric"), TARGETS.values(), ids=TARGETS)
def test_scores_match_between_page_and_desktop(visitor, tmp_path, table, target, metric):
    csv = table.to_csv(index=False).encode()
    (tmp_path / "a.csv").write_bytes(csv)
    values = {"stage": "test", "target": target, "algorithm": "linear", "open_test": True}
    page = visitor.evaluate(PROGRAM.format(values=values, csv=csv))
    desktop = pyml.run("own-data", table=tmp_path / "a.csv", **values).result
    assert page["metric"] == desktop["metric"] == metric
    for name, scores in desktop["scores"].items():
        tolerance = 0.03 if name in MODELS_WITH_TIES else 1e-6
        assert page["scores"][name].get("cv") == pytest.approx(scores.get("cv"), abs=tolerance), (
            name
        )
    assert page["search"]["best"] == desktop["search"]["best"]
    assert page["search"]["test"] == pytest.approx(desktop["search"]["test"])
