import argparse

HELP = "open the playground"


def add_options(parser: argparse.ArgumentParser) -> None:
    port_help = "default: 8000, or a free one if that is taken"
    parser.add_argument("--port", type=_parse_port, help=port_help)
    parser.add_argument("--no-open", action="store_true", help="do not open a browser")


def main(arguments: argparse.Namespace) -> None:
    from pyml_site.server import serve

    serve(arguments.port, open_browser=not arguments.no_open)


def _parse_port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)
