import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier

import pyml
from pyml.datasets.points import select_subset
from pyml.editing import Edits, load_edited_runner
from pyml.labs.forest.forest_view import TILE_GRID, TILE_SIZE
from pyml.labs.forest.geometry import get_boxes, get_decision_path, get_leaf_mask
from pyml.registry import find_lab
from pyml.runner import Runner
from pyml.scene import CLASS_TONES
from support.algorithms import apply_suggestion, read_algorithm
from support.scenes import (
    find_in_scene,
    find_nodes,
    find_text_arguments,
    get_page_response,
    run_as_page,
)

QUERY = [0.7, -1.3]
CLASS_SETS = pytest.mark.parametrize("classes", [(0, 1), (1, 3), (0, 2, 3)])


def make_random_points(classes):
    rng = np.random.default_rng(sum(classes))
    coordinates = rng.uniform(-5, 5, (80, 2)).round(2)
    return np.column_stack([coordinates, rng.choice(classes, 80), np.arange(80) % 4 == 0])


@CLASS_SETS
def test_incremental_forest_equals_a_single_fit(classes):
    points = make_random_points(classes)
    run = pyml.run("forest", points=points, query=QUERY, depth=3, trees=33)
    settings = {"max_depth": 3, "max_features": 1, "random_state": 0}
    reference = RandomForestClassifier(33, oob_score=True, **settings).fit(
        *select_subset(points, False)
    )
    assert run.result["probabilities"] == pytest.approx(reference.predict_proba([QUERY])[0])
    assert run.result["scores"] == pytest.approx(
        {
            "training": reference.score(*select_subset(points, False)),
            "validation": reference.score(*select_subset(points, True)),
            "out_of_bag": reference.oob_score_,
        }
    )
    small = RandomForestClassifier(7, **settings).fit(*select_subset(points, False))
    curve = run.models["record"]["scores"]["validation"]
    assert curve[6] == pytest.approx(small.score(*select_subset(points, True)))

    means = [args["mean"] for args in find_text_arguments(run, "vote.mean")]
    assert means == pytest.approx(reference.predict_proba([QUERY])[0])
    votes = [tree.predict([QUERY])[0] for tree in reference.estimators_]
    vote_counts = [row[2]["text"]["value"] for row in find_in_scene(run, "Table")[0]["rows"]]
    assert vote_counts == [votes.count(index) for index in range(len(classes))]


def test_out_of_bag_score_uses_only_undrawn_points():
    run = pyml.run("forest", trees=1)
    X, y = select_subset(run["points"], False)
    out_of_bag = np.setdiff1d(np.arange(len(y)), run.model.estimators_samples_[0])
    assert run.result["scores"]["out_of_bag"] == run.model.score(X[out_of_bag], y[out_of_bag])
    assert pyml.run("forest", bootstrap=False, trees=3).result["scores"]["out_of_bag"] is None


@CLASS_SETS
def test_gallery_shows_the_page_of_the_selected_tree(classes):
    run = pyml.run("forest", points=make_random_points(classes), trees=15, tree=13)
    gallery = find_in_scene(run, "Plot")[1]
    layers = np.array([raster["pixels"] for raster in find_nodes(gallery, {"Raster"})])
    first_tile = layers[:, -TILE_SIZE:, :TILE_SIZE].argmax(axis=0).ravel()
    assert (first_tile == run.model.estimators_[10].predict(TILE_GRID)).all()


@CLASS_SETS
def test_tree_view_shows_the_leaves_and_bootstrap_sample(classes):
    points = make_random_points(classes)
    run = pyml.run("forest", mode="tree", points=points, query=QUERY, trees=5, tree=4)
    tree, sample = run.model.estimators_[3], run.model.estimators_samples_[3]
    boxes, leaves = get_boxes(tree), np.flatnonzero(get_leaf_mask(tree))
    centres = (boxes[leaves, :2] + boxes[leaves, 2:]) / 2
    assert (tree.apply(centres) == leaves).all()
    assert np.prod(boxes[leaves, 2:] - boxes[leaves, :2], axis=1).sum() == pytest.approx(100)
    expected_tones = [CLASS_TONES[classes[int(index)]] for index in tree.predict(centres)]
    assert find_in_scene(run, "Rects")[0]["tone"] == expected_tones

    tones = np.array(find_in_scene(run, "PointEditor")[0]["tones"])[points[:, 3] == 0]
    assert set(np.flatnonzero(np.isin(tones, CLASS_TONES))) == set(sample)
    questions = find_text_arguments(run, "path.yes") + find_text_arguments(run, "path.no")
    assert len(questions) == len(get_decision_path(tree, QUERY)) - 1
    for args in find_text_arguments(run, "path.yes"):
        assert QUERY[args["feature"] == "x₂"] <= args["threshold"]
    shares = tree.predict_proba([QUERY])[0]
    assert [args["share"] for args in find_text_arguments(run, "path.share")] == pytest.approx(
        shares[shares > 0]
    )


@CLASS_SETS
def test_boosting_fits_the_last_tree_to_the_plotted_residuals(classes):
    points = make_random_points(classes)
    run = pyml.run("forest", mode="boosting", points=points, query=QUERY, trees=7, rate=0.5)
    X, y = select_subset(points, False)
    reference = GradientBoostingClassifier(
        n_estimators=7, max_depth=2, learning_rate=0.5, random_state=0
    ).fit(X, y)
    assert run.result["scores"]["validation"] == reference.score(*select_subset(points, True))

    shares = reference.predict_proba([QUERY])[0]
    column, tree_index = (1, 0) if len(classes) == 2 else (shares.argmax(),) * 2
    *_, before, after = (
        sums[0, tree_index] for sums in reference.staged_decision_function([QUERY])
    )
    (step,) = find_text_arguments(run, "sum.step")
    assert (step["before"], step["total"]) == pytest.approx((before, after))
    (last,) = find_text_arguments(run, "sum.sigmoid") + find_text_arguments(run, "sum.softmax")
    assert last["share"] == pytest.approx(shares[column])

    # The lesson's formula for a leaf, from the plotted residuals.
    errors = run.models["record"]["errors"][-2, :, column]
    tree, p = reference.estimators_[-1, tree_index], (y == classes[column]) - errors
    is_in_leaf = tree.apply(X) == tree.apply([QUERY])
    factor = 1 if len(classes) == 2 else (len(classes) - 1) / len(classes)
    leaf = factor * errors[is_in_leaf].sum() / (p * (1 - p))[is_in_leaf].sum()
    assert step["answer"] == pytest.approx(leaf)


def test_changing_query_or_tree_count_does_not_retrain():
    first = run_as_page("forest").model.estimators_[0]
    assert run_as_page("forest", query=[3, 3], trees=2).model.estimators_[0] is first


@pytest.mark.parametrize("mode", ["forest", "tree", "boosting"])
def test_other_classifier_has_regions_and_scores(mode):
    lab = find_lab("forest")
    source = (lab.directory / "experiment.py").read_text(encoding="utf-8")
    swap = "    from sklearn.svm import SVC\n    model = SVC()\n    yield None\n"
    run = Runner(lab, source.replace("    yield None\n", swap)).run({"mode": mode})
    assert run.result["scores"]["validation"] > 0.8
    assert find_in_scene(run, "Contours")
    assert "other_model" in [text["key"] for text in find_in_scene(run, "Text")]


@pytest.mark.parametrize("depth", [1, 2, 5])
@pytest.mark.parametrize("classes", [3, 4])
def test_undecided_task_is_unsolved_with_the_default_query(classes, depth):
    assert not get_page_response(find_lab("forest"), {"classes": classes, "depth": depth})["tasks"][
        "undecided"
    ]


def test_boosting_without_trees_has_no_round_title():
    assert not find_text_arguments(pyml.run("forest", mode="boosting", trees=0), "round.title")


def test_sample_and_tree_count_follow_an_edit():
    source = apply_suggestion(find_lab("forest")).replace("n_estimators=50", "n_estimators=5")
    runner = load_edited_runner("forest", Edits(algorithm=source))
    run = runner.run({"mode": "tree"})
    assert len(run.model.estimators_) == 5
    assert find_text_arguments(run, "sample.title") == [{"draws": 8, "count": 120}]
    assert runner.run({"bootstrap": False}).models["record"]["draws"].all()


def test_exponential_loss_hides_the_sigmoid():
    source = read_algorithm(find_lab("forest")).replace(
        "learning_rate=learning_rate,", 'learning_rate=learning_rate, loss="exponential",'
    )
    runner = load_edited_runner("forest", Edits(algorithm=source))
    run = runner.run({"mode": "boosting", "trees": 2})
    assert find_text_arguments(run, "sum.step") and not find_text_arguments(run, "sum.sigmoid")
