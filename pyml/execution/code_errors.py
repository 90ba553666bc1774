"""Turns an exception in a learner's code into a short traceback and a hint."""

import linecache
import re
import traceback
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pyml.errors import ModelError
from pyml.scene import Text

MAX_TRACEBACK_LENGTH = 4000

# `SVC.fit(X, y)` takes X for `self`.
CLASS_FOR_MODEL = (
    r"AttributeError: .*'_validate_params'"
    r"|TypeError: .*(missing 1 required positional argument: 'self'|class instead of an instance)"
)

# The first pattern that matches "Class: message" wins. Named groups fill the hint's placeholders.
HINTS = {
    "curly_quotes": r"SyntaxError: invalid character '[“”„‘’‚«»]'",
    "odd_character": r"SyntaxError: invalid (non-printable )?character",
    "indentation": r"(Indentation|Tab)Error",
    "colon": r"SyntaxError: expected ':'",
    "bracket": r"SyntaxError: .*(never closed|unmatched|does not match opening)",
    "open_text": r"SyntaxError: unterminated",
    "comparison": r"SyntaxError: .*'=='",
    "decimal_comma": r"SyntaxError: positional argument follows keyword",
    "syntax": r"SyntaxError",
    "name": r"NameError: name '(?P<name>\w+)'",
    "package": r"ModuleNotFoundError: .*?'(?P<name>[\w.]+)'",
    "no_network": r"NoNetwork|.*Can't fetch metadata|URLError",
    "moved_name": r"ImportError: cannot import name '(?P<name>\w+)' from 'pyml\.",
    "imported_name": r"ImportError: cannot import name '(?P<name>\w+)'",
    "file": r"FileNotFoundError",
    "class_for_model": CLASS_FOR_MODEL,
    "not_fitted": r"NotFittedError",
    "two_dimensions": r"ValueError: Expected (a )?2.?(D|dimensional)",
    "lengths": r"ValueError: .*(inconsistent numbers of samples|could not be broadcast)",
    "missing_values": r"ValueError: Input \w* ?contains NaN",
    "text_as_number": r"ValueError: could not convert string to float",
    "continuous": r"ValueError: Unknown label type",
    "setting": r"InvalidParameterError|\w+Error: .*(unexpected keyword|Invalid parameter)",
    "argument": r"\w+Error: .*(missing \d+ required|requires y to be passed)",
    "none": r"\w+Error: .*'NoneType'",
    "attribute": r"AttributeError: .*has no attribute '(?P<name>\w+)'",
    "index": r"IndexError",
    "key": r"KeyError",
    "types": r"TypeError: (unsupported operand|can only concatenate)",
    "zero": r"ZeroDivisionError",
    "endless": r"EndlessLoop",
    "recursion": r"RecursionError",
    "memory": r"\w*MemoryError|ValueError: array is too big",
    "storage": r"OSError: .*No space left on device",
    "input": r"EOFError",
}
# For errors outside the learner's code, where the lab has failed on that code's results.
LAB_HINTS = {
    "needed_name": r"\w+Error: (cannot import name|module .* attribute) '(?P<name>\w+)'",
    "class_for_model": CLASS_FOR_MODEL,
    "no_return": r"\w+Error: .*NoneType",
    "memory": HINTS["memory"],
}


@dataclass(frozen=True)
class CodeError:
    traceback: str
    file: str | None  # The file and line of the innermost frame in the learner's code.
    line: int | None
    hint: Any
    is_out_of_memory: bool  # If so, only a new worker releases the memory.


def explain_error(error: BaseException, sources: Mapping[str, str]) -> CodeError:
    """Return the report for `error`, with only the frames in `sources`, which are by file name."""
    for name, source in sources.items():
        linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    report = traceback.TracebackException.from_exception(error, lookup_lines=False)
    cause: traceback.TracebackException | None = report
    while cause:
        cause.stack[:] = [frame for frame in cause.stack if frame.filename in sources]
        cause = cause.__cause__ or cause.__context__
    if isinstance(error, RecursionError) and len(report.stack) > 1:
        report.stack.pop()  # The last call has not reached its first statement.
    file, line = (
        (report.stack[-1].filename, report.stack[-1].lineno) if report.stack else (None, None)
    )
    if isinstance(error, SyntaxError) and error.filename in sources:
        file, line = error.filename, error.lineno
    text = "" if isinstance(error, ModelError) else "".join(report.format()).rstrip()
    if len(text) > MAX_TRACEBACK_LENGTH:
        text = f"{text[: MAX_TRACEBACK_LENGTH // 2]}\n…\n{text[-MAX_TRACEBACK_LENGTH // 2 :]}"
    return CodeError(text, file, line, _find_hint(error, line), isinstance(error, MemoryError))


def _find_hint(error: BaseException, line: int | None) -> Text:
    if isinstance(error, ModelError):
        return Text(f"advice.{error.key}", **error.details)
    summary = f"{type(error).__name__}: {error}"
    hints = HINTS if line else LAB_HINTS
    for key, pattern in hints.items():
        if match := re.match(pattern, summary, re.DOTALL):
            return Text(f"advice.{key}", **match.groupdict())
    return Text("advice.other" if line else "advice.contract")
