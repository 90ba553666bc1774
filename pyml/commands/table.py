import argparse
import json
import shlex
from collections.abc import Mapping
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from pyml import texts
from pyml.errors import InputError

if TYPE_CHECKING:
    from pyml.tables import Remark, Table

HELP = "show how a file with a table is read"
SEPARATOR_ALIASES = {"tab": "\t", "space": " "}
MAX_FLAG_COUNT = 6  # In one remark.


def add_options(parser: argparse.ArgumentParser) -> None:
    add_reading_options(parser)
    parser.add_argument("--json", action="store_true")


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    group = parser.add_argument_group("corrections, for a file that is misread or ambiguous")
    group.add_argument("--sheet", metavar="NAME")
    group.add_argument("--header", type=int, metavar="LINE", help="from 1, or 0 for none")
    group.add_argument("--encoding", metavar="NAME", help="such as mac-roman or windows-1250")
    group.add_argument("--separator", metavar="SIGN", help="',', ';', '|', tab, space or none")
    group.add_argument("--decimal", metavar="MARK", help="'.' or ','")
    group.add_argument("--date-order", metavar="ORDER", help="dmy, mdy or ymd")
    group.add_argument("--quotes", metavar="SPAN", help="single_line or multiline")
    group.add_argument("--hidden", metavar="CHOICE", help="read or skip hidden rows and columns")
    for flag, metavar, help_text in (
        ("--kind", "COLUMN=KIND", "number, category, date or text"),
        ("--cell", "LINE:COLUMN=TEXT", "replace a cell"),
        ("--row", "LINE=CHOICE", "keep or skip"),
        ("--filler", "COLUMN=CHOICE", "keep or missing, for a number such as -999"),
    ):
        group.add_argument(flag, action="append", default=[], metavar=metavar, help=help_text)


def read_table_argument(arguments: argparse.Namespace) -> Table:
    """Read `arguments.file`. If it is ambiguous, the error lists the options that resolve it."""
    from pyml.tables import Undecided, read_table

    names = ("sheet", "header", "encoding", "quotes", "decimal", "date_order", "hidden")
    try:
        return read_table(
            arguments.file,
            **{name: getattr(arguments, name) for name in names},
            separator=SEPARATOR_ALIASES.get(arguments.separator, arguments.separator),
            kinds=_parse_settings(arguments.kind),
            fillers=_parse_settings(arguments.filler),
            rows=_parse_settings(arguments.row),
            cells=_parse_cells(arguments.cell),
        )
    except Undecided as error:
        flag = "--" + error.correction.replace("_", "-")
        flags = " | ".join(f"{flag} {option!r}" for option in error.options)
        problem = error.message(arguments.lang)
        raise InputError("table.with_flags", problem=problem, flags=flags) from None


def _parse_settings(settings: list[str]) -> dict[str, str]:
    """Split each setting at its last "=", since a column's name may contain one."""
    for setting in settings:
        if "=" not in setting:
            raise InputError("not_a_setting", got=repr(setting))
    return dict(setting.rsplit("=", 1) for setting in settings)


def _parse_cells(settings: list[str]) -> dict[str, dict[str, str]]:
    cells: dict[str, dict[str, str]] = {}
    for address, text in _parse_settings(settings).items():
        line, _, column = address.partition(":")
        cells.setdefault(column, {})[line] = text
    return cells


def _format_flags(correction: Mapping[str, Any]) -> list[str]:
    """Return the options that apply `correction`. An entry of None needs no option."""
    ((name, value),) = correction.items()
    if not isinstance(value, Mapping):
        return [f"--{name} {value}"]
    entries = {key: entry for key, entry in value.items() if entry is not None}
    if name == "cells":
        entries = {f"{line}:{c}": text for c in entries for line, text in entries[c].items()}
    flag = f"--{name.removesuffix('s')}"
    return [f"{flag} {shlex.quote(f'{key}={entry}')}" for key, entry in entries.items()]


def _format_remark(remark: Remark, language: str) -> str:
    flags = _format_flags(remark.alternative) if remark.alternative else []
    if not flags:
        return remark.message(language)
    flags[MAX_FLAG_COUNT:] = ["…"] * (len(flags) > MAX_FLAG_COUNT)
    template = texts.read_shared_texts(language)["table.label.alternative"]
    return template.format(remark=remark.message(language), flags=" ".join(flags))


def main(arguments: argparse.Namespace) -> None:
    table = read_table_argument(arguments)
    if arguments.json:
        print(json.dumps(_summarize_table(table, arguments.lang), indent=2))
    else:
        print(_format_table(table, arguments.lang))


def _summarize_table(table: Table, language: str) -> dict[str, Any]:
    format_fields = ("encoding", "sheets", "sheet", "separator", "decimal", "date_order", "header")
    columns = [
        {k: v for k, v in vars(c).items() if v is not None or (k, c.kind) == ("mean", "number")}
        for c in table.columns
    ]
    return {
        "rows": len(table.frame),
        "columns": columns,
        **{name: getattr(table, name) for name in format_fields},
        "remarks": [remark.message(language) for remark in table.remarks],
        "flagged_cells": list(map(asdict, table.flagged_cells)),
    }


def _format_table(table: Table, language: str) -> str:
    from tabulate import tabulate

    strings = texts.read_shared_texts(language)
    aliases = {character: alias for alias, character in SEPARATOR_ALIASES.items()}
    fields = {
        "rows": len(table.frame),
        "sheet": table.sheet,
        "encoding": table.encoding,
        "separator": aliases.get(table.separator or "", table.separator),
        "decimal": table.decimal,
        "date_order": table.date_order,
        "header": table.header or None,
    }
    columns = [
        (column.name, strings[f"table.kind.{column.kind}"], column.missing, column.mean)
        for column in table.columns
    ]
    headers = [strings[f"table.label.{key}"] for key in ("column", "kind", "missing", "mean")]
    parts = [
        "\n".join(f"{strings[f'table.label.{k}']}: {v}" for k, v in fields.items() if v),
        tabulate(columns, headers, disable_numparse=[0]),
        "\n".join(_format_remark(remark, language) for remark in table.remarks),
    ]
    return "\n\n".join(filter(None, parts))
