import numpy as np
import pytest
from scipy.stats import laplace
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB

import pyml
from pyml.datasets.points import select_subset
from pyml.editing import Edits, load_edited_runner
from pyml.execution.serialization import to_jsonable
from pyml.labs.naive_bayes.densities import compute_correlations
from pyml.registry import find_lab
from pyml.runner import Runner
from support.algorithms import apply_suggestion, read_algorithm
from support.scenes import check_scene, find_in_scene, find_nodes, find_text_arguments

LAB = find_lab("naive-bayes")


def get_text_keys(scene):
    return {text["key"] for text in find_nodes(scene, {"Text"})}


@pytest.mark.parametrize("shape", LAB.get_param("shape").options)
def test_posteriors_and_scores_match_scikit_learn(shape):
    run = pyml.run(LAB.id, shape=shape, classes=4, query=[1, -2])
    reference = GaussianNB(var_smoothing=0).fit(*select_subset(run["points"], held_out=False))
    products = np.exp(reference.predict_joint_log_proba([[1, -2]])[0])
    classes = run.result["classes"]
    assert [terms["product"] for terms in classes] == pytest.approx(products, rel=1e-6, abs=0)
    assert [terms["probability"] for terms in classes] == pytest.approx(products / products.sum())
    score = reference.score(*select_subset(run["points"], held_out=True))
    assert run.result["scores"]["validation"] == pytest.approx(score)


def test_cross_preset_fails_due_to_independence_assumption():
    run = pyml.run(LAB.id, **LAB.presets["cross"])
    qda = QuadraticDiscriminantAnalysis().fit(*select_subset(run["points"], held_out=False))
    assert qda.score(*select_subset(run["points"], held_out=True)) > 0.9
    assert run.result["scores"]["validation"] < 0.6
    X, y = select_subset(run["points"], held_out=False)
    assert compute_correlations(run["points"])[1] == pytest.approx(np.corrcoef(X[y == 1].T)[0, 1])
    assert "ovals.tilted" in get_text_keys(check_scene(LAB, LAB.presets["cross"]))
    assert "ovals.tilted" not in get_text_keys(check_scene(LAB, {}))


def test_circles_preset_has_high_validation_accuracy():
    assert pyml.run(LAB.id, **LAB.presets["circles"]).result["scores"]["validation"] > 0.95


def test_underflowing_products_show_note():
    values = {"points": [[-5, -5, 0], [-4, -5, 2]], "query": [5, 5], "true_shapes": True}
    assert "working.tiny" in get_text_keys(check_scene(LAB, values))
    assert pyml.run(LAB.id, **values).result["prediction"] == 2


def test_predict_only_model_has_decision_regions():
    edit = """
class Halves:
    def predict(self, X):
        return (X[:, 0] > 0).astype(int)
def train():
    return Halves()
"""
    source = (LAB.directory / "experiment.py").read_text(encoding="utf-8")
    scene = to_jsonable(LAB.view(Runner(LAB, source + edit).run({})))
    assert len(list(find_nodes(scene, {"Raster"}))) == 2
    assert "working.other_model" in get_text_keys(scene)


@pytest.mark.parametrize("query", [[5, -5], [-5, 5], [1.2, 1]])
def test_displayed_digits_reproduce_posterior(query):
    def parse_number(words):
        number, exponent = words if isinstance(words, list) else (words, "")
        return float(format(number["value"], number["format"]) + exponent.replace("−", "-"))

    (line,) = find_text_arguments(pyml.run("naive-bayes", query=query), "working.share")
    assert parse_number(line["product"]) / parse_number(line["total"]) == pytest.approx(
        line["share"], abs=0.001
    )


def run_edited(source, **values):
    return load_edited_runner(LAB.id, Edits(algorithm=source)).run(values)


def test_curves_and_posterior_follow_edited_density():
    run = run_edited(apply_suggestion(LAB))
    model = run.model
    products = model.priors_ * laplace.pdf(run["query"], model.means_, model.spreads_).prod(axis=1)
    (line,) = find_text_arguments(run, "working.share")
    assert line["product"]["value"] == pytest.approx(products.max())
    assert line["share"] == pytest.approx(products.max() / products.sum())
    for mark_type in ("Line", "Contours"):
        assert list(find_in_scene(run, mark_type)) != list(
            find_in_scene(pyml.run(LAB.id), mark_type)
        )


def test_edited_combination_hides_product_formula():
    run = run_edited(read_algorithm(LAB).replace(".sum(axis=2)", ".min(axis=2)"))
    assert find_text_arguments(run, "working.edited")
    assert not find_text_arguments(run, "working.share")
