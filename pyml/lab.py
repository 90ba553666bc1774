"""The contract of a lab: what it declares (`Lab`), and what its view and tasks get (`Run`)."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from pyml import texts
from pyml.errors import InputError
from pyml.execution.cache import CallCache
from pyml.execution.serialization import to_jsonable
from pyml.execution.stages import get_parameter_names
from pyml.params import Kept, Param
from pyml.scene import Plot, Scene

Values = Mapping[str, Any]

LABS_PACKAGE = "pyml.labs"
CHAPTERS = ("first-steps", "models", "evaluation", "no-labels", "your-turn")
KINDS = ("supervised", "unsupervised", "reinforcement", "self-supervised")
INVITATION_MARK = "# ✎"


def find_directory(package_name: str) -> Path:
    spec = find_spec(package_name)
    assert spec and spec.submodule_search_locations, f"{package_name} does not exist"
    return Path(spec.submodule_search_locations[0])


@dataclass(frozen=True)
class Algorithm:
    """The module that holds a lab's idea, and that the editor opens.

    One of its lines ends with `INVITATION_MARK`. The page shows the lab's text `invitation` there,
    and `suggestion` as an example of a replacement, whose effect is visible with `values`.
    """

    module: str
    suggestion: str
    values: Values = field(default_factory=dict)

    @property
    def file(self) -> str:
        """The module's path inside the package."""
        return f"{self.module.removeprefix('pyml.').replace('.', '/')}.py"

    @property
    def path(self) -> Path:
        package_name, _, name = self.module.rpartition(".")
        return find_directory(package_name) / f"{name}.py"


@dataclass(frozen=True)
class Task:
    """A goal that `solved` checks. `solution` is one set of values that reaches it, for tests."""

    id: str
    solved: Callable[[Run], object]
    solution: Values


@dataclass(frozen=True)
class Prediction:
    """Predict first, then reveal: the page applies `setup`, and the result decides."""

    id: str
    options: Sequence[str]
    setup: Values
    answer: Callable[[Run], str | None]


@dataclass(frozen=True)
class Derived:
    """Computes values that are None from other values, named by the arguments of `make`.

    A value that the user has edited is kept until one of those arguments changes.
    """

    names: Sequence[str]
    make: Callable[..., Values]

    @property
    def sources(self) -> list[str]:
        return list(get_parameter_names(self.make))


@dataclass(frozen=True)
class Download:
    """A file that an action returns. `contents` gets the page's language."""

    name: str
    contents: Callable[[str], bytes]


@dataclass(frozen=True)
class Handover:
    """An action's result that opens another lab, with values that stay out of the URL."""

    lab: str
    values: Values


Effect = Values | Download | Handover


def require(choice: str, options: Sequence[Any], *names: str) -> dict[str, dict[str, Any]]:
    """For `Lab.requirements`: the values `names` count only if `choice` is one of `options`."""
    return {name: {choice: options} for name in names}


@dataclass(frozen=True, eq=False)
class Lab:
    id: str
    chapter: str
    position: int
    params: Sequence[Param]
    view: Callable[[Run], Scene]
    results: Sequence[str]  # The entries of what `use` returns that make up `.result`.
    tasks: Sequence[Task | Prediction]
    presets: Mapping[str, Values] = field(default_factory=dict)
    derived: Sequence[Derived] = ()
    # Buttons whose effect Python decides. Most return the values to change.
    actions: Mapping[str, Callable[[Run], Effect]] = field(default_factory=dict)
    # The `Choice` that is shown as tabs above the picture.
    tabs: str | None = None
    # In the page, the named trainings advance only while one of their tabs is shown.
    only_on: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # The value that holds a program. The editor then edits that, in place of `experiment.py`.
    program: str | None = None
    # The picture for the start page, if no plot of the lab has `cover=True`.
    cover: Callable[[], Plot] | None = None
    # Functions of the experiment that the runner calls only once for each picture.
    once_per_picture: Sequence[str] = ()
    # Entered while the unedited experiment trains, for a speed-up that must affect nothing else.
    training_context: Callable[[], AbstractContextManager[object]] = nullcontext
    # The kind of learning for which the start page leads to this lab.
    introduces: str | None = None
    # Choices under which points that are carried here from another lab are seen.
    carried: Mapping[str, str] = field(default_factory=dict)
    # The file that the editor opens. Without one, it opens `experiment.py`.
    algorithm: Algorithm | None = None
    # The rest is for calls from Python and the command line; see calls/arguments.py.
    # By value name, the options of other values that it needs in order to have an effect.
    requirements: Mapping[str, Mapping[str, Sequence[Any]]] = field(default_factory=dict)
    # Choices that replace those with which the page opens, such as a tab with the fitted model.
    call_defaults: Values = field(default_factory=dict)
    # Converts or completes the call's values before they are checked.
    prepare_call: Callable[[Values], dict[str, Any]] = dict
    # Returns further entries of `.result`, for reports that are no part of the experiment.
    extend_result: Callable[[Run], Values] = lambda _: {}
    # Returns the values without the data that the experiment does not use.
    prepare_export: Callable[[Values], dict[str, Any]] = dict

    @property
    def package_name(self) -> str:
        return f"{LABS_PACKAGE}.{self.id.replace('-', '_')}"

    @property
    def directory(self) -> Path:
        return find_directory(self.package_name)

    @property
    def algorithm_file(self) -> str | None:
        """The path, inside the package, of the file that the editor opens."""
        if self.algorithm:
            return self.algorithm.file
        return None if self.program else f"labs/{self.directory.name}/experiment.py"

    def read_texts(self, language: str) -> dict[str, str]:
        return texts.read_texts(self.directory, language)

    def get_param(self, name: str) -> Param:
        for param in self.params:
            if param.name == name:
                return param
        known = ", ".join(param.name for param in self.params if not isinstance(param, Kept))
        raise InputError("unknown_value", name=name, lab=self.id, known=known)

    def list_examples(self) -> list[Values]:
        """Return the values of each tab, preset and task, which together cover the lab."""
        tabs = (
            [{self.tabs: tab} for tab in self.get_param(self.tabs).extremes()] if self.tabs else []
        )
        tasks = [task.solution if isinstance(task, Task) else task.setup for task in self.tasks]
        return [{}, *tabs, *self.presets.values(), *tasks]

    def clean_values(self, given: Values) -> dict[str, Any]:
        """Return all values: those in `given` validated, and the defaults of the others."""
        values = {param.name: param.default for param in self.params} | dict(given)
        for name, value in values.items():
            param = self.get_param(name)
            if isinstance(param, Kept) and value is not None:
                raise InputError("only_derived", name=name)
            if not (value is None and param.may_be_none):
                values[name] = param.clean(value)
        return values


@dataclass(frozen=True, repr=False)
class Run:
    """One state of a lab. `run["k"]` is a value, and `run.output` is what `use` returned."""

    lab: Lab
    given: Values  # The values that the caller passed. `values` has all of them, validated.
    values: Values
    models: dict[str, Any]
    history: dict[str, list[Any]]  # For each `Steps` value, the states up to the one shown.
    last_steps: dict[str, int]  # For each `Steps` value whose training has ended.
    output: dict[str, Any]
    finished: bool
    experiment: ModuleType
    cache: CallCache
    is_interactive: bool  # The user is dragging or typing, so a coarse picture is enough.

    def __getitem__(self, name: str) -> Any:
        return self.values[name]

    @property
    def model(self) -> Any:
        return self.models["model"]

    @cached_property
    def result(self) -> dict[str, Any]:
        """The entries of `output` that `Lab.results` names, ready for JSON."""
        names = [name for name in self.lab.results if name in self.output]
        entries = {name: self.output[name] for name in names} | dict(self.lab.extend_result(self))
        return {name: to_jsonable(entry) for name, entry in entries.items()}

    def cached[T](self, function: Callable[..., T], *arguments: Any) -> T:
        """Return `function(*arguments)`, cached. For the parts of a view that rarely change."""
        result: T = self.cache.get_or_compute(function, arguments, lambda: function(*arguments))
        return result
