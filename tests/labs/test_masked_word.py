import textwrap
from collections import Counter

import numpy as np
import pytest

import pyml
from pyml.algorithms.words import words_of
from pyml.datasets.moon_story import load_moon_story
from pyml.editing import Edits, load_edited_runner
from pyml.labs.masked_word.game import ROUND_COUNT, make_rounds
from pyml.labs.masked_word.spelling import find_sentence
from pyml.labs.masked_word.view import MAX_TEXT_LENGTH
from pyml.registry import find_lab
from pyml.runner import Runner
from support.algorithms import apply_suggestion, read_algorithm
from support.scenes import (
    check_scene,
    find_in_scene,
    find_nodes,
    find_text_arguments,
    get_page_response,
)

LAB = find_lab("masked-word")
TABS = LAB.get_param("mode").options


def compute_result(**values):
    return pyml.run("masked-word", **values).result


def make_random_text(word_count, vocabulary_size):
    word_ids = np.random.default_rng(0).integers(vocabulary_size, size=word_count)
    return " ".join(f"w{word_id}" for word_id in word_ids)


@pytest.mark.parametrize("language", ["en", "de"])
def test_model_outperforms_most_frequent_word_baseline(language):
    run = pyml.run("masked-word", language=language)
    training, validation = run.models["pairs"].values()
    assert Counter(training.words + validation.words) == Counter(
        words_of(load_moon_story(language))
    )
    ((most_frequent, _),) = Counter(training.words).most_common(1)
    scores = run.result["scores"]
    assert scores["baseline"] == validation.words.count(most_frequent) / len(validation.words)
    assert scores["baseline"] < 0.2 and 0.7 < scores["validation"] < scores["training"]


@pytest.mark.parametrize("language", ["en", "de"])
def test_prediction_task_answer_matches_its_text(language):
    response = get_page_response(LAB, {**LAB.tasks[1].setup, "language": language})
    assert response["tasks"]["honest"] == "worse"
    assert response["scene"]["facts"]["training"] > 0.9


@pytest.mark.parametrize("language", ["en", "de"])
def test_game_sentences_are_unique(language):
    for seed in range(20):
        run = pyml.run("masked-word", language=language, seed=seed)
        pairs = run.models["pairs"]["validation"]
        spans = [find_sentence(pairs.gaps, round_.word_index) for round_ in make_rounds(run)]
        assert len({tuple(pairs.words[span.start : span.stop]) for span in spans}) == ROUND_COUNT


def test_untrained_model_shows_no_prediction_or_score():
    response = get_page_response(LAB, {"mode": "game", "read": 0, "picks": [0]})
    keys = {text["key"] for text in find_nodes(response, {"Text"})}
    assert {"check.unread", "scores.unknown"} <= keys and "game.model_wrong" not in keys


def test_duplicate_sentences_do_not_leak_into_validation():
    sentences = textwrap.wrap(make_random_text(1500, vocabulary_size=50), 40)
    scores = compute_result(text=". ".join(sentences[:-1] * 3))["scores"]
    assert scores["training"] > 0.6 and scores["validation"] < 0.06


@pytest.mark.parametrize("tenths", [0, 3, 7, 10])
def test_learning_curve_matches_score_at_same_training_fraction(tenths):
    run = pyml.run("masked-word", read=tenths / 10)
    assert run.models["curve"][tenths] == run.result["scores"]["validation"]


def test_pdf_text_artefacts_do_not_change_result():
    lines = "\r\n".join(textwrap.wrap(load_moon_story("de"), 60))
    pasted = lines.replace("Roboter", "Ro\xadbo-\r\nter").replace("fl", "ﬂ")
    assert compute_result(text=pasted.replace("? ", "?“ „")) == compute_result(language="de")


def test_validation_accuracy_without_punctuation():
    assert (
        compute_result(text=" ".join(words_of(load_moon_story("en"))))["scores"]["validation"]
        > 0.55
    )


@pytest.mark.parametrize(
    "text",
    [
        make_random_text(14_000, 900)[:MAX_TEXT_LENGTH],
        "la " * 500,
        "Aa. Bb. Cc. Dd. Ee.",
        "." * MAX_TEXT_LENGTH,
    ],
    ids=["longest", "one word", "shortest", "no words"],
)
def test_edge_case_texts_give_valid_scenes(text):
    for tab in TABS:
        check_scene(LAB, {"mode": tab, "text": text, "place": 300, "picks": [3] * 10, "round": 9})


def test_game_options_include_answer_which_is_masked_until_picked():
    run = pyml.run("masked-word", mode="game")
    rounds = make_rounds(run)
    assert len({round_.word_index for round_ in rounds}) == ROUND_COUNT
    assert all({round_.word, round_.prediction} <= set(round_.options) for round_ in rounds)
    for picks, is_revealed in [([], False), ([0], True)]:
        scene = get_page_response(LAB, {"mode": "game", "picks": picks})["scene"]
        (sentence,) = find_nodes(scene, {"Chips"})
        assert (rounds[0].word in str(sentence)) == is_revealed
        assert bool(list(find_nodes(scene, {"Table"}))) == is_revealed


def test_predict_only_model_supports_every_tab():
    edit = """
class Moon:
    def predict(self, gaps):
        return ["moon"] * len(gaps)
def train():
    return Moon()
"""
    runner = Runner(LAB, (LAB.directory / "experiment.py").read_text(encoding="utf-8") + edit)
    for tab in TABS:
        assert 0 < LAB.view(runner.run({"mode": tab, "picks": [0]})).facts["validation"] < 0.1


def run_edited(source, **values):
    return load_edited_runner(LAB.id, Edits(algorithm=source)).run(values)


def test_ribbons_follow_edited_counting():
    def get_counts(run):
        (plot,) = find_in_scene(run, "Plot")
        return {number["value"] for number in find_nodes(plot, {"Num"})}

    assert max(get_counts(pyml.run(LAB.id))) > 1
    assert get_counts(run_edited(apply_suggestion(LAB))) == {1}


def test_context_table_follows_edited_trust():
    source = read_algorithm(LAB).replace("self.totals[context] + 1", "self.totals[context] + 5")
    run = run_edited(source, mode="check")
    rows = find_text_arguments(run, "clues.edited")
    assert rows and not find_text_arguments(run, "clues.sum")
    assert all(row["trust"] == row["times"] / (row["total"] + 5) for row in rows)
