"""Points from a user's table in the labs with a plane."""

import json

import numpy as np
import pytest

import pyml
from pyml.params import Points
from pyml.plane.origin import RECEIVING_LABS, make_transfer_values
from pyml.registry import find_lab, get_sorted_labs
from support.scenes import LAB_IDS, check_scene, find_nodes

TITLES, NAMES = ["Height in cm", "<b>{mass}</b>"], ["oak", "**beech**"]


def make_table(size=60):
    rng = np.random.default_rng(0)
    y = np.arange(size) % 2
    return (
        rng.normal([170, 0.004], [9, 0.001], (size, 2)) + np.outer(y, [15, 0]),
        y,
        y.cumsum() % 4 == 0,
    )


def test_receiving_labs_match_the_lab_declarations():
    declared = {
        lab.id: (next((p.high for p in lab.params if p.name == "classes"), 4), dict(lab.carried))
        for lab in get_sorted_labs()
        if any(isinstance(param, Points) and param.name == "points" for param in lab.params)
    }
    assert declared == RECEIVING_LABS


def test_points_are_min_max_scaled_in_row_order():
    X, y, held_out = make_table()
    points = np.array(make_transfer_values(X, y, held_out, TITLES, NAMES)["knn"]["points"])
    expected = 9.2 * (X - X.min(axis=0)) / np.ptp(X, axis=0) - 4.6
    np.testing.assert_allclose(points, np.column_stack([expected, y, held_out]), atol=0.0051)


def test_large_tables_with_extreme_values_give_valid_points():
    X, y, held_out = make_table(3000)
    X[:, 1], X[:4, 0] = 7, [np.nan, 1e308, -1e308, np.inf]
    values = make_transfer_values(X, y, held_out, ["x" * 99, ""], NAMES)["knn"]
    run = pyml.run("knn", **values)
    assert len(run["points"]) == 1000
    assert not run["points"][:, 1].any()
    assert run["origin"][0] == "x" * 29 + "…"


def test_labs_with_a_lower_class_limit_are_excluded():
    assert "logistic-regression" not in make_transfer_values(*make_table(), TITLES, list("abc"))
    assert not make_transfer_values(*make_table(), TITLES, list("abcde"))


@pytest.mark.parametrize("lab_id", [name for name in RECEIVING_LABS if name in LAB_IDS])
def test_origin_labels_axes_and_classes_and_is_private(lab_id):
    lab = find_lab(lab_id)
    scene = check_scene(lab, make_transfer_values(*make_table(), TITLES, NAMES)[lab_id])["scene"]
    (plot,) = (plot for plot in find_nodes(scene, {"Plot"}) if plot.get("cover"))
    assert [plot[axis]["title"]["args"]["name"] for axis in "xy"] == TITLES
    if lab_id != "k-means":  # It ignores classes.
        assert set(NAMES) <= {
            cell["text"] for cell in find_nodes(scene, {"Cell"}) if cell["text"] in NAMES
        }
        assert "colour." not in json.dumps(scene)
    assert lab.get_param("origin").private
    assert lab.get_param("points").private_with == "origin"
    assert pyml.run(lab_id)["origin"] == []


def test_lift_action_copies_the_origin():
    run = pyml.run("svm", **make_transfer_values(*make_table(), TITLES, NAMES)["svm"])
    assert run.lab.actions["lift_these"](run)["lift_origin"] == TITLES + NAMES
    assert run.lab.get_param("lift_points").private_with == "lift_origin"
