"""Split a dataset, train on one subset, test on another, and predict for new samples."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from pyml.algorithms.knn import NearestNeighbours
from pyml.algorithms.neuron import LogisticNeuron
from pyml.algorithms.splitting import split_rows
from pyml.arrays import Floats
from pyml.datasets.pets import Pets, make_pets

STEPS = 30
LEARNERS = ["line", "memory"]

PETS = make_pets(seed=15)
CHEAT_PETS = make_pets(seed=16)  # A separate sample, so that the test set of PETS stays unseen.
NEWCOMERS = {"usual": make_pets(seed=3), "different": make_pets(seed=4, population="different")}


def make_model(learner: str) -> Any:
    neuron = LogisticNeuron(np.array([0.6, -0.9]), 0.0)  # Deliberately poor initial weights.
    knn = NearestNeighbours(k=1)  # Predicts the label of the nearest training sample.
    # Try any other classifier here: it needs only `fit` and `predict`.
    return neuron if learner == "line" else knn


def run_gradient_descent(neuron: LogisticNeuron, pets: Pets) -> Iterator[LogisticNeuron]:
    """Yield the model before the first gradient descent step, and after each step."""
    mean = pets.X.mean(axis=0)  # Centring the features speeds up convergence.
    X = pets.X - mean
    for _ in range(STEPS + 1):
        yield LogisticNeuron(neuron.coef_, neuron.intercept_ - neuron.coef_ @ mean)
        neuron = neuron.step(X, pets.y, learning_rate=0.15)


def fit_model(learner: str, pets: Pets) -> Any:
    model = make_model(learner)
    if isinstance(model, LogisticNeuron):
        return list(run_gradient_descent(model, pets))[-1]
    model.fit(pets.X, pets.y)
    return model


def compute_accuracy(model: Any, pets: Pets) -> float | None:
    return float(np.mean(model.predict(pets.X) == pets.y)) if len(pets.y) else None


def split_pets(
    pets: Pets, test: float, validation: float, stratified: bool, seed: int
) -> list[Pets]:
    return [pets.take(rows) for rows in split_rows(pets.y, test, validation, stratified, seed)]


def train_parts(
    test_share: float, validation_share: float, stratified: bool, seed: int
) -> dict[str, Pets]:
    parts = split_pets(PETS, test_share, validation_share, stratified, seed)
    return dict(zip(["training", "validation", "test"], parts, strict=True))


def train(parts: dict[str, Pets], learner: str) -> Any:
    return fit_model(learner, parts["training"])


def train_replay(model: Any, parts: dict[str, Pets], learner: str) -> Iterator[Any]:
    """Repeat the training, and yield the model at each step."""
    pets = parts["training"]
    if isinstance(model, LogisticNeuron):
        yield from run_gradient_descent(make_model(learner), pets)
    elif isinstance(model, NearestNeighbours):  # Each step stores more training samples.
        for step in range(STEPS + 1):
            sample_count = max(math.ceil(len(pets.y) * step / STEPS), 1)
            yield fit_model(learner, pets.take(np.arange(sample_count)))
    else:
        yield model


def train_cheats(test_share: float, stratified: bool, seed: int) -> dict[str, Any]:
    """Return each scenario's training set, models, test set ("exam") and new data ("later")."""
    training, _, test = split_pets(CHEAT_PETS, test_share, 0, stratified, seed)
    duplicated = CHEAT_PETS.take(np.arange(len(CHEAT_PETS.y)).repeat(2))
    leaky_training, _, leaky_test = split_pets(duplicated, test_share, 0, stratified, seed)
    honest = {
        "training": training,
        "models": {learner: fit_model(learner, training) for learner in LEARNERS},
        "exam": test,
        "later": NEWCOMERS["usual"],
    }
    leaky = {
        "training": leaky_training,
        "models": {learner: fit_model(learner, leaky_training) for learner in LEARNERS},
        "exam": leaky_test,
    }
    return {
        "honest": honest,
        "reuse": honest | {"exam": training},
        "duplicates": honest | leaky,
        "elsewhere": honest | {"later": NEWCOMERS["different"]},
    }


def train_cheat_scores(cheats: dict[str, Any]) -> dict[str, Any]:
    subsets = "exam", "later"
    return {
        cheat: {
            learner: {subset: compute_accuracy(model, scenario[subset]) for subset in subsets}
            for learner, model in scenario["models"].items()
        }
        for cheat, scenario in cheats.items()
    }


def train_luck(
    mode: str, test_share: float, stratified: bool, seed: int, open_test: bool, repeats: int
) -> Iterator[list[dict[str, Any]]]:
    """Yield the accuracies on repeated random splits. A sealed test set is excluded."""
    pets = PETS if open_test else split_pets(PETS, test_share, 0, stratified, seed)[0]
    scores: list[dict[str, Any]] = []
    yield scores
    for repeat in range(repeats if mode == "luck" else 0):
        training, _, held_out = split_pets(pets, test_share, 0, stratified, repeat)
        models = {name: fit_model(name, training) for name in LEARNERS}
        scores.append({name: compute_accuracy(model, held_out) for name, model in models.items()})
        yield scores


def use(
    model: Any, parts: dict[str, Pets], cheat_scores: dict[str, Any], query: Floats, open_test: bool
) -> dict[str, Any]:
    subsets = ["training", "validation", "test"] if open_test else ["training", "validation"]
    return {
        "scores": {name: compute_accuracy(model, parts[name]) for name in subsets},
        "prediction": ["cat", "dog"][model.predict(np.array([query]))[0]],
        "cheats": cheat_scores,
    }
