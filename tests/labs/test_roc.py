import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, roc_auc_score, roc_curve

import pyml
from pyml.registry import find_lab
from support.edited_labs import collect_text_arguments, run_with_edit
from support.scenes import find_nodes, get_page_response


@pytest.mark.parametrize("seed", range(25))
def test_metrics_match_scikit_learn_with_ties(seed):
    rng = np.random.default_rng(seed)
    count = int(rng.integers(2, 60))
    scores = rng.normal(size=count).round(int(rng.integers(0, 3))) * 10.0 ** rng.integers(-8, 8)
    labels = rng.permutation([0, 1, *rng.integers(0, 2, count - 2)])
    selected = int(rng.integers(count))
    run = pyml.run("roc", scores=scores, labels=labels, selected=selected)

    auc = roc_auc_score(labels, scores)
    assert run.result["auc"] == pytest.approx(auc)
    assert run.result["gini"] == pytest.approx(2 * auc - 1)
    fpr, tpr, thresholds = roc_curve(labels, scores, drop_intermediate=False)
    np.testing.assert_allclose(run.output["curve"], [thresholds, fpr, tpr])
    pairs = run.result["pairs"]
    assert (pairs["right"] + pairs["tied"] / 2) / sum(pairs.values()) == pytest.approx(auc)
    tn, fp, fn, tp = confusion_matrix(labels, scores >= scores[selected]).ravel()
    assert run.result["confusion"] == {"tp": tp, "fp": fp, "fn": fn, "tn": tn}


@pytest.mark.parametrize(("preset", "gini"), [("perfect", 1), ("reversed", -1), ("coin", 0)])
def test_preset_has_the_expected_gini(preset, gini):
    result = pyml.run("roc", **find_lab("roc").presets[preset]).result
    assert result["gini"] == pytest.approx(gini)


@pytest.mark.parametrize(("labels", "missing"), [([0, 0], "red"), ([1], "blue"), ([], "both")])
def test_missing_class_gives_a_message_instead_of_a_curve(labels, missing):
    values = {"scores": [0.5] * len(labels), "labels": labels}
    assert pyml.run("roc", **values).result["auc"] is None
    keys = [
        text["key"] for text in find_nodes(get_page_response(find_lab("roc"), values), {"Text"})
    ]
    assert f"curve.missing_{missing}" in keys


def test_pair_count_does_not_overflow_int32():
    labels = np.arange(120_000) >= 60_000
    pairs = pyml.run("roc", scores=np.arange(120_000), labels=labels).result["pairs"]
    assert pairs == {"right": 60_000**2, "tied": 0, "wrong": 0}


def test_curve_and_pair_working_follow_edited_thresholds():
    lab = find_lab("roc")
    run, scene = run_with_edit(lab)
    texts = collect_text_arguments(lab, scene)
    assert run.output["curve"].tpr * 6 == pytest.approx([0, 3, 5, 6, 6])
    assert texts["curve.auc"]["auc"] == pytest.approx(33 / 36)
    assert texts["edited.pairs"]["share"] == pytest.approx(31 / 36)
    assert "pairs.working" not in texts


def test_confusion_matrix_follows_an_edited_comparison():
    lab = find_lab("roc")
    _, scene = run_with_edit(lab, ("searchsorted(limits)", "searchsorted(limits, 'right')"))
    assert collect_text_arguments(lab, scene)["matrix.tpr_working"]["tp"] == 4
    links = {cell["text"]["key"]: cell.get("link") for cell in find_nodes(scene, {"Cell"})}
    assert links["matrix.fn"] == "point-3+point-6"
