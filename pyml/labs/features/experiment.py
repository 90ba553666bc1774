"""Feature encoding: units, category codes and scaling determine the nearest neighbour."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml.algorithms.coding import Standardiser, numbered, one_hot
from pyml.algorithms.knn import NearestNeighbours, distances_between
from pyml.arrays import Floats, Ints
from pyml.datasets.dragons import FIRE, FIRES, HOME, HOMES, LABELS, NAMES

UNITS = {"m": 1, "cm": 100, "t": 1, "kg": 1000}  # Units per metre, or per tonne.
CODINGS = {"numbered": numbered, "one_hot": one_hot}


@dataclass
class Recipe:
    """The settings that encode dragons as a numeric feature matrix."""

    span_unit: str
    weight_unit: str
    all_features: bool
    fire_coding: str
    home_coding: str

    def numbers(self, sizes: Floats, fire: list[str], home: list[str]) -> Floats:
        columns: list[Floats] = [sizes * [UNITS[self.span_unit], UNITS[self.weight_unit]]]
        if self.all_features:
            columns.append(CODINGS[self.fire_coding](fire, FIRES))
            columns.append(CODINGS[self.home_coding](home, HOMES))
        return np.hstack(columns)


class Model:
    """A 1-nearest-neighbour classifier with optional standardisation."""

    def __init__(self, X: Floats, y: Ints, standardise: bool) -> None:
        self.scaler = Standardiser().fit(X) if standardise else None
        # Try any other classifier here: it needs only `fit` and `predict`.
        self.classifier = NearestNeighbours(k=1)
        self.classifier.fit(self.scale_features(X), y)

    def scale_features(self, X: Floats) -> Floats:
        return self.scaler.transform(X) if self.scaler else X

    def predict(self, X: Floats) -> Ints:
        return self.classifier.predict(self.scale_features(X))


def train_recipe(
    span_unit: str, weight_unit: str, all_features: bool, fire_coding: str, home_coding: str
) -> Recipe:
    return Recipe(span_unit, weight_unit, all_features, fire_coding, home_coding)


def train(recipe: Recipe, sizes: Floats, standardise: bool) -> Model:
    return Model(recipe.numbers(sizes, FIRE, HOME), LABELS, standardise)


def count_right(recipe: Recipe, sizes: Floats, standardise: bool) -> int:
    """Return the number of correct predictions in leave-one-out cross-validation."""
    X, correct_count = recipe.numbers(sizes, FIRE, HOME), 0
    for is_held_out in np.eye(len(X), dtype=bool):
        model = Model(X[~is_held_out], LABELS[~is_held_out], standardise)
        correct_count += int(model.predict(X[is_held_out])[0] == LABELS[is_held_out][0])
    return correct_count


def use(
    model: Any, recipe: Recipe, sizes: Floats, query: Floats, fire: str, home: str
) -> dict[str, Any]:
    X = recipe.numbers(sizes, FIRE, HOME)
    X_query = recipe.numbers(np.array([query]), [fire], [home])
    prediction = ("flies", "walks")[model.predict(X_query)[0]]
    result = {"X": X, "new": X_query[0], "prediction": prediction}
    if isinstance(getattr(model, "classifier", None), NearestNeighbours):
        X, X_query = model.scale_features(X), model.scale_features(X_query)
        (distances,) = distances_between(X_query, X)
        result["terms"] = (X_query - X) ** 2  # A distance is the square root of its row's sum.
        result["distances"] = distances
        result["nearest"] = NAMES[distances.argmin()]
    return result
