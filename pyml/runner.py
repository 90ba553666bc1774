"""Runs a lab's experiment, and reruns only what a change of values requires.

An experiment has training stages (`train`, `train_<name>`) and one `use`. Their arguments are
filled by name: with the lab's values, with `model` (from `train`) and with `<name>`.
"""

import importlib.util
import math
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from functools import cache, partial
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import CodeType, ModuleType
from typing import Any, cast

from pyml.execution.cache import CallCache, cache_per_picture
from pyml.execution.stages import find_stages, get_parameter_names
from pyml.execution.training import Training
from pyml.lab import Derived, Lab, Run, Values
from pyml.params import Steps
from pyml.registry import find_lab

FIRST_SLICE_REDUCTION_SECONDS = 0.025  # The first response to an input should be quick.
EXPERIMENT_FILE_NAME = "experiment.py"  # The name of a learner's source in tracebacks.


class Runner:
    def __init__(self, lab: Lab, source: str | None = None) -> None:
        """`source` replaces the text of the lab's `experiment.py`."""
        self.lab = lab
        self.experiment = _load_experiment(lab, source)
        self.stages = _get_stage_functions(lab, self.experiment)
        self._training_context = lab.training_context if source is None else nullcontext
        self._cache = CallCache()
        self._steps = {param.of: param for param in lab.params if isinstance(param, Steps)}

    def run(
        self,
        given: Values,
        seconds: float = math.inf,
        is_interactive: bool = False,
        lazy: bool = False,
    ) -> Run:
        """Train for at most about `seconds`. A later call resumes the training.

        With `lazy`, stages that the chosen tab does not show stay at step 0.
        """
        values = completed(self.lab, given, self._cache)
        tab = values.get(self.lab.tabs or "")
        models: dict[str, Any] = {}
        history, last_steps, step_counts, finished = {}, {}, [], True
        deadline = time.perf_counter() + seconds
        for model_name, function in self.stages.items():
            steps = self._steps.get(function.__name__)
            step = values[steps.name] if steps else None
            target_step = None if steps and steps.ahead else step
            if lazy and tab not in self.lab.only_on.get(model_name, [tab]):
                target_step = 0
            training = self._train(function, values | models, bool(steps), target_step, deadline)
            states = training.get_states(step)
            models[model_name] = states[-1]
            self._check_model(model_name, states[-1], given)
            step_counts.append(training.step_count)
            finished = finished and training.has_reached(target_step)
            if steps:
                history[steps.name] = states
                if training.finished:
                    last_steps[steps.name] = training.step_count

        output = self._use(values | models, step_counts)
        return Run(
            self.lab, given, values, models, history, last_steps, output, finished,
            self.experiment, self._cache, is_interactive,
        )  # fmt: skip

    def _check_model(self, name: str, model: Any, given: Values) -> None:
        """Called with each stage's result before a later stage gets it. Subclasses may raise."""

    def _use(self, inputs: Values, step_counts: list[int]) -> Any:
        function = self.experiment.use
        arguments = _select_arguments(function, inputs)
        # `step_counts` is part of the key, because a stage may yield the same object, mutated.
        key = (arguments, step_counts)
        return self._cache.get_or_compute(function, key, partial(function, **arguments))

    def _train(
        self,
        function: Callable[..., Any],
        inputs: Values,
        keeps_history: bool,
        target_step: int | None,
        deadline: float,
    ) -> Training:
        arguments = _select_arguments(function, inputs)
        training: Training = self._cache.get_or_compute(
            function, arguments, lambda: Training(function(**arguments), keeps_history)
        )
        if training.step_count == 0 and target_step is None:
            deadline -= FIRST_SLICE_REDUCTION_SECONDS
        try:
            with self._training_context():
                training.advance_to(target_step, deadline)
        except BaseException:
            self._cache.invalidate(function)  # A generator that has raised appears finished.
            raise
        return training


@cache
def get_runner(lab_id: str) -> Runner:
    return Runner(find_lab(lab_id))


def completed(lab: Lab, given: Values, cache: CallCache | None = None) -> dict[str, Any]:
    """Return all of the lab's values, validated, with the derived ones filled in."""
    values, cache = lab.clean_values(given), cache or CallCache()
    for derived in lab.derived:
        if missing_names := [name for name in derived.names if values[name] is None]:
            arguments = _select_arguments(derived.make, values)
            compute = partial(_derive_values, lab, derived, arguments)
            derived_values = cache.get_or_compute(derived.make, arguments, compute)
            values.update({name: derived_values[name] for name in missing_names})
    for param in lab.params:
        param.check_against(values)
    return values


def find_lab_stages(lab: Lab, signatures: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """Return `find_stages` for a version of the lab's experiment with these `signatures`."""
    constants = _get_original_code(lab).co_consts
    original_names = {code.co_name for code in constants if isinstance(code, CodeType)}
    return find_stages(signatures, original_names, {param.name for param in lab.params})


def _get_stage_functions(lab: Lab, experiment: ModuleType) -> dict[str, Callable[..., Any]]:
    signatures = {
        name: get_parameter_names(value)
        for name, value in vars(experiment).items()
        if name.startswith(("train", "use"))
        and callable(value)
        and getattr(value, "__module__", None) == experiment.__name__
    }
    stages = find_lab_stages(lab, signatures)
    return {result_name: getattr(experiment, name) for result_name, name in stages.items()}


def _derive_values(lab: Lab, derived: Derived, arguments: Values) -> Values:
    values = derived.make(**arguments)
    return {
        name: None if values[name] is None else lab.get_param(name).clean(values[name])
        for name in derived.names
    }


def _select_arguments(function: Callable[..., Any], inputs: Values) -> dict[str, Any]:
    return {name: inputs[name] for name in get_parameter_names(function)}


def _load_experiment(lab: Lab, source: str | None) -> ModuleType:
    experiment = importlib.util.module_from_spec(_find_experiment(lab))
    code = (
        _get_original_code(lab) if source is None else compile(source, EXPERIMENT_FILE_NAME, "exec")
    )
    exec(code, vars(experiment))
    for name in lab.once_per_picture:
        setattr(experiment, name, cache_per_picture(getattr(experiment, name)))
    return experiment


def _find_experiment(lab: Lab) -> ModuleSpec:
    spec = importlib.util.find_spec(f"{lab.package_name}.experiment")
    assert spec, f"{lab.directory} has no experiment.py"
    return spec


@cache
def _get_original_code(lab: Lab) -> CodeType:
    spec = _find_experiment(lab)
    return cast(CodeType, cast(SourceFileLoader, spec.loader).get_code(spec.name))
