"""Decides which functions of an experiment are training stages, for the runner and for exports."""

import inspect
from annotationlib import Format
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any


@lru_cache(maxsize=64)
def get_parameter_names(function: Callable[..., Any]) -> tuple[str, ...]:
    # FORWARDREF, because an annotation may name a class that only the type checker imports.
    return tuple(inspect.signature(function, annotation_format=Format.FORWARDREF).parameters)


def find_stages(
    signatures: Mapping[str, Sequence[str]],
    original_names: Collection[str],
    value_names: Collection[str],
) -> dict[str, str]:
    """Return the stages' function names by the name of their result, in the file's order.

    `signatures` has the parameter names of each function of the experiment, and `original_names`
    the functions of the unedited one. `train` gives `model`, and `train_<name>` gives `<name>`.
    A function that a learner has added is a stage only if `use` or a later stage takes its result.
    """
    requested_names = set(signatures.get("use", ()))
    stages = {}
    for function_name in reversed(list(signatures)):
        result_name = "model" if function_name == "train" else function_name.removeprefix("train_")
        if result_name == function_name or function_name == "train_model":
            continue
        is_requested = result_name in requested_names and result_name not in value_names
        if function_name in original_names or is_requested:
            stages[result_name] = function_name
            requested_names.update(signatures[function_name])
    return dict(reversed(stages.items()))
