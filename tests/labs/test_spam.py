import math

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

import pyml
from pyml.algorithms.word_bayes import split_words
from pyml.bridge.encoding import encode_response
from pyml.bridge.responses import compute_response
from pyml.datasets.messages import EXAMPLE_QUERIES
from pyml.editing import Edits, load_edited_runner
from pyml.execution.serialization import to_jsonable
from pyml.registry import find_lab
from pyml.runner import Runner
from pyml.texts import LANGUAGES
from support.algorithms import apply_suggestion, read_algorithm
from support.scenes import (
    check_scene,
    find_in_scene,
    find_nodes,
    find_text_arguments,
    get_page_response,
)

pytestmark = pytest.mark.filterwarnings("error", "ignore:::threadpoolctl")

LAB = find_lab("spam")
TABS = LAB.get_param("mode").options
PARAMETRIZE_LANGUAGE = pytest.mark.parametrize("language", LANGUAGES)


def apply_action(action, values):
    return values | compute_response("spam", values, action)["changes"]


@PARAMETRIZE_LANGUAGE
def test_probability_and_validation_match_scikit_learn(language):
    run = pyml.run("spam", language=language, smoothing=0.5)
    messages, labels = run["messages"], run["labels"]
    reference = make_pipeline(CountVectorizer(analyzer=split_words), MultinomialNB(alpha=0.5))
    expected = reference.fit(messages, labels).predict_proba([run["message"]])[0, 1]
    assert run.result["spam_probability"] == pytest.approx(expected)
    folds = PredefinedSplit([sum(map(ord, message)) % 5 for message in messages])
    predictions = cross_val_predict(reference, messages, labels, cv=folds)
    assert run.result["validation"] == np.mean(predictions == labels)


@PARAMETRIZE_LANGUAGE
def test_preset_predictions_match_task_texts(language):
    runs = {trial: pyml.run("spam", language=language, trial=trial) for trial in LAB.presets}
    assert [trial for trial, run in runs.items() if not run.result["is_spam"]] == ["cinema"]
    assert not set(EXAMPLE_QUERIES[language].values()) & set(runs["zero"]["messages"])

    run = pyml.run("spam", language=language, trial="zero", smoothing=0)
    *others, last = filter(None, map(run.model.log_ratios_.get, split_words(run["message"])))
    assert all(0 < log_ratio < math.inf for log_ratio in others) and last == -math.inf
    assert run.result["spam_probability"] == 0


@PARAMETRIZE_LANGUAGE
def test_training_on_false_positive_solves_task(language):
    values = {"language": language, "trial": "false_alarm"}
    assert not get_page_response(LAB, values)["tasks"]["teach"]
    assert not get_page_response(LAB, apply_action("add_spam", values))["tasks"]["teach"]
    assert get_page_response(LAB, apply_action("add_not_spam", values))["tasks"]["teach"]


def test_actions_add_relabel_and_remove_messages():
    values = {"messages": ["a", "b"], "labels": [0, 1], "message": " c ", "chosen": 1}
    for action, messages, labels in [
        ("add_spam", ["c", "a", "b"], [1, 0, 1]),
        ("relabel", ["c", "a", "b"], [1, 1, 1]),
        ("remove", ["c", "b"], [1, 1]),
    ]:
        values = apply_action(action, values)
        assert (values["messages"], values["labels"]) == (messages, labels)
    for action in LAB.actions:
        invalid = values | {"chosen": 5, "message": " "}
        assert apply_action(action, invalid)["labels"] == [1, 1]


@pytest.mark.parametrize("smoothing", [0, 0.1])
@pytest.mark.parametrize("tab", TABS)
def test_long_and_wordless_messages_give_valid_scenes(tab, smoothing):
    run = pyml.run("spam")
    for message in [" ".join(run.model.words_), "free " * 200, "free school", "the " * 250]:
        check_scene(LAB, {"mode": tab, "smoothing": smoothing, "message": message})
    for messages in [["", "?"], ["", "free"]]:
        values = {"messages": messages, "labels": [0, 1], "smoothing": smoothing}
        check_scene(LAB, {"mode": tab, **values})


def test_waterfall_of_long_message_ends_at_its_log_odds():
    values = {"message": " ".join(pyml.run("spam").model.words_[:60] * 2)}
    log_odds = pyml.run("spam", **values).model.compute_log_odds(values["message"])
    (result,) = find_nodes(get_page_response(LAB, values), {"Dots"})
    assert result["x"] == pytest.approx(log_odds / math.log(10))


def test_scene_size_is_bounded_at_max_message_count():
    rng = np.random.default_rng(0)
    messages = [" ".join(f"w{word}" for word in row) for row in rng.integers(5000, size=(2000, 15))]
    values = {"messages": messages, "labels": [0, 1] * 1000, "message": messages[0]}
    for tab in TABS:
        assert len(encode_response(check_scene(LAB, values | {"mode": tab}))[0]) < 25_000
    assert apply_action("add_spam", values)["messages"] == messages


@pytest.mark.parametrize("tab", TABS)
def test_predict_only_model_classifies_messages(tab):
    edit = """
class Rule:
    def predict(self, messages):
        return [int("free" in message.lower()) for message in messages]
def train(messages, labels, smoothing):
    return Rule()
"""
    source = (LAB.directory / "experiment.py").read_text(encoding="utf-8")
    run = Runner(LAB, source + edit).run({"mode": tab})
    assert run.result["is_spam"] and run.result["validation"] > 0.6
    assert list(find_nodes(to_jsonable(LAB.view(run)), {"Figure"}))


def run_edited(source, **values):
    return load_edited_runner(LAB.id, Edits(algorithm=source)).run(values)


def test_word_panel_follows_edited_smoothing():
    run = run_edited(apply_suggestion(LAB), word="free")
    smoothed = np.sqrt(run.model.counts_) + 1
    expected = smoothed[:, run.model.words_.index("free")] / smoothed.sum(axis=1)
    lines = find_text_arguments(run, "word.edited_likelihood")
    assert [line["share"] for line in lines] == pytest.approx(expected[::-1])
    (line,) = find_text_arguments(run, "word.factor")
    assert line["factor"]["value"] == pytest.approx(expected[1] / expected[0])
    assert not find_text_arguments(run, "word.likelihood")


def test_waterfall_ends_at_edited_log_odds():
    run = run_edited(read_algorithm(LAB).replace("return log_odds", "return log_odds - 3"))
    expected = pyml.run("spam").model.compute_log_odds(run["message"]) - 3
    (result,) = find_in_scene(run, "Dots")
    assert result["x"] == pytest.approx(expected / math.log(10))
    (line,) = find_text_arguments(run, "product.edited_odds")
    assert line["odds"]["value"] == pytest.approx(math.exp(expected))
