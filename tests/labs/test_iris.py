"""The numbers that German course material publishes for these settings."""

import json
import re

import pytest
from scipy.stats import binomtest

import pyml
from pyml.algorithms.interval import compute_wilson_interval
from pyml.execution.serialization import to_jsonable
from pyml.registry import find_lab
from pyml.runner import Runner
from support.edited_labs import check_every_tab, load_with_replacements
from support.scenes import find_text_arguments, get_page_response, run_as_page

PUBLISHED_SCORES = {
    "knn": (98.1, 91.1),
    "tree": (98.1, 97.8),
    "svm": (97.1, 91.1),
    "logistic": (98.1, 91.1),
}


def test_scores_match_the_published_values():
    result = pyml.run("iris", open_test=True).result
    percent = {
        name: (round(100 * score["train"], 1), round(100 * score["test"], 1))
        for name, score in result["scores"].items()
    }
    assert percent == PUBLISHED_SCORES
    assert min(result["scores"], key=lambda name: result["scores"][name]["cv"]) == "tree"
    assert result["search"]["best"] == {"kernel": "linear", "C": 100}
    assert result["search"]["cv"] == pytest.approx(0.981, abs=5e-4)
    assert result["search"]["test"] == pytest.approx(0.933, abs=5e-4)


def test_test_scores_stay_sealed():
    assert "test" not in json.dumps(pyml.run("iris").result)
    assert (
        get_page_response(find_lab("iris"), {"stage": "test"})["scene"]["facts"]["tree_test"]
        is None
    )


def test_opening_the_test_set_does_not_train_again():
    assert run_as_page("iris").model is run_as_page("iris", open_test=True).model
    assert run_as_page("iris").model is not run_as_page("iris", seed=0).model


def test_first_step_fits_the_four_models():
    lab = find_lab("iris")
    runner = Runner(lab)
    first = runner.run({}, seconds=0)
    assert not first.finished
    assert first.result["search"] is None
    assert first.result["scores"]["svm"] == {"train": pytest.approx(102 / 105), "cv": None}
    for stage in lab.get_param("stage").options:
        assert lab.view(runner.run({"stage": stage, "open_test": True}, seconds=0)).stage
    assert runner.run({}).result == pyml.run("iris").result


def test_added_removed_and_replaced_classifiers_render_on_every_tab():
    replacements = {
        "import SVC": "import SVC\nfrom sklearn.dummy import DummyClassifier",
        '"knn": KNeighborsClassifier(n_neighbors=5)': '"guess": DummyClassifier()',
        '"tree": ': '# "tree": ',
        '["linear"], "svc__C": C': '["poly"], "svc__degree": [2, 3]',
        "[0.1, 1, 10, 100]": "[1]",
    }
    runner = load_with_replacements("iris", replacements)
    check_every_tab(runner, open_test=True, repeats=1, candidate=19)
    run = runner.run({"stage": "search", "open_test": True, "candidate": 0}, lazy=True)
    assert run.result["scores"]["guess"]["test"] == pytest.approx(1 / 3)
    assert "degree = 2, poly" in json.dumps(to_jsonable(run.lab.view(run)))


def test_labels_and_arithmetic_follow_the_split_the_folds_and_the_scaler():
    replacements = {
        "test_size=0.3": "test_size=0.5",
        "cv=5": "cv=2",
        "StandardScaler()": "StandardScaler(with_mean=False)",
        "[0.1, 1, 10, 100]": "[1]",
    }
    runner = load_with_replacements("iris", replacements)
    run = runner.run({"stage": "split"}, lazy=True)
    assert find_text_arguments(run, "split.test") == [{"count": 75, "share": 0.5}]
    assert not find_text_arguments(run, "split.scaled")
    X = run.experiment.X
    actual = [line["z"] for line in find_text_arguments(run, "split.transformed")]
    assert actual == pytest.approx(X[run["flower"]] / X[run.model["training"]].std(axis=0))
    for stage in ("compare", "search"):
        (line,) = find_text_arguments(runner.run({"stage": stage}, lazy=True), "mean")
        first, second = map(int, re.fullmatch(r"(\d+)/38 \+ (\d+)/37", line["terms"]).groups())
        assert line["mean"] == pytest.approx((first / 38 + second / 37) / 2)


def test_more_neighbours_than_a_fold_has_rows_raises_in_the_algorithm_file():
    runner = load_with_replacements("iris", {"n_neighbors=5": "n_neighbors=100"})
    with pytest.raises(ValueError, match="n_neighbors") as error:
        runner.run({}, lazy=True)
    assert "validate_model" in [entry.name for entry in error.traceback]


@pytest.mark.parametrize(("correct", "total"), [(3, 4), (44, 45), (45, 45), (0, 7)])
def test_intervals_agree_with_scipy(correct, total):
    expected = binomtest(correct, total).proportion_ci(method="wilson")
    assert compute_wilson_interval(correct, total) == pytest.approx(tuple(expected), abs=1e-12)


def test_repeated_splits_exclude_the_sealed_test_set():
    runner = Runner(find_lab("iris"))
    split, calls = runner.experiment.split_indices, []
    runner.experiment.split_indices = lambda indices, seed: (
        calls.append(indices) or split(indices, seed)
    )
    run = runner.run({"repeats": 3})
    assert len(run.models["luck"]) == 3
    assert all(set(indices) == set(run.model["training"]) for indices in calls[-3:])
    runner.run({"repeats": 3, "open_test": True})
    assert [len(indices) for indices in calls[-3:]] == [150] * 3


def test_accuracy_in_percent_is_rejected():
    runner = load_with_replacements("iris", {"return model.score": "return 100 * model.score"})
    with pytest.raises(ValueError, match="score_model must return a number from 0 to 1"):
        runner.run({}, seconds=0, lazy=True)
