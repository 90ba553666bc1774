"""Defaults that are derived from the table.

The registry imports this module, so modules that need pandas are imported inside functions.
"""

from collections.abc import Iterable
from numbers import Real
from typing import TYPE_CHECKING, Any

from pyml.datasets.tables import EXAMPLES, example_table
from pyml.errors import InputError
from pyml.lab import Derived, Values
from pyml.labs.own_data.values import NO_COLUMN, PROPOSED
from pyml.params.tables import get_reader_arguments

if TYPE_CHECKING:
    from pyml.tables import Table

DECIMAL_MARKS = {"en": ".", "de": ","}


class TableDerived(Derived):
    """The page does not receive `source`, so `sources` includes its dependencies."""

    @property
    def sources(self) -> list[str]:
        return [*super().sources, "table", "example", "language"]


def _load_source(table: Table | None, example: str, language: str) -> Values:
    source = table or example_table(example, language)
    return {"source": source, "frame": source.frame}


def _get_text_columns(source: Table) -> list[str]:
    return [column.name for column in source.columns if column.kind == "text"]


def _derive_target(source: Table, table: Table | None, example: str, language: str) -> Values:
    from pyml.labs.own_data.leakage_detection import propose_target

    if table:
        return {"target": propose_target(source.frame, _get_text_columns(source))}
    return {"target": EXAMPLES[example].target[language]}


def _derive_task(source: Table, target: str) -> Values:
    from pyml.labs.own_data.leakage_detection import propose_task

    check_columns(source, "target", [target])
    return {"task": propose_task(source.frame[target])}


def _find_multi_selects(source: Table) -> Values:
    from pyml.labs.own_data.multi_select import find_multi_selects

    return {"multi_selects": find_multi_selects(source.frame)}


def _reset_group_and_time(source: Table, target: str) -> Values:
    return {"group": PROPOSED, "time": PROPOSED}


def _propose_split(source: Table, target: str, task: str, multi_selects: Values) -> Values:
    from pyml.labs.own_data.split_detection import propose_split

    check_columns(source, "target", [target])
    frame = source.frame.drop(columns=[name for name in multi_selects if name != target])
    return {"proposal": propose_split(frame, target, task)}


def _choose_split(source: Table, target: str, proposal: Any, group: str, time: str) -> Values:
    """Return the column by which the rows are split: `group` or `time`, or else the proposed."""
    named = {
        name: column
        for name, column in {"group": group, "time": time}.items()
        if column != PROPOSED and (column != NO_COLUMN or column in source.frame)
    }
    for name, column in named.items():
        check_columns(source, name, [column])
        if column == target or len(named) > 1:
            raise InputError("split_by_target" if column == target else "split_twice", name=name)
        if name == "time" and source.column(column).kind not in ("number", "date"):
            raise InputError("not_a_time", name=name, column=column)
    if named:
        return {"group_column": named.get("group"), "time_column": named.get("time")}
    group_column = proposal.group if group == PROPOSED else None
    time_column = proposal.time if time == PROPOSED else None
    if group_column and time_column and proposal.prefers_time:
        group_column = None
    return {"group_column": group_column, "time_column": None if group_column else time_column}


def _inspect_columns(
    source: Table,
    target: str,
    task: str,
    seed: int,
    group_column: str | None,
    time_column: str | None,
    multi_selects: Values,
) -> Values:
    from pyml.labs.own_data.leakage_detection import inspect_columns

    arguments = source.frame, _get_text_columns(source), target, task, seed
    return {"findings": inspect_columns(*arguments, group_column, time_column, multi_selects)}


def _derive_features(source: Table, target: str, task: str, findings: Any) -> Values:
    from pyml.labs.own_data.leakage_detection import propose_features

    return {"features": propose_features(source.frame, target, findings)}


def _find_slow_models(
    source: Table, target: str, task: str, features: list[str], budget: float
) -> Values:
    from pyml.labs.own_data.fit_duration import find_slow_models

    return {"slow_models": find_slow_models(source.frame, target, task, features, budget)}


def _reset_case(source: Table) -> Values:
    return {"case": {}}


def _reset_subgroups(source: Table) -> Values:
    return {"by": ""}


def _reset_new_rows(source: Table) -> Values:
    return {"new_rows": False}


def _derive_cases(
    source: Table, target: str, features: list[str], case: Values, new_rows: Any, language: str
) -> Values:
    """Return the rows to predict: those of `new_rows`, or else the single row `case`."""
    import pandas as pd

    from pyml.tables import read_like

    for value_name, names in ("features", features), ("case", case):
        # Columns of another example are ignored, and are not an error.
        checked_names = [name for name in names if not _is_from_other_example(source, name)]
        check_columns(source, value_name, checked_names)
    columns = [name for name in source.frame if name in features and name != target]
    second_error = None
    if new_rows is not False:
        try:
            second = read_like(source, columns=columns, **get_reader_arguments(new_rows))
            return {"cases": second.frame, "second": second, "second_error": None}
        except InputError as error:  # It may lack a feature that was ticked later.
            second_error = error
    cells = {name: [_parse_entry(source, name, case.get(name), language)] for name in columns}
    return {"cases": pd.DataFrame(cells), "second": None, "second_error": second_error}


def _is_from_other_example(source: Table, name: str) -> bool:
    if name in source.frame:
        return False
    examples = [example_table(key, language) for key in EXAMPLES for language in DECIMAL_MARKS]
    return source in examples and any(name in example.frame for example in examples)


def _parse_entry(source: Table, name: str, entry: Any, language: str) -> Any:
    from pyml.tables import parse_cell

    kind, decimal_mark = source.column(name).kind, DECIMAL_MARKS[language]
    if entry is None:
        # The pipeline imputes missing numbers, but treats a missing category as a category.
        if kind in ("category", "text") and len(modes := source.frame[name].mode()):
            return modes.iloc[0]
        return parse_cell(source, name, "")
    if kind == "number" and isinstance(entry, Real):
        return float(entry)
    return parse_cell(source, name, str(entry), decimal_mark)


def check_columns(source: Table, value_name: str, names: Iterable[str]) -> None:
    try:
        for name in names:
            source.column(name)
    except InputError as error:
        error.details["name"] = value_name
        raise


def remove_unused_data(values: Values) -> dict[str, Any]:
    """Keep only the columns that the experiment uses. Groups, often names, become numbers."""
    frame, group = values["frame"], values["group_column"]
    features = [name for name in frame if name in values["features"] and name != values["target"]]
    used = {*features, values["target"], values["time_column"], group}
    frame = frame[[name for name in frame if name in used]].copy()
    if group and group not in features:
        codes = frame[group].factorize()[0]
        frame[group] = [code if code >= 0 else None for code in codes.tolist()]
    separators = {name: sign for name, sign in values["multi_selects"].items() if name in features}
    return {
        **values,
        "frame": frame,
        "cases": values["cases"][features],
        "multi_selects": separators,
    }


DERIVED = [
    Derived(["source", "frame"], _load_source),
    Derived(["target"], _derive_target),
    TableDerived(["task"], _derive_task),
    Derived(["multi_selects"], _find_multi_selects),
    TableDerived(["group", "time"], _reset_group_and_time),
    Derived(["proposal"], _propose_split),
    Derived(["group_column", "time_column"], _choose_split),
    Derived(["findings"], _inspect_columns),
    TableDerived(["features"], _derive_features),
    Derived(["slow_models"], _find_slow_models),
    TableDerived(["case"], _reset_case),
    TableDerived(["by"], _reset_subgroups),
    TableDerived(["new_rows"], _reset_new_rows),
    Derived(["cases", "second", "second_error"], _derive_cases),
]
