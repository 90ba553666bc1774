import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

import pyml
from pyml.algorithms.k_means import plus_plus_start, sample_random_centres
from pyml.algorithms.k_means_steps import assign_labels
from pyml.bridge.responses import compute_response
from pyml.labs.k_means.marks import draw_voronoi_cells
from pyml.labs.k_means.shapes_view import HARD_SHAPES
from pyml.plane.regions import make_grid_points
from pyml.registry import find_lab
from support.edited_labs import list_text_arguments, run_with_edit
from support.scenes import find_nodes, get_page_response, run_as_page

LAB = find_lab("k-means")


def test_centres_and_inertia_match_scikit_learn():
    run = pyml.run("k-means")
    reference = KMeans(5, init=run["centres"], n_init=1, tol=0).fit(run["points"][:, :2])
    assert np.array(run.result["centres"]) == pytest.approx(reference.cluster_centers_)
    assert run.result["inertia"] == pytest.approx(reference.inertia_)


def test_default_step_precedes_convergence_and_last_step_matches_result():
    initial, final = (run_as_page("k-means", **values).result for values in ({}, {"step": None}))
    assert initial["shown"]["inertia"] > 2 * initial["inertia"]
    assert final["shown"]["inertia"] == pytest.approx(initial["inertia"])


def test_classes_and_held_out_flags_are_ignored():
    run = pyml.run("k-means")
    assert pyml.run("k-means", points=run["points"] * [1, 1, 0, 0]).result == run.result


def test_assignment_and_update_are_separate_steps():
    values = {"points": [[0, 0, 0], [2, 0, 0], [4, 4, 0]], "centres": [[0, 1], [4, 3]]}
    initialised, assigned, moved = (
        pyml.run("k-means", step=step, **values).result["shown"] for step in range(3)
    )
    assert initialised["inertia"] is None
    assert assigned == {"centres": [[0, 1], [4, 3]], "sizes": [2, 1], "inertia": 7}
    assert moved == {"centres": [[1, 0], [4, 4]], "sizes": [2, 1], "inertia": 2}


def test_voronoi_cells_match_nearest_centre_assignment():
    centres, points = np.random.default_rng(0).uniform(-5, 5, (8, 2)), 0.99 * make_grid_points(30)
    for index, outline in enumerate(draw_voronoi_cells(centres)):
        vertices = outline.x + 1j * outline.y
        offsets = (points @ [1, 1j])[:, None] - vertices[:-1]
        is_inside = ((np.diff(vertices).conj() * offsets).imag >= 0).all(axis=1)
        assert (is_inside == (assign_labels(points, centres) == index)).all()


def test_plus_plus_ends_in_fewer_local_minima():
    run = pyml.run("k-means")
    X, failure_counts = run["points"][:, :2], []
    for initialise in (sample_random_centres, plus_plus_start):
        results = run.experiment.from_many_starts(X, 5, initialise, 200)
        failure_counts.append(
            sum(final.inertia(X) > 1.5 * run.result["inertia"] for _, final in results)
        )
    assert failure_counts[0] > 2 * failure_counts[1] > 0


@pytest.mark.parametrize("shape", HARD_SHAPES)
def test_hard_shapes_fail_even_at_optimal_inertia(shape):
    run = pyml.run("k-means", mode="shapes", **HARD_SHAPES[shape])
    reference = KMeans(run["k"], n_init=10, random_state=0).fit(run["points"][:, :2])
    assert run.result["inertia"] <= 1.02 * reference.inertia_
    assert adjusted_rand_score(run["points"][:, 2], reference.labels_) < 0.5


def test_elbow_is_recomputed_when_interaction_ends():
    compute_response("k-means", {"mode": "elbow"})
    moved = {"mode": "elbow", "seed": 1}
    rough_flags = [
        compute_response("k-means", moved, is_interactive=is_interactive)["scene"].rough
        for is_interactive in (True, False, True)
    ]
    assert rough_flags == [True, False, False]


@pytest.mark.parametrize(
    ("values", "key"),
    [
        ({"points": []}, "plane.no_points"),
        ({"points": [[1, 1, 0]] * 9}, "too_few"),
        ({"centres": [[0, 0], [0, 0]], "step": 1}, "empty_cluster"),
    ],
)
def test_degenerate_inputs_show_notices(values, key):
    assert key in [text["key"] for text in find_nodes(get_page_response(LAB, values), {"Text"})]


def test_cells_distances_and_inertia_follow_an_edited_distance():
    values = {"points": [[0, 0, 0]], "centres": [[2, 2], [3, 0]], "step": 1}
    run, scene = run_with_edit(LAB, ("dx**2 + dy**2", "(abs(dx) + abs(dy)) ** 2"), **values)
    assert run.output["shown"]["sizes"].tolist() == [0, 1]
    assert run.output["shown"]["inertia"] == 9
    assert list_text_arguments(scene, "edited.distance") == [{"dx": -2, "dy": -2, "squared": 16}]
    cells = [np.array(raster["pixels"]) for raster in find_nodes(scene, {"Raster"})]
    assert [cell[len(cell) // 2, len(cell) // 2] > 0 for cell in cells] == [False, True]


def test_table_follows_an_edited_update():
    values = {"points": [[0, 0, 0], [1, 1, 0], [5, 5, 0]], "centres": [[3, 3]], "step": 2}
    _, scene = run_with_edit(
        LAB, ("members.sum(axis=0) / len(members)", "np.median(members, axis=0)"), **values
    )
    assert not list_text_arguments(scene, "table.mean")
    assert list_text_arguments(scene, "table.place") == [{"x": 1, "y": 1}]


def test_plus_plus_accepts_a_negative_distance():
    run, _ = run_with_edit(
        LAB, ("dx**2 + dy**2", "-abs(dx)"), mode="elbow", points=[[0, 0, 0], [1, 1, 0]]
    )
    assert run.output["inertia"] <= 0
