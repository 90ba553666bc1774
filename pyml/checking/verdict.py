from collections.abc import Mapping
from dataclasses import dataclass, field

from pyml.execution.code_errors import CodeError
from pyml.scene import Text


@dataclass(frozen=True)
class Verdict:
    is_correct: bool
    messages: list[Text]
    mistake: str | None = None  # The name of a known mistake.
    code_error: CodeError | None = None
    # For a function: the smallest failing call and both results, as Python code.
    call: str | None = None
    expected: str | None = None
    actual: str | None = None
    steps: Mapping[str, bool] = field(default_factory=dict)  # For a script: which have passed.
