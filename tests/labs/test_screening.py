import pytest
from sklearn import metrics

import pyml
from support.edited_labs import check_every_tab, load_with_replacements
from support.scenes import find_text_arguments


@pytest.mark.parametrize("threshold", [0.2, 0.5, 0.8])
def test_metrics_match_scikit_learn(threshold):
    run = pyml.run("screening", threshold=threshold)
    labels, scores = run.model["scored"]["validation"]
    actual, is_alarm = run.result["scores"]["validation"], scores >= threshold
    assert actual["sensitivity"] == pytest.approx(metrics.recall_score(labels, is_alarm))
    assert actual["specificity"] == pytest.approx(
        metrics.recall_score(labels, is_alarm, pos_label=0)
    )
    assert actual["precision"] == pytest.approx(metrics.precision_score(labels, is_alarm))
    assert actual["f1"] == pytest.approx(metrics.f1_score(labels, is_alarm))


def test_higher_miss_cost_lowers_the_optimal_threshold():
    low_cost, high_cost = (
        pyml.run("screening", miss_cost=cost).result["cheapest"] for cost in (1, 200)
    )
    assert high_cost["threshold"] < low_cost["threshold"]


def test_counts_follow_the_alarm_rule():
    runner = load_with_replacements("screening", {">= threshold": ">= threshold / 2"})
    expected = pyml.run("screening", threshold=0.25).result["scores"]
    run = runner.run({}, lazy=True)
    assert run.result["scores"] == expected
    assert find_text_arguments(run, "outcome.tp") == [{"count": expected["validation"]["tp"]}]


def test_edited_formulas_are_shown_by_their_results():
    replacements = {"tp / (tp + fn)": "fn / (tp + fn)", "fn * miss_cost": "max(fn - 5, 0) ** 2"}
    runner = load_with_replacements("screening", replacements)
    run = runner.run({}, lazy=True)
    (line,) = find_text_arguments(run, "working.edited")
    sensitivity = pyml.run("screening").result["scores"]["validation"]["sensitivity"]
    assert line["value"]["value"] == pytest.approx(1 - sensitivity)
    assert not find_text_arguments(run, "working.sensitivity")
    assert find_text_arguments(run, "working.specificity")
    run = runner.run({"mode": "costs"}, lazy=True)
    (line,) = find_text_arguments(run, "costs.edited")
    assert line["cost"] == pytest.approx((line["fn"] - 5) ** 2 + line["fp"])
    assert run.output["costs"][50] == pytest.approx(line["cost"])
    assert run.output["no_alarm_cost"] == pytest.approx(95**2)


@pytest.mark.parametrize(
    "replacements",
    [
        {"fn * miss_cost": "-fn * miss_cost"},
        {"fn * miss_cost": "float('nan')", "tp / (tp + fn)": "float('inf')"},
        {
            "import LogisticRegression": "import RidgeClassifier",
            "LogisticRegression": "RidgeClassifier",
        },
    ],
)
def test_unusual_results_and_a_classifier_without_probabilities_render(replacements):
    check_every_tab(load_with_replacements("screening", replacements), repeats=1, open_test=True)


def test_counts_without_a_malignant_case_are_rejected():
    with pytest.raises(ValueError, match="count_outcomes"):
        load_with_replacements("screening", {"y == 1": "y == 2"}).run({}, lazy=True)
