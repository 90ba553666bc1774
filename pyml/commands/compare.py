import argparse
import json

from pyml.commands.table import add_reading_options, read_table_argument
from pyml.runner import completed, get_runner

HELP = "compare models on a table by cross-validation"
SPLIT_OPTIONS = {
    "--group": "keep the rows of each of its values on one side of every split",
    "--time": "train on earlier rows and test on later ones, by this column",
}
VALUE_NAMES = ["target", "task", "group", "time", "by", "open_test", "seed", "budget", "jobs"]


def add_options(parser: argparse.ArgumentParser) -> None:
    add_reading_options(parser)
    parser.add_argument("--target", required=True, metavar="COLUMN", help="what to predict")
    parser.add_argument("--task", help="classification or regression (default: proposed)")
    for flag, help_text in ("--keep", "use it all the same"), ("--drop", "do not learn from it"):
        parser.add_argument(flag, action="append", default=[], metavar="COLUMN", help=help_text)
    for flag, help_text in SPLIT_OPTIONS.items():
        parser.add_argument(
            flag, metavar="COLUMN", help=f"{help_text}, or none (default: proposed)"
        )
    parser.add_argument("--by", metavar="COLUMN", help="also report a score for each of its values")
    parser.add_argument("--open-test", action="store_true", help="tune a model, and test it")
    parser.add_argument("--model", default="best", help="the one to tune (default: the best)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--budget",
        type=float,
        default=60,
        metavar="SECONDS",
        help="leave out models of which one fit would take longer in a browser (default: 60)",
    )
    parser.add_argument("--jobs", type=int, metavar="N", help="fits at a time; -1 for all cores")
    parser.add_argument("--json", action="store_true")


def main(arguments: argparse.Namespace) -> None:
    from pyml.labs.own_data import report

    runner, table = get_runner("own-data"), read_table_argument(arguments)
    values = {
        "table": table,
        "stage": "test" if arguments.open_test else "compare",
        "algorithm": arguments.model,
        **{name: getattr(arguments, name) for name in VALUE_NAMES},
    }
    if arguments.keep or arguments.drop:
        report.check_columns(table, "features", arguments.keep + arguments.drop)
        selected = {*completed(runner.lab, values)["features"], *arguments.keep} - {*arguments.drop}
        values["features"] = [name for name in table.frame if name in selected]
    if arguments.by:
        report.check_subgroup_column(table, arguments.by)
    run = runner.run(values, lazy=not arguments.by)
    report.check_trainable(run, arguments.lang)
    if arguments.json:
        print(json.dumps(report.build_json_report(run), indent=2))
    else:
        print(report.build_text_report(run, arguments.lang))
