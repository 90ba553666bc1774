from itertools import combinations

import numpy as np
import pytest
from sklearn.svm import SVC

import pyml
from pyml.datasets.points import select_subset
from pyml.datasets.shapes import make_shape_points
from pyml.editing import Edits, load_edited_runner
from pyml.labs.svm.lift_plot import MESH_SIZE, intersect_surface
from pyml.labs.svm.margin import compute_normal
from pyml.plane.regions import make_grid_points
from pyml.registry import find_lab
from pyml.runner import Runner
from support.algorithms import apply_suggestion, read_algorithm
from support.scenes import find_in_scene, find_text_arguments, run_as_page

QUERY = [0.7, -1.3]


def run_edited(old, new, **values):
    lab = find_lab("svm")
    source = (lab.directory / "experiment.py").read_text(encoding="utf-8")
    assert old in source
    return Runner(lab, source.replace(old, new)).run(values)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
@pytest.mark.parametrize("classes", [(0, 1), (1, 3), (0, 2, 3), (0, 1, 2, 3)])
def test_decision_values_match_scikit_learn(kernel, classes):
    points = make_shape_points("moons", 80, len(classes), 0.6, seed=sum(classes))
    points[:, 2] = np.take(classes, points[:, 2].astype(int))
    run = run_as_page("svm", points=points, query=QUERY, kernel=kernel, c=2, gamma=0.5, degree=4)
    gamma = 0.5 if kernel == "rbf" else 0.1
    reference = SVC(
        kernel=kernel, C=2, gamma=gamma, degree=4, coef0=1, decision_function_shape="ovo"
    ).fit(*select_subset(points, False))
    assert run.result["prediction"] == reference.predict([QUERY])[0]
    assert run.result["scores"]["validation"] == reference.score(*select_subset(points, True))

    X = np.vstack([QUERY, make_grid_points(5)])
    expected = reference.decision_function(X).reshape(len(X), -1)
    expected *= 1 if len(classes) == 2 else -1
    for column, pair in enumerate(combinations(range(len(classes)), 2)):
        binary = run.experiment.get_binary_classifier(run.model, run.models["width"], *pair)
        values = run.experiment.decision_values(run.model, binary, X)
        assert values == pytest.approx(expected[:, column], abs=1e-8)

    class_pair = tuple(run.output["duel"]["classes"])
    value = expected[0, list(combinations(classes, 2)).index(class_pair)]
    (total,) = find_text_arguments(run, "sum.total")
    products = [
        row[3].get("text", row[3])["value"] for row in find_in_scene(run, "Table")[0]["rows"]
    ]
    assert total["value"] == pytest.approx(value)
    assert sum(products) + run.output["duel"]["bias"] == pytest.approx(value)


def test_linear_margin_is_at_plus_and_minus_one_and_support_vectors_are_marked():
    run = pyml.run("svm", shape="moons", c=1)
    edges, rings = find_in_scene(run, "Segments")[0], find_in_scene(run, "Dots")[0]
    for end in "12":
        X = np.column_stack([edges[f"x{end}"], edges[f"y{end}"]])
        assert run.model.decision_function(X) == pytest.approx([-1, 1])
    assert np.column_stack([rings["x"], rings["y"]]) == pytest.approx(run.model.support_vectors_)
    assert find_text_arguments(run, "remark.width")[0]["width"] == pytest.approx(
        2 / np.hypot(*run.model.coef_[0])
    )


def test_kernel_margin_is_at_plus_and_minus_one():
    run = pyml.run("svm", shape="moons", kernel="rbf", c=5)
    margins = [mark for mark in find_in_scene(run, "Contours") if mark.get("dashed")]
    for level, mark in zip([-1, 1], margins, strict=True):
        pixels = np.array(mark["pixels"])
        values = run.model.decision_function(make_grid_points(len(pixels)))
        assert ((pixels.ravel() > 127.5) == (values > level)).all()


@pytest.mark.parametrize("third", ["bowl", "saddle", "wave"])
def test_plane_intersects_the_surface_at_the_decision_boundary(third):
    run = pyml.run("svm", mode="lift", pattern="moons", third=third, query=QUERY)
    binary = run.output["duel"]
    assert compute_normal(binary) == pytest.approx(run.model.classifier.coef_[0])
    lifted = run.experiment.lift(np.array([QUERY]), third)
    assert run.result["value"] == pytest.approx(run.model.classifier.decision_function(lifted)[0])
    surface = run.experiment.lift(make_grid_points(MESH_SIZE), third)
    cut = intersect_surface(surface, compute_normal(binary), binary["bias"])
    assert len(cut) > 10
    on_surface = run.experiment.lift(cut[..., :2].reshape(-1, 2), third)
    assert np.abs(run.model.classifier.decision_function(on_surface)).max() < 0.05
    assert np.abs(cut[:, 0, :2] - cut[:, 1, :2]).max() < 0.5, (
        "each segment lies within one mesh cell"
    )


def test_removing_other_points_than_support_vectors_keeps_the_decision_function():
    before = pyml.run("svm", shape="moons", kernel="rbf", c=5)
    kept = before.lab.actions["keep_support"](before)
    after = pyml.run("svm", kernel="rbf", c=5, **kept)
    assert len(select_subset(after["points"], False)[0]) == before.result["support_vectors"]
    values = [run.model.decision_function(make_grid_points(9)) for run in (before, after)]
    assert values[0] == pytest.approx(values[1], abs=0.01)


def test_reaching_max_iter_is_reported():
    run = pyml.run("svm", size=1000, noise=1, shape="moons", kernel="poly", degree=6, c=1000)
    assert find_text_arguments(run, "remark.gave_up") == [{"steps": run.model.n_iter_[0]}]
    assert run.model.n_iter_[0] < 11_000
    assert not find_text_arguments(pyml.run("svm"), "remark.gave_up")


@pytest.mark.parametrize("mode", ["margin", "lift"])
def test_other_classifier_has_regions_and_scores(mode):
    swap = "from sklearn.tree import DecisionTreeClassifier as Tree\n    model = Tree()\n    "
    run = run_edited('if mode == "lift":\n', swap + 'if mode == "lift":\n', mode=mode)
    assert run.result["scores"]["training"] == 1
    assert find_in_scene(run, "Contours") and run.result["value"] is None


def test_svc_in_a_pipeline_reports_its_decision_value():
    swap = """from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler
    model = make_pipeline(StandardScaler(), SVC())
    if mode == "lift":
"""
    run = run_edited('if mode == "lift":\n', swap, query=QUERY)
    assert find_text_arguments(run, "sum.total")[0]["value"] == pytest.approx(
        run.model.decision_function([QUERY])[0]
    )


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
@pytest.mark.parametrize("c", [0.01, 1, 1000])
def test_each_term_equals_the_product_of_its_rounded_factors(kernel, c):
    def read_number(cell):
        number = cell.get("text", cell)
        return float(format(number["value"], number["format"]))

    (table,) = find_in_scene(pyml.run("svm", shape="moons", kernel=kernel, c=c), "Table")
    rows = [row for row in table["rows"] if row[1]]
    assert rows
    for _, *cells in rows:
        weight, similarity, term = map(read_number, cells)
        assert weight * similarity == pytest.approx(term, abs=0.01)


def test_sum_follows_an_edited_model():
    source = apply_suggestion(find_lab("svm")).replace("coef0=1", "coef0=3")
    run = load_edited_runner("svm", Edits(algorithm=source)).run({"kernel": "poly", "query": QUERY})
    reference = SVC(kernel="poly", C=0.1, gamma=0.1, coef0=3, class_weight={0: 0.03})
    (expected,) = reference.fit(*select_subset(run["points"], False)).decision_function([QUERY])
    assert find_text_arguments(run, "sum.total")[0]["value"] == pytest.approx(expected)
    assert find_text_arguments(run, "kernel.poly")[0]["constant"] == 3


def test_edited_third_feature_has_a_neutral_title():
    source = read_algorithm(find_lab("svm")).replace("(x1**2 + x2**2) / 5", "abs(x1) + abs(x2)")
    runner = load_edited_runner("svm", Edits(algorithm=source))
    run = runner.run({"mode": "lift", "query": QUERY})
    assert find_text_arguments(run, "space.lifted")[0]["x3"] == pytest.approx(2)
    for third, expected in [("bowl", "edited"), ("saddle", "saddle"), ("wave", "wave")]:
        (title,) = find_text_arguments(
            runner.run({"mode": "lift", "third": third}), "picture.space"
        )
        assert title["formula"]["key"] == f"formula.{expected}"
