from functools import partial
from itertools import zip_longest
from typing import Any

from pyml.algorithms.word_bayes import split_words
from pyml.datasets.messages import EXAMPLE_QUERIES, NOT_SPAM, SPAM
from pyml.errors import InputError
from pyml.lab import Algorithm, Derived, Lab, Prediction, Run, Task, Values
from pyml.labs.spam.actions import MAX_MESSAGE_COUNT, add_message, remove_message, toggle_label
from pyml.labs.spam.formatting import MAX_SMOOTHING
from pyml.labs.spam.view import SPAM_WORDS, make_scene
from pyml.params import Choice, Integer, Language, Number, Numbers, Writing, Writings
from pyml.params.class_labels import encode_binary_labels

MAX_LENGTH = 1000
PRESETS = {trial: {"trial": trial, "message": None} for trial in EXAMPLE_QUERIES["en"]}


def _get_examples(language: str) -> Values:
    """Return the example messages, interleaved so that each page has both classes."""
    pairs = zip_longest(NOT_SPAM[language], SPAM[language])
    labelled = [(text, label) for pair in pairs for label, text in enumerate(pair) if text]
    return {"messages": [text for text, _ in labelled], "labels": [label for _, label in labelled]}


def _get_trial_message(language: str, trial: str) -> Values:
    return {"message": EXAMPLE_QUERIES[language][trial]}


def _is_filter_evaded(run: Run) -> bool:
    spam_words = set(split_words(" ".join(SPAM_WORDS[run["language"]])))
    has_spam_words = spam_words <= set(split_words(run["message"]))
    return has_spam_words and run["smoothing"] > 0 and run.output["is_spam"] is False


def _is_false_positive_fixed(run: Run) -> bool:
    if run.model is None or run["smoothing"] == 0:
        return False
    examples, trials = _get_examples(run["language"]), EXAMPLE_QUERIES[run["language"]]
    is_edited = any(list(run[name]) != examples[name] for name in examples)
    return is_edited and not run.model.predict([trials["false_alarm"]])[0]


def _classify_probability(run: Run) -> str:
    probability = run.output["spam_probability"]
    return "high" if probability > 0.8 else "lower" if probability > 0 else "zero"


def _encode_labels(values: Values) -> dict[str, Any]:
    labels, messages = values.get("labels"), values.get("messages")
    if labels is None and messages is None:
        return dict(values)
    if labels is None or messages is None:  # The missing one would default to the examples.
        name, other = ("messages", "labels") if labels is None else ("labels", "messages")
        raise InputError("needs_other", name=name, other=other)
    return {**values, "labels": encode_binary_labels("labels", labels, positive_word="spam")}


LAB = Lab(
    id="spam",
    chapter="models",
    position=5,
    params=[
        Choice("mode", "filter", options=["filter", "counts", "training"], passing=True),
        Language("language", "en"),
        Choice("trial", "prize", options=list(PRESETS)),
        Writing("message", limit=MAX_LENGTH, lines=2, private=True),
        Writings("messages", limit=MAX_MESSAGE_COUNT, length=MAX_LENGTH, private=True),
        Numbers(
            "labels",
            limit=MAX_MESSAGE_COUNT,
            low=0,
            high=1,
            whole=True,
            as_many_as="messages",
            private=True,
        ),
        Number("smoothing", 1, low=0, high=MAX_SMOOTHING, step=0.1, format=".1f"),
        # Lowercasing can lengthen a string.
        Writing("word", "", limit=2 * MAX_LENGTH, private=True, passing=True),
        Choice("order", "common", options=["common", "spam", "not_spam", "message"], passing=True),
        Integer("word_page", 0, low=0, high=MAX_MESSAGE_COUNT * MAX_LENGTH, passing=True),
        Integer("message_page", 0, low=0, high=MAX_MESSAGE_COUNT, passing=True),
        Integer("chosen", 0, low=0, high=MAX_MESSAGE_COUNT - 1, passing=True),
    ],
    tabs="mode",
    presets=PRESETS,
    derived=[
        Derived(["messages", "labels"], _get_examples),
        Derived(["message"], _get_trial_message),
    ],
    actions={
        "add_spam": partial(add_message, label=1),
        "add_not_spam": partial(add_message, label=0),
        "relabel": toggle_label,
        "remove": remove_message,
    },
    view=make_scene,
    algorithm=Algorithm(
        "pyml.algorithms.word_bayes", suggestion="return np.sqrt(counts) + smoothing"
    ),
    prepare_call=_encode_labels,
    results=["is_spam", "spam_probability", "validation", "words", "likelihoods"],
    tasks=[
        Task(
            "smuggle", _is_filter_evaded, solution={"message": "free prize after school tomorrow"}
        ),
        Prediction(
            "zero",
            options=["high", "lower", "zero"],
            setup={
                "mode": "filter",
                **PRESETS["zero"],
                "smoothing": 0,
                "messages": None,
                "labels": None,
            },
            answer=_classify_probability,
        ),
        Task(
            "teach",
            _is_false_positive_fixed,
            solution={
                "messages": [EXAMPLE_QUERIES["en"]["false_alarm"], "Click here"],
                "labels": [0, 1],
            },
        ),
    ],
)
