import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

import pyml
from pyml.datasets.points import select_subset
from pyml.editing import Edits, load_edited_runner
from pyml.execution.serialization import to_jsonable
from pyml.labs.tree.regions import compute_box
from pyml.labs.tree.trees import (
    get_fitted_card_tree,
    get_fitted_tree,
    get_manual_card_tree,
    get_manual_tree,
)
from pyml.registry import find_lab
from pyml.runner import Runner
from support.algorithms import read_algorithm
from support.scenes import check_scene, find_in_scene, find_nodes, find_text_arguments

LAB = find_lab("tree")


def get_scene(**values):
    return check_scene(LAB, values)["scene"]


def collect_texts(scene):
    return {text["key"]: text.get("args") for text in find_nodes(scene, {"Text"})}


def press_button(label, values):
    buttons = find_nodes(get_scene(**values), {"Button"})
    return values | next(button for button in buttons if button["label"]["key"] == label)["sets"]


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_prediction_and_leaf_boxes_match_scikit_learn(criterion):
    run = pyml.run("tree", classes=4, criterion=criterion, max_depth=6, min_leaf=3, query=[1, 0.2])
    reference = DecisionTreeClassifier(
        criterion=criterion, max_depth=6, min_samples_leaf=3, random_state=0
    ).fit(*select_subset(run["points"], held_out=False))
    assert run.result["prediction"] == reference.predict([[1, 0.2]])[0]
    assert run.result["scores"]["validation"] == reference.score(
        *select_subset(run["points"], True)
    )
    tree = get_fitted_tree(run, run.model)
    boxes = np.array([compute_box(tree, leaf) for leaf in tree.leaves])
    assert (boxes[:, 2:] - boxes[:, :2]).prod(axis=1).sum() == pytest.approx(100)
    centres = (boxes[:, 2:] + boxes[:, :2]) / 2
    assert run.model.predict(centres).tolist() == [tree.answers[leaf] for leaf in tree.leaves]


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_each_step_adds_the_best_candidate_split(criterion):
    values = {"mode": "grow", "criterion": criterion, "classes": 3, "max_depth": 5, "min_leaf": 2}
    count = len(pyml.run("tree", **values).result["nodes"]["feature"]) // 2
    for step in range(count + 1):
        arguments = collect_texts(get_scene(**values, step=step))
        assert arguments["growth"] == {"step": step, "count": count}
        assert arguments.keys() & {"verdict.best", "verdict.tied"}


def test_probe_scores_the_nearest_candidate():
    points = [[0, 0, 0], [1, 0, 0], [2, 0, 1], [3, 0, 1]]
    arguments = collect_texts(
        get_scene(mode="grow", points=points, probe="vertical", scissors=[0.2, 3])
    )
    assert arguments["verdict.beaten"]["count"] == 1
    assert arguments["working.together"]["score"] == pytest.approx(3 / 4 * 4 / 9)
    assert arguments["working.errors"] == {"yes": 0, "no": 1, "score": 1}
    assert "verdict.impossible" in collect_texts(
        get_scene(mode="grow", points=points, probe="horizontal")
    )


def test_new_cut_splits_the_selected_leaf_and_the_fitted_tree_has_as_many():
    run = pyml.run("tree", **press_button("add.horizontal", {"mode": "build", "chosen": 2}))
    assert [(node, split.feature) for node, split in get_manual_tree(run).questions.items()] == [
        (1, 0),
        (2, 1),
    ]
    assert len(get_fitted_tree(run, run.models["rival"]).leaves) == 3
    assert "no_cuts" in collect_texts(get_scene(**press_button("remove", {"mode": "build"})))


def test_split_button_replaces_or_removes_the_subtree():
    values = {"mode": "cards", "questions": [[1, 3], [2, 0], [3, 5], [4, 4]], "pile": 2}
    assert press_button("trait.teeth", values)["questions"] == [[1, 3], [3, 5], [2, 4]]
    assert press_button("trait.one_eye", values)["questions"] == [[1, 3], [3, 5]]


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_three_manual_splits_classify_all_cards_and_the_greedy_tree_needs_more(criterion):
    run = pyml.run("tree", **LAB.tasks[2].solution, criterion=criterion)
    X, y, fitted = run.experiment.X_CARDS, run.experiment.Y_CARDS, get_fitted_card_tree(run)
    assert (get_manual_card_tree(run).predict(1 - X) == y).all()
    assert (fitted.predict(1 - X) == run.models["card_rival"].predict(X)).all()
    assert len(fitted.questions) > 3 and (fitted.predict(1 - X) != y).any()


def test_deep_tree_of_the_prediction_task_overfits():
    task = LAB.tasks[0]
    assert task.answer(pyml.run("tree", **task.setup)) == "worse"


@pytest.mark.parametrize("mode", ["ask", "grow", "build", "cards"])
def test_model_with_only_predict_has_decision_regions(mode):
    edit = """
class CachedTree:
    def __init__(self, *arguments, **settings): pass
    def fit(self, X, y): return self
    def predict(self, X): return (np.asarray(X)[:, 0] > 0).astype(int)

def train_rival(): pass
"""
    source = (LAB.directory / "experiment.py").read_text(encoding="utf-8")
    scene = to_jsonable(LAB.view(Runner(LAB, source + edit).run({"mode": mode})))
    assert (
        any(find_nodes(scene, {"Raster"}))
        == ("no_tree" in collect_texts(scene))
        == (mode in ("ask", "grow"))
    )


def run_edited(old, new):
    source = read_algorithm(LAB)
    assert source.count(old) == 1
    return load_edited_runner("tree", Edits(algorithm=source.replace(old, new))).run


@pytest.mark.parametrize("max_depth", [3, 12])
def test_default_points_give_the_results_of_scikit_learn(max_depth):
    run = pyml.run("tree", max_depth=max_depth)
    reference = DecisionTreeClassifier(max_depth=max_depth, random_state=0)
    reference.fit(*select_subset(run["points"], held_out=False))
    expected_score = reference.score(*select_subset(run["points"], held_out=True))
    assert run.result["scores"]["validation"] == expected_score
    if max_depth == 3:  # No splits are tied.
        for name, values in run.result["nodes"].items():
            assert values == getattr(reference.tree_, name).tolist()


@pytest.mark.parametrize("cut_count", [1, 2, 5])
def test_best_first_tree_matches_scikit_learn(cut_count):
    run = pyml.run("tree", mode="build", cuts=[[0, 0]] * cut_count, directions=[0] * cut_count)
    reference = DecisionTreeClassifier(max_leaf_nodes=cut_count + 1, random_state=0)
    X, y = select_subset(run["points"], held_out=False)
    tree = get_fitted_tree(run, run.models["rival"])
    assert len(tree.questions) == cut_count
    assert (tree.predict(X) == reference.fit(X, y).predict(X)).all()


@pytest.mark.parametrize("formula", ["1 - p.max(axis=0)", "1 - max(p)", "1 - p.max()", "min(p)"])
def test_tree_and_arithmetic_follow_an_edited_impurity(formula):
    run = run_edited("1 - sum(p**2)", formula)({"mode": "grow"})
    assert run.result["nodes"] != pyml.run("tree").result["nodes"]
    (total,), (errors,) = (find_text_arguments(run, f"working.{k}") for k in ("together", "errors"))
    assert total["score"] == pytest.approx(errors["score"] / total["size"])
    assert find_text_arguments(run, "working.group")[0]["terms"][0] == "gini("
    assert not find_text_arguments(run, "verdict.beaten")
    gini_line, *_, error_line = (
        next(find_nodes(plot, {"Line"})) for plot in find_in_scene(run, "Plot")[-3:]
    )
    assert np.multiply(gini_line["y"], total["size"]) == pytest.approx(error_line["y"], abs=0.1)


def test_card_table_follows_an_edited_impurity():
    run = run_edited("1 - sum(p**2)", "1 - max(p)")({"mode": "cards"})
    for row in find_in_scene(run, "Table")[0]["rows"]:
        assert row[3]["text"]["value"] == pytest.approx(row[5]["text"]["value"] / 15)


def test_edited_split_score_is_shown_without_the_weighted_mean():
    run = run_edited("total / (n_yes + n_no)", "total")({"mode": "build"})
    assert find_text_arguments(run, "working.edited")[0]["score"] > 1
    assert not find_text_arguments(run, "working.together")


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("formula", ["np.nan", "-sum(p)", "sum(1 / p)", "0"])
def test_degenerate_impurity_gives_a_scene_on_every_tab(formula):
    run_values = run_edited("1 - sum(p**2)", formula)
    for mode in LAB.get_param("mode").options:
        for plot in find_in_scene(run_values({"mode": mode}), "Plot"):
            assert abs(plot["y"]["end"] - plot["y"]["start"]) > 0
