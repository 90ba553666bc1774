"""Encodes callers' class labels (integers or strings) as the indices that experiments use."""

from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np

from pyml.errors import InputError
from pyml.params import Points

LABEL_KEYS = ("prediction", "class")  # The entries of a result that hold a class.
MAX_LISTED_LABEL_COUNT = 6


def encode_points(param: Points, value: Any) -> tuple[Any, list[Any] | None]:
    """Return rows of x, y, class index and held out, and the label of each class index.

    `value` is a list, array or DataFrame with two to four columns. With two, the labels are None.
    Any other value is returned unchanged, for `param.clean` to reject.
    """
    param.check_length(value, 0, param.limit)
    try:
        table = np.array(value, dtype=object)
    except ValueError:
        return value, []
    if table.ndim != 2 or not 2 <= table.shape[1] <= 4:
        return (table if table.ndim == 2 else value), []
    rows = np.zeros((len(table), 4), dtype=object)
    rows[:, : table.shape[1]] = table
    if isinstance(value, np.ndarray) and value.dtype.kind == "U":  # Stacked with string labels.
        rows[:, [0, 1, 3]] = np.vectorize(_parse_number, otypes=[object])(rows[:, [0, 1, 3]])
    if table.shape[1] == 2:
        return rows.tolist(), None

    labels = find_labels(param.name, rows[:, 2])
    index_count = param.class_limit or Points.class_limit
    if set(labels) <= set(range(index_count)):
        labels = list(range(index_count))
    elif not param.class_limit and len(labels) > index_count:  # The lab does not use them.
        rows[:, 2], labels = 0, [0]
    indices = {label: index for index, label in enumerate(labels)}
    rows[:, 2] = [indices[label] for label in rows[:, 2]]
    return rows.tolist(), labels


def check_class_count(param: Points, labels: Sequence[Any] | None) -> bool:
    """Raise if `labels` is None or too long. Return whether the labels differ from the indices."""
    if labels is None:
        raise InputError("no_classes", name=param.name)
    _check_label_count(param.name, labels, param.class_limit)
    return list(labels) != list(range(len(labels)))


def encode_binary_labels(name: str, value: Any, positive_word: str | None = None) -> Any:
    """Return 1 for each entry with the greater of two labels, as in scikit-learn, and else 0.

    With `positive_word`, one of two string labels must be that word, and is the positive one.
    A value that needs no encoding, or is no flat list, is returned for its `Param` to check.
    """
    try:
        array = np.asarray(value)
    except ValueError:
        return value
    if array.ndim != 1 or (array.dtype.kind in "biuf" and np.isin(array, (0, 1)).all()):
        return value
    labels = find_labels(name, np.array(value, dtype=object))
    _check_label_count(name, labels, 2)
    positive = labels[-1:] if len(labels) == 2 else []
    if positive_word and any(isinstance(label, str) for label in labels):
        positive = [label for label in labels if str(label).casefold() == positive_word]
    if len(positive) != 1:
        raise InputError("no_positive_class", name=name, got=_format_labels(labels))
    return [int(label == positive[0]) for label in value]


def decode_labels(result: Any, labels: Sequence[Any]) -> Any:
    """Return `result` with the caller's label in place of each class index."""
    if isinstance(result, list):
        return [decode_labels(entry, labels) for entry in result]
    if not isinstance(result, dict):
        return result
    return {
        key: labels[entry]
        if key in LABEL_KEYS and isinstance(entry, int)
        else decode_labels(entry, labels)
        for key, entry in result.items()
    }


def find_labels(name: str, column: Any) -> list[Any]:
    """Return the distinct labels, sorted. Each must be a string or an integer."""
    labels = set()
    for entry in column:
        label = entry.item() if isinstance(entry, np.generic) else entry
        if not (isinstance(label, str) or (isinstance(label, Real) and label % 1 == 0)):
            raise InputError("not_a_label", name=name, got=repr(label)[:40])
        labels.add(int(label) if isinstance(label, float) else label)
    return sorted(labels, key=lambda label: (isinstance(label, str), label))


def _check_label_count(name: str, labels: Sequence[Any], limit: int) -> None:
    if len(labels) > limit:
        details = {"limit": limit, "count": len(labels), "got": _format_labels(labels)}
        raise InputError("too_many_classes", name=name, **details)


def _format_labels(labels: Sequence[Any]) -> str:
    formatted = [repr(label)[:40] for label in labels[:MAX_LISTED_LABEL_COUNT]]
    return ", ".join(formatted + ["…"] * (len(labels) > MAX_LISTED_LABEL_COUNT))


def _parse_number(cell: Any) -> Any:
    try:
        return float(cell)
    except ValueError:
        return cell
