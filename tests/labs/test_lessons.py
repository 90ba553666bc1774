"""The texts of lessons and tasks match the labs' behaviour."""

import json
import re

import pytest

from pyml import texts
from pyml.bridge.encoding import encode_response
from pyml.bridge.responses import build_response
from pyml.editing import Edits, load_edited_runner
from pyml.lab import Prediction
from pyml.registry import find_lab
from pyml.runner import Runner
from support.algorithms import read_algorithm
from support.scenes import LAB_IDS, TRAINED_LABS, get_page_response

# A prediction's answer is computed, but its explanation is written for one answer only.
EXPECTED_ANSWERS = {
    "split": "line",
    "features": "other",
    "knn": "perfect",
    "knn-3d": "half",
    "rock-paper-scissors": "pixels",
    "naive-bayes": "half",
    "spam": "zero",
    "linear-regression": "diverges",
    "logistic-regression": "never",
    "tree": "worse",
    "forest": "third",
    "svm": "most",
    "network": "straight",
    "digits": "tenth",
    "roc": "negative",
    "screening": "few",
    "cross-validation": "none",
    "polynomial": "bias",
    "tree-depth": "better",
    "iris": "tree",
    "six-methods": "few",
    "k-means": "halves",
    "q-learning": "goal",
    "masked-word": "worse",
    "own-data": "mass",
    "python": "scaled",
}
REPLACEMENT = re.compile(r"^(?:Replace|Ersetze) `(.*?)` (?:with|durch) `(.*?)`", re.MULTILINE)


def find_replacements(lab_id, language):
    return REPLACEMENT.findall(find_lab(lab_id).read_texts(language)["lesson"])


@pytest.mark.parametrize(
    "lab_id", [lab for lab in TRAINED_LABS if lab.values[0] in EXPECTED_ANSWERS]
)
def test_prediction_answer_matches_its_explanation(lab_id):
    lab = find_lab(lab_id)
    (task,) = (task for task in lab.tasks if isinstance(task, Prediction))
    response = get_page_response(lab, json.loads(json.dumps(task.setup)))
    assert response["tasks"][task.id] == EXPECTED_ANSWERS[lab_id]


@pytest.mark.parametrize(
    "lab_id", [lab_id for lab_id in LAB_IDS if find_replacements(lab_id, "en")]
)
def test_suggested_code_replacement_runs(lab_id):
    lab = find_lab(lab_id)
    ((old, new),) = find_replacements(lab_id, "en")
    assert find_replacements(lab_id, "de") == [(old, new)]
    source = read_algorithm(lab)
    if old in source:
        runner = load_edited_runner(lab_id, Edits(algorithm=source.replace(old, new)))
    else:
        source = (lab.directory / "experiment.py").read_text(encoding="utf-8")
        runner = Runner(lab, source.replace(old, new))
    assert source.count(old) == 1
    run = runner.run({}, seconds=0.2, lazy=True)
    assert encode_response(build_response(run))


@pytest.mark.parametrize("lab_id", LAB_IDS)
def test_both_lessons_link_the_same_terms(lab_id):
    english, german = (
        set(re.findall(r"\]\(([^)]*)\)", find_lab(lab_id).read_texts(language)["lesson"]))
        for language in texts.LANGUAGES
    )
    assert english == german
