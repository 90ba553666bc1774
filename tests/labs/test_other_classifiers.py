"""Learners can replace the classifier at the line that a comment in `experiment.py` marks."""

import ast
import re

import numpy as np
import pytest

from pyml.bridge.encoding import encode_response
from pyml.bridge.responses import build_response
from pyml.execution.serialization import to_jsonable
from pyml.registry import find_lab
from pyml.runner import Runner
from support.scenes import LAB_IDS, check_text, find_nodes

PRELUDE = """
from sklearn.ensemble import BaggingClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.svm import SVC, LinearSVC

class NearestMean:
    def fit(self, X, y):  # Returns None, as learners' code often does.
        self.means = {label: X[y == label].mean(axis=0) for label in set(y)}

    def predict(self, X):
        distances = [((np.asarray(X) - mean) ** 2).sum(axis=1) for mean in self.means.values()]
        return np.array(list(self.means))[np.argmin(distances, axis=0)]
"""
CLASSIFIERS = [
    "GaussianNB()",
    "KNeighborsClassifier(3)",
    "LinearSVC()",
    "make_pipeline(StandardScaler(), PolynomialFeatures(), SVC())",
    "BaggingClassifier(GaussianNB(), 3, random_state=0)",
    "NearestMean()",
]
# The values for which the scene displays the replaced classifier.
DISPLAY_VALUES = {
    "split": {"mode": "test", "open_test": True},
    "features": {"mode": "nearest"},
    "knn": {},
    "knn-3d": {},
    "naive-bayes": {},
    "linear-regression": {"mode": "classification"},
    "logistic-regression": {"mode": "logistic"},
    "tree": {},
    "forest": {},
    "svm": {},
    "network": {},
}
FAST_VALUES = {"repeats": 2}


def make_runner_with_classifier(lab, classifier):
    source = (lab.directory / "experiment.py").read_text(encoding="utf-8")
    (line,) = (
        line_number
        for line_number, text in enumerate(source.splitlines(), 1)
        if "# Try any other" in text
    )
    tree = ast.parse(source)
    statement = next(
        node for node in ast.walk(tree) if isinstance(node, ast.stmt) and node.lineno == line + 1
    )
    statement.value = ast.parse(classifier, mode="eval").body
    return Runner(lab, PRELUDE + ast.unparse(tree))


@pytest.mark.filterwarnings("ignore:divide by zero")  # Bagging draws samples that lack a class.
@pytest.mark.parametrize(
    ("lab_id", "classifier"),
    [
        (lab_id, classifier)
        for lab_id in DISPLAY_VALUES
        for classifier in CLASSIFIERS
        if lab_id in LAB_IDS
    ],
)
def test_replaced_classifier_is_drawn_and_scored_on_every_tab(lab_id, classifier):
    lab = find_lab(lab_id)
    runner = make_runner_with_classifier(lab, classifier)
    values = {
        param.name: FAST_VALUES[param.name] for param in lab.params if param.name in FAST_VALUES
    }
    tabs = [{lab.tabs: tab} for tab in lab.get_param(lab.tabs).options] if lab.tabs else []
    setups = [getattr(task, "setup", {}) for task in lab.tasks]
    for overrides in [*tabs, *setups, DISPLAY_VALUES[lab_id]]:
        run = runner.run(values | overrides, is_interactive=True, lazy=True)
        response = build_response(run)
        assert encode_response(response)
        for text in find_nodes(to_jsonable(response["scene"]), {"Text"}):
            check_text(lab, text["key"], text.get("args", ()))

    scene = to_jsonable(response["scene"])
    areas = [
        *find_nodes(scene, {"Raster"}),
        *(line for line in find_nodes(scene, {"Line"}) if "fill" in line),
    ]
    assert {"blue", "red"} <= {area.get("tone") for area in areas}
    assert any(find_nodes(scene["side"], {"Figure", "Button"}))
    if "points" in run.values:
        check_score(runner.experiment, classifier, run)


def check_score(experiment, classifier, run):
    training, validation = (
        run["points"][run["points"][:, 3] == is_held_out] for is_held_out in (0, 1)
    )
    reference = eval(classifier, vars(experiment))
    reference.fit(training[:, :2], training[:, 2].astype(int))
    expected = np.mean(reference.predict(validation[:, :2]) == validation[:, 2])
    assert run.result["scores"]["validation"] == pytest.approx(expected)


@pytest.mark.parametrize("language", ["en", "de"])
def test_knn_lesson_replacement_runs(language):
    lab = find_lab("knn")
    statement, _, line = re.findall(r"`([^`]*)`", lab.read_texts(language)["lesson"])
    source = (lab.directory / "experiment.py").read_text(encoding="utf-8")
    source = source.replace("model = NearestNeighbours(k, metric, weighted)", line)
    run = Runner(lab, f"{statement}\n{source}").run({})
    assert run.result["scores"]["training"] == 1
    assert "no_curve" in {text["key"] for text in find_nodes(to_jsonable(lab.view(run)), {"Text"})}
