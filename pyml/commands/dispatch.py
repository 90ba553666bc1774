"""Parses the command line and runs a subcommand, each of which is a module of `pyml.commands`."""

import argparse
import importlib
import locale
import sys
from collections.abc import Sequence

from pyml import texts
from pyml.errors import InputError

COMMANDS = ("build", "check", "compare", "list", "run", "script", "serve", "table")


def run_command(argv: Sequence[str] | None) -> int:
    """Return the exit status: 2 for bad input, and 1 for a wrong solution or a failed write."""
    arguments = _make_parser().parse_args(argv)
    try:
        status: int | None = arguments.command(arguments)
    except InputError as error:
        print(f"pyml: {error.message(arguments.lang)}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        raise
    except OSError as error:
        print(f"pyml: {error}", file=sys.stderr)
        return 1
    return status or 0


def _make_parser() -> argparse.ArgumentParser:
    is_german = (locale.getlocale()[0] or "").lower().startswith(("de", "german"))
    parser = argparse.ArgumentParser(prog="pyml", description="A machine-learning playground.")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for name in COMMANDS:
        command = importlib.import_module(f"pyml.commands.{name}")
        subparser = subparsers.add_parser(name, help=command.HELP)
        command.add_options(subparser)
        subparser.add_argument(
            "--lang",
            choices=texts.LANGUAGES,
            default="de" if is_german else "en",
            help="the language of titles and errors (default: the system's)",
        )
        subparser.set_defaults(command=command.main)
    return parser
