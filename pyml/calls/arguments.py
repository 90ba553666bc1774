"""Converts the arguments of a call from Python or the command line to a lab's values.

The page opens on an early step or on sliders, and keeps the values of hidden tabs. A call instead
gets the trained model, and a value that would have no effect is rejected.
"""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pyml.errors import InputError
from pyml.execution.cache import is_equal
from pyml.execution.stages import get_parameter_names
from pyml.lab import Lab, Values
from pyml.params import Points, Steps
from pyml.params.class_labels import check_class_count, encode_points
from pyml.runner import get_runner


@dataclass(frozen=True)
class Call:
    values: dict[str, Any]
    class_labels: Sequence[Any] | None  # The caller's labels by class index, if they differ.


def resolve_call(lab: Lab, arguments: Values) -> Call:
    """Return the values for `arguments`. Raises an `InputError` for any that cannot be used."""
    values = dict(arguments)
    labels_by_name = {}
    for name, value in arguments.items():
        if isinstance(param := lab.get_param(name), Points) and value is not None:
            values[name], labels_by_name[name] = encode_points(param, value)
    values = lab.prepare_call(values)

    class_labels = None
    for param in lab.params:
        if isinstance(param, Points) and param.class_limit and param.name in labels_by_name:
            labels = labels_by_name[param.name]
            if param.name in values and check_class_count(param, labels):
                class_labels = labels
    given = {name: value for name, value in values.items() if value is not None}
    _reject_generator_settings(lab, given)
    end_of_training = {param.name: None for param in lab.params if isinstance(param, Steps)}
    choices = _infer_choices(lab, given)
    return Call(end_of_training | values | choices, class_labels)


def _infer_choices(lab: Lab, given: Values) -> dict[str, Any]:
    """Return an option for each choice in `lab.requirements`, so that all of `given` apply."""
    choices = dict(lab.call_defaults)
    allowed: dict[str, list[Any]] = {}
    for name, value in given.items():
        for choice, options in lab.requirements.get(name, {}).items():
            if choice in given:
                allowed[choice] = [lab.get_param(choice).clean(given[choice])]
            remaining = [option for option in allowed.get(choice, options) if option in options]
            if remaining:
                allowed[choice] = remaining
            elif not _is_default(lab, name, value):
                details = {"option": allowed[choice][0], "known": ", ".join(map(str, options))}
                error = InputError("no_effect", name=name, choice=choice, **details)
                if choice == "mode":
                    raise error
                # scikit-learn accepts the settings of another kernel, and loops rely on that.
                warnings.warn(str(error), skip_file_prefixes=(str(Path(__file__).parents[1]),))
    for choice, options in allowed.items():
        preferred = choices.get(choice, lab.get_param(choice).default)
        choices[choice] = preferred if preferred in options else options[0]
    return {choice: option for choice, option in choices.items() if choice not in given}


def _reject_generator_settings(lab: Lab, given: Values) -> None:
    """Reject a generator setting, such as `shape`, if the caller also passes points."""
    groups = [group for group in lab.derived if isinstance(lab.get_param(group.names[0]), Points)]
    if not (point_names := [group.names[0] for group in groups if group.names[0] in given]):
        return
    runner = get_runner(lab.id)
    functions = [*runner.stages.values(), runner.experiment.use]
    used = {name for function in functions for name in get_parameter_names(function)}
    for name in (source for group in groups for source in group.sources):
        if name in given and name not in used and not _is_default(lab, name, given[name]):
            raise InputError("only_generates", name=name, other=point_names[0])


def _is_default(lab: Lab, name: str, value: Any) -> bool:
    param = lab.get_param(name)
    return param.default is not None and is_equal(param.clean(value), param.clean(param.default))
