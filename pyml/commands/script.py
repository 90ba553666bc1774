import argparse
import sys

from pyml.commands.run import parse_settings
from pyml.registry import find_lab

HELP = "print a lab as Python that runs by itself"


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("lab", metavar="LAB")
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--notebook", action="store_true", help="as a Jupyter notebook")


def main(arguments: argparse.Namespace) -> None:
    from pyml.export import exported

    lab = find_lab(arguments.lab)
    kind = "ipynb" if arguments.notebook else "py"
    download = exported(lab, parse_settings(lab, arguments.set), kind, language=arguments.lang)
    # As bytes, because Python and Jupyter read UTF-8 whatever the terminal's encoding is.
    sys.stdout.buffer.write(download.contents(arguments.lang))
