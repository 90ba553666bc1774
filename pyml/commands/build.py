import argparse
from pathlib import Path

HELP = "write the static site"


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, metavar="DIR")
    parser.add_argument("--zip", type=Path, metavar="FILE", help="write the site as one ZIP file")
    parser.add_argument("--lab", action="append", default=[], help="only this lab; may be repeated")
    parser.add_argument(
        "--with",
        action="append",
        default=[],
        dest="extras",
        metavar="PACKAGE",
        help="carry this package too, for users' own code; may be repeated",
    )
    parser.set_defaults(error=parser.error)


def main(arguments: argparse.Namespace) -> None:
    if not (arguments.out or arguments.zip):
        arguments.error("give --out DIR, --zip FILE or both")
    from pyml_site.output import write_directory, write_zip
    from pyml_site.site import build_site

    site = build_site(arguments.lab, arguments.extras)
    for path, write in [(arguments.out, write_directory), (arguments.zip, write_zip)]:
        if path:
            write(site, path)
            print(f"The site is in {path}")
