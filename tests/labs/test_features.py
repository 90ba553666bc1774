from itertools import product

import numpy as np
import pytest
from sklearn.compose import make_column_transformer
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder, StandardScaler

import pyml
from pyml.datasets.dragons import FIRE, FIRES, HOME, HOMES, LABELS, NAMES, SIZES
from pyml.editing import Edits, load_edited_runner
from pyml.registry import find_lab
from pyml.runner import Runner
from support.algorithms import apply_suggestion, read_algorithm
from support.scenes import find_in_scene, find_nodes, find_text_arguments, get_page_response

LAB = find_lab("features")


def find_texts(values, *keys):
    scene = get_page_response(LAB, {"mode": "nearest", **values})["scene"]
    return [text for text in find_nodes(scene, {"Text"}) if text["key"] in keys]


@pytest.mark.parametrize("standardise", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_results_match_scikit_learn_pipeline(seed, standardise):
    rng = np.random.default_rng(seed)
    sizes, query = rng.uniform(0, 8, (12, 2)), rng.uniform(0, 8, 2)
    span_unit, factor = [("m", 1), ("cm", 100)][seed % 2]
    run = pyml.run(
        "features", sizes=sizes, query=query, span_unit=span_unit, weight_unit="t",
        standardise=standardise, all_features=True, home_coding="one_hot", fire="inferno",
    )  # fmt: skip
    rows = zip([*sizes, query], [*FIRE, "inferno"], [*HOME, "forest"], strict=True)
    table = np.array([[*size * [factor, 1], *rest] for size, *rest in rows], dtype=object)
    encoder = make_column_transformer(
        ("passthrough", [0, 1]),
        (OrdinalEncoder(categories=[list(FIRES)]), [2]),
        (OneHotEncoder(categories=[list(HOMES)], sparse_output=False), [3]),
    )
    scaler = StandardScaler() if standardise else "passthrough"
    reference = make_pipeline(encoder, scaler, KNeighborsClassifier(1)).fit(table[:-1], LABELS)
    (distances,), (order,) = reference[-1].kneighbors(reference[:-1].transform(table[-1:]), 12)
    assert run.result["nearest"] == NAMES[order[0]]
    assert run.result["prediction"] == ("flies", "walks")[reference.predict(table[-1:])[0]]
    np.testing.assert_allclose(run.output["distances"][order], distances)
    correct_count = cross_val_score(reference, table[:-1], LABELS, cv=LeaveOneOut()).sum()
    assert run.experiment.count_right(run.models["recipe"], sizes, standardise) == correct_count


def test_units_affect_prediction_only_without_standardisation():
    def compute_results(standardise):
        return [
            pyml.run("features", span_unit=span, weight_unit=weight, standardise=standardise).result
            for span, weight in product(["m", "cm"], ["kg", "t"])
        ]

    assert [result["prediction"] for result in compute_results(False)] == [
        "flies",
        "walks",
        "flies",
        "walks",
    ]
    first, *others = compute_results(True)
    for other in others:
        assert other["distances"] == pytest.approx(first["distances"])


def test_prediction_task_answer_matches_its_text():
    assert get_page_response(LAB, LAB.tasks[2].setup)["tasks"]["tonnes"] == "other"


@pytest.mark.parametrize("standardise", [False, True])
def test_displayed_terms_reproduce_displayed_distance(standardise):
    values = {"all_features": True, "home_coding": "one_hot", "weight_unit": "t", "rank": 4}
    values["standardise"] = standardise
    terms = [
        {name: number["value"] for name, number in text["args"].items()}
        for text in find_texts(values, "term.plain", "term.standardised")
    ]
    scales = [term["spread"] if standardise else 1 for term in terms]
    total = sum(((t["a"] - t["b"]) / s) ** 2 for t, s in zip(terms, scales, strict=True))
    (line,) = find_texts(values, "distance.sum")
    assert len(terms) == 6
    assert line["args"]["distance"]["value"] == pytest.approx(total**0.5, abs=0.005)


def test_zero_distance_and_ties_show_notes():
    assert find_texts({"query": SIZES[3]}, "distance.same")
    assert find_texts({"sizes": [[2, 2]] * 12, "standardise": True}, "distance.tie")


def test_predict_only_model_has_decision_regions():
    edit = """
class WideWings:
    def predict(self, X):
        return (X[:, 0] < 6).astype(int)
def train():
    return WideWings()
"""
    source = (LAB.directory / "experiment.py").read_text(encoding="utf-8") + edit
    panel, details = LAB.view(Runner(LAB, source).run({"mode": "nearest"})).stage.children
    blue, red = (mark.pixels for mark in panel.children[0].marks[:2])
    assert blue[:, -1].all() and red[:, 0].all() and details is None


def test_distances_and_positions_follow_an_edited_encoding():
    run = load_edited_runner(LAB.id, Edits(algorithm=apply_suggestion(LAB))).run({"mode": "scales"})
    lines = find_text_arguments(run, "scales.gap_line")
    assert [line["distance"]["value"] for line in lines] == [3, 8, 5]
    discs = [line for line in find_in_scene(run, "Line") if line.get("tone") == "well"]
    assert np.diff([min(disc["x"]) for disc in discs]) == pytest.approx([0.75, 1.25])
    assert find_text_arguments(run, "verdict.edited")


@pytest.mark.parametrize(
    ("old", "new"),
    [("X.std(axis=0)", "np.ptp(X, axis=0)"), ("(X - self.mean_) / self.scale_", "np.log(X)")],
)
def test_terms_follow_an_edited_scaler(old, new):
    runner = load_edited_runner(LAB.id, Edits(algorithm=read_algorithm(LAB).replace(old, new)))
    run = runner.run({"mode": "nearest", "standardise": True})
    terms = find_text_arguments(run, "term.plain") + find_text_arguments(run, "term.standardised")
    differences = [
        (term["a"]["value"] - term["b"]["value"]) / term["spread"]["value"] for term in terms
    ]
    assert np.linalg.norm(differences) == pytest.approx(run.output["distances"].min(), abs=0.01)
    assert not find_text_arguments(run, "distance.standardised")
