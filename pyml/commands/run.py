import argparse
import json
from collections.abc import Iterable

from pyml.api import run
from pyml.calls.report import format_result
from pyml.errors import InputError
from pyml.lab import Lab, Values
from pyml.registry import find_lab

HELP = "run a lab without a browser"


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("lab", metavar="LAB")
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--json", action="store_true")


def main(arguments: argparse.Namespace) -> None:
    lab = find_lab(arguments.lab)
    result = run(lab.id, **parse_settings(lab, arguments.set)).result
    print(json.dumps(result, indent=2) if arguments.json else format_result(result))


def parse_settings(lab: Lab, settings: Iterable[str]) -> Values:
    """Parse the arguments of `--set NAME=VALUE` options."""
    values = {}
    for setting in settings:
        name, equals, text = setting.partition("=")
        if not equals:
            raise InputError("not_a_setting", got=repr(setting))
        values[name.strip()] = lab.get_param(name.strip()).parse(text)
    return values
