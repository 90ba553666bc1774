"""Generates the code that replaces the runner in an export: assign values, train and print."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pyml.export.literals import LINE_WIDTH, format_bracketed, to_literal
from pyml.export.scope import Scope
from pyml.export.source_code import FunctionInfo
from pyml.lab import Lab, Values
from pyml.params import Choice, Param, Points, Steps
from pyml.runner import find_lab_stages


@dataclass
class Driver:
    lab: Lab
    functions: Mapping[str, FunctionInfo]
    is_edited: bool
    scope: Scope
    texts: Mapping[str, str]

    def format_assignments(self, values: Values) -> tuple[list[str], list[str]]:
        """Return assignments of the experiment's values: those that fit on a line, and the rest."""
        called = [*self._stages.values(), self._use]
        used = {name for function in called for name in function.parameters}
        used |= {steps.name for function in called if (steps := self._find_steps(function))}
        settings: list[str] = []
        data: list[str] = []
        for param in (param for param in self.lab.params if param.name in used):
            variable = self.scope.add_variable(param.name)
            line = f"{variable} = {to_literal(values[param.name], self.scope)}"
            is_short = len(line) <= LINE_WIDTH and "\n" not in line
            if comment := self._format_comment(param):
                is_inline = len(line + comment) <= LINE_WIDTH - 4
                line = f"{line}  # {comment}" if is_inline else f"# {comment}\n{line}"
            (settings if is_short else data).append(line)
        return settings, data

    def format_training(self) -> str:
        defined, lines = {param.name for param in self.lab.params}, []
        for model, function in self._stages.items():
            call = self._format_call(function, defined)
            # Edited code may return a generator without a `yield` of its own.
            if function.is_generator or self.is_edited:
                steps = self._find_steps(function)
                step_limit = [f"steps={self.scope.add_variable(steps.name)}"] if steps else []
                call = f"{self.scope.add_helper('run_training')}({', '.join([call, *step_limit])})"
            lines.append(f"{self.scope.add_variable(model)} = {call}")
            defined.add(model)
        return "\n".join(lines)

    def format_results(self, class_labels: Sequence[Any] | None) -> str:
        """Return the code that prints `result`. `class_labels` has a label per class index."""
        defined = {param.name for param in self.lab.params} | set(self._stages)
        output, keys, result = map(self.scope.add_variable, ["output", "keys", "result"])
        convert, pprint = map(self.scope.add_helper, ["to_jsonable", "pprint"])
        selection = f"{{name: {convert}({output}[name]) for name in {keys} if name in {output}}}"
        decoding = ""
        if class_labels:
            decode = self.scope.add_helper("decode_labels")
            labels = to_literal(list(class_labels), self.scope)
            decoding = f"{result} = {decode}({result}, {labels})\n"
        return (
            f"{output} = {self._format_call(self._use, defined)}\n"
            f"{keys} = {to_literal(list(self.lab.results), self.scope)}\n"
            f"{result} = {selection}\n{decoding}"
            f"{pprint}({result}, width={LINE_WIDTH}, compact=True, sort_dicts=False)"
        )

    @property
    def _stages(self) -> dict[str, FunctionInfo]:
        signatures = {name: function.parameters for name, function in self.functions.items()}
        stages = find_lab_stages(self.lab, signatures)
        return {result_name: self.functions[name] for result_name, name in stages.items()}

    @property
    def _use(self) -> FunctionInfo:
        """If `use` is missing, the export still calls it, and fails as the lab does."""
        empty = FunctionInfo("use", [], is_generator=False, is_positional=True)
        return self.functions.get("use", empty)

    def _find_steps(self, function: FunctionInfo) -> Steps | None:
        step_params = (param for param in self.lab.params if isinstance(param, Steps))
        return next((steps for steps in step_params if steps.of == function.name), None)

    def _format_call(self, function: FunctionInfo, defined: set[str]) -> str:
        names = [name for name in function.parameters if name in defined]
        arguments = [self.scope.add_variable(name) for name in names]
        if not function.is_positional or names != function.parameters[: len(names)]:
            arguments = [f"{name}={self.scope.add_variable(name)}" for name in names]
        return format_bracketed(f"{function.name}(", arguments, ")")

    def _format_comment(self, param: Param) -> str:
        """Return the control's label, and the options of a `Choice`."""
        label = " ".join(self.texts.get(f"value.{param.name}", "").replace("**", "").split())
        if isinstance(param, Points):
            return self.texts["export.points"]
        options = param.options if isinstance(param, Choice) else []
        allowed = ", ".join(f'"{option}"' for option in options)
        return ": ".join(filter(None, [label.rstrip(":"), allowed]))
