"""The lab's numbers against scikit-learn's own routines, and the claims of its texts."""

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.model_selection import KFold, StratifiedKFold, cross_val_score, learning_curve
from sklearn.tree import DecisionTreeClassifier

import pyml
from pyml.registry import find_lab
from support.algorithms import apply_suggestion
from support.edited_labs import check_every_tab, load_with_replacements
from support.scenes import check_scene, find_text_arguments

X, y = load_iris(return_X_y=True)
SEPALS = X[:, :2]


def run_lab(**values):
    return pyml.run("cross-validation", **{"repeats": 0} | values)


def make_tree(depth):
    return DecisionTreeClassifier(max_depth=depth, random_state=0)


@pytest.mark.parametrize("shuffle", [False, True])
@pytest.mark.parametrize("stratify", [False, True])
def test_fold_scores_match_cross_val_score(shuffle, stratify):
    splitter = StratifiedKFold if stratify else KFold
    folds = splitter(7, shuffle=shuffle, random_state=3 if shuffle else None)
    expected = cross_val_score(make_tree(4), SEPALS, y, cv=folds)
    result = run_lab(k=7, depth=4, seed=3, shuffle=shuffle, stratify=stratify).result
    assert result["scores"] == pytest.approx(expected)
    assert (result["mean"], result["spread"]) == pytest.approx((expected.mean(), expected.std()))


def test_three_unshuffled_unstratified_folds_score_zero():
    assert run_lab(k=3, shuffle=False, stratify=False).result["scores"] == [0, 0, 0]


def test_fold_value_limits_the_reported_scores():
    scores = run_lab().result["scores"]
    for fold in (0, 2, 10):
        partial = run_lab(fold=fold)
        assert partial.result["scores"] == scores[:fold]
        check_scene(partial.lab, {"fold": fold, "repeats": 0})


def test_curve_matches_learning_curve():
    lab_run, folds = run_lab(), StratifiedKFold(5, shuffle=True, random_state=42)
    fractions = lab_run.experiment.SHARES
    sizes, training, held_out = learning_curve(
        make_tree(3), SEPALS, y, train_sizes=fractions, cv=folds, shuffle=True, random_state=42
    )
    expected = np.column_stack([sizes, training.mean(axis=1), held_out.mean(axis=1)])
    assert np.allclose([list(point.values()) for point in lab_run.result["curve"]], expected)


def test_single_split_varies_more_than_the_mean_of_the_folds():
    results = run_lab(repeats=20).result["luck"]
    single, mean = (np.std([result[name] for result in results]) for name in ("single", "cv"))
    assert single > 2 * mean


def test_only_selection_before_the_split_scores_above_chance_on_noise():
    leakage = run_lab().result["leakage"]
    assert leakage["leaky"] > 0.8
    assert leakage["honest"] == pytest.approx(0.5, abs=0.08)


def test_no_leakage_when_all_columns_are_kept():
    leakage = run_lab(columns=10, kept=50).result["leakage"]
    assert leakage["leaky"] == pytest.approx(leakage["honest"])


def test_arithmetic_and_note_follow_a_fit_on_the_held_out_rows():
    source = apply_suggestion(find_lab("cross-validation"))
    run = load_with_replacements("cross-validation", {}, source).run({"columns": 10}, lazy=True)
    folds = [(SEPALS[rows], y[rows]) for _, rows in StratifiedKFold(5).split(SEPALS, y)]
    expected = np.mean([make_tree(3).fit(*fold).score(*fold) for fold in folds])
    assert find_text_arguments(run, "folds.mean")[0]["mean"] == pytest.approx(expected)
    assert expected > run_lab().result["mean"] + 0.1
    assert find_text_arguments(run, "folds.other_rows") == [{"fitted": 30, "scored": 30}]


@pytest.mark.parametrize(
    "replacements",
    [
        {"DecisionTreeClassifier(max_depth=depth, random_state=0)": "GaussianNB()"},
        {
            "import SelectKBest": "import SelectKBest\nfrom sklearn.svm import LinearSVC",
            "DecisionTreeClassifier(max_depth=depth, random_state=0)": "make_pipeline(LinearSVC())",
        },
        {"X[held_out]": "X[training]", "y[held_out]": "y[training]"},
    ],
)
def test_other_classifiers_and_other_scored_rows_render_on_every_tab(replacements):
    runner = load_with_replacements("cross-validation", replacements)
    runner.experiment.NOISE_TABLES, runner.experiment.SHARES = 1, [1.0]
    check_every_tab(runner, k=3, repeats=1, columns=10)
