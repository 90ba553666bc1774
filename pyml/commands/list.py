import argparse
import json

from pyml.calls.report import format_lab_table
from pyml.registry import get_sorted_labs

HELP = "list the labs"


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true")


def main(arguments: argparse.Namespace) -> None:
    labs = [
        {"id": lab.id, "chapter": lab.chapter}
        | {key: lab.read_texts(arguments.lang)[key] for key in ("title", "summary")}
        | {"values": [param.name for param in lab.params]}
        | {"algorithm_file": lab.algorithm_file}
        for lab in get_sorted_labs()
    ]
    print(json.dumps(labs, indent=2) if arguments.json else format_lab_table(labs))
