"""The lab's interface for `pyml compare`: validation, and reports as text and JSON."""

import re
from collections.abc import Sequence
from typing import Any

from tabulate import tabulate

from pyml import texts
from pyml.errors import InputError
from pyml.lab import Run
from pyml.labs.own_data.columns_view import describe_finding
from pyml.labs.own_data.compare_view import describe_comparison, describe_skip
from pyml.labs.own_data.confidence import compute_test_interval
from pyml.labs.own_data.derived import check_columns as check_columns
from pyml.labs.own_data.formatting import format_params, format_score, get_model_title
from pyml.labs.own_data.rules_view import list_rules
from pyml.labs.own_data.split_summary import (
    describe_problem,
    describe_random_score,
    describe_split,
    describe_split_kind,
)
from pyml.labs.own_data.subgroups import check_subgroup_column as check_subgroup_column
from pyml.scene import Num, Text, Words

PLACEHOLDER = re.compile(r"\{(\w+)(?::([^}]+))?\}")
CONTROL_CHARACTERS = re.compile(r"[\0-\x1f\x7f-\x9f]")  # A terminal would interpret them.


def render_words(run: Run, words: Words, language: str, spec: str = "g") -> str:
    if isinstance(words, str):
        return CONTROL_CHARACTERS.sub(" ", words)
    if isinstance(words, list):
        return "".join(render_words(run, part, language) for part in words)
    if isinstance(words, Num):
        return render_words(run, words.value, language, words.format)
    if not isinstance(words, Text):
        is_count = spec == "g" and isinstance(words, int)
        number = str(words) if is_count else format(words, "z" + spec.replace("d", ".0f"))
        return number.replace(".", ",").replace("%", " %") if language == "de" else number
    templates = texts.read_shared_texts(language) | run.lab.read_texts(language)
    args = words.args or {}
    plural_key = f"{words.key}.{'one' if args.get('count') == 1 else 'other'}"
    template = (templates.get(words.key) or templates[plural_key]).replace("**", "")
    return PLACEHOLDER.sub(
        lambda match: render_words(run, args[match[1]], language, match[2] or "g"), template
    )


def check_trainable(run: Run, language: str) -> None:
    if run.output["problem"] and not run.output.get("untested"):
        raise InputError("cannot_learn", why=render_words(run, describe_problem(run), language))


def build_json_report(run: Run) -> dict[str, Any]:
    reasons = {name: finding.reason for name, finding in run["findings"].items()}
    candidates = run["frame"].columns.drop(run["target"])
    unused = [name for name in candidates if name not in run["features"]]
    report = {
        "target": run["target"],
        "task": run["task"],
        "rows": len(run["frame"]),
        "features": list(run.models["split"].X),
        "left_out": {name: reasons.get(name, "by_choice") for name in unused},
        "warnings": {name: reason for name, reason in reasons.items() if name not in unused},
    }
    if run.result["problem"]:
        return report | run.result
    names = ["split", "metric", "scores", "search", *["subgroups"] * bool(run["by"])]
    best = run.experiment.best_of(run.models["comparison"]["scores"])
    results = {name: run.result[name] for name in names}
    return {**report, **run.result["data"], "best": best, **results}


def build_text_report(run: Run, language: str) -> str:
    def render_lines(sentences: Sequence[Words | None]) -> str:
        return "\n".join(
            render_words(run, sentence, language) for sentence in sentences if sentence
        )

    def render_table(header_keys: list[str], rows: list[list[Words]]) -> str:
        lines = [list(map(Text, header_keys)), *rows]
        header, *cells = ([render_words(run, cell, language) for cell in line] for line in lines)
        alignment = ["left", *["right"] * (len(header) - 1)]
        return tabulate(cells, header, disable_numparse=True, colalign=alignment)

    features = list(run.models["split"].X)
    task = Text(f"option.task.{run['task']}")
    heading = Text("report.heading", target=run["target"], task=task, features=", ".join(features))
    remarks = [Text(remark.key, **remark.details) for remark in run["source"].remarks]
    summary = [heading, *_describe_findings(run), describe_split_kind(run), *describe_split(run)]
    parts = [render_lines(remarks), render_lines(summary)]
    if run.output["problem"]:
        parts.append(render_lines([describe_problem(run), Text("rules.caution")]))
        parts.append(render_lines(list_rules(run.models["split"], run.models["untested"])))
        return "\n\n".join(filter(None, parts))

    is_over_budget = any("seconds" in entry for entry in run.output["scores"].values())
    notes = [Text(f"metric_note.{run.output['metric']}"), describe_comparison(run)]
    notes += [Text("report.budget")] * is_over_budget
    parts.append(render_table(*_tabulate_models(run)))
    parts.append(render_lines([*notes, describe_random_score(run)]))
    if run["by"]:
        model = get_model_title(run, run.output["search"]["model"])
        key = "report.subgroups_test" if run["open_test"] else "report.subgroups_folds"
        parts.append(render_lines([Text(key, name=run["by"], model=model)]))
        parts.append(render_table(*_tabulate_subgroups(run)))
    parts.append(render_lines(_describe_test(run)))
    return "\n\n".join(filter(None, parts))


def _tabulate_models(run: Run) -> tuple[list[str], list[list[Words]]]:
    """Return the header's text keys, and a row for each model."""
    random_scores, rows = run.output["split"]["random_scores"], []
    for name, entry in run.output["scores"].items():
        cells: list[Words] = [get_model_title(run, name)]
        if "skipped" in entry:
            cells.append(describe_skip(entry))
        else:
            cells += [format_score(run, entry["cv"]), ["± ", format_score(run, entry["spread"])]]
            cells += [format_score(run, random_scores[name])] if random_scores else []
        rows.append(cells)
    header_keys = ["value.algorithm", "report.cv", "report.spread"]
    return header_keys + ["report.random"] * bool(random_scores), rows


def _tabulate_subgroups(run: Run) -> tuple[list[str], list[list[Words]]]:
    rows = []
    for label, entry in run.result["subgroups"].items():
        cells: list[Words] = [label or Text("rules.missing"), Num(entry["rows"]), "–", ""]
        if entry["interval"]:
            low, high = (format_score(run, bound) for bound in entry["interval"])
            cells[2:] = [
                format_score(run, entry["score"]),
                Text("report.range", low=low, high=high),
            ]
        rows.append(cells)
    return [
        "subgroups.name",
        "subgroups.rows",
        f"metric.{run.output['metric']}",
        "report.interval",
    ], rows


def _describe_findings(run: Run) -> list[Words]:
    messages: list[Words] = [[name, " – ", describe_finding(run, name)] for name in run["findings"]]
    has_excluded = any(name not in run["features"] for name in run["findings"])
    return messages + [Text("report.bring_back")] * has_excluded


def _describe_test(run: Run) -> list[Words]:
    tuned = run.output["search"]
    if not run["open_test"]:
        return [Text("report.sealed")]
    low, high = (format_score(run, bound) for bound in compute_test_interval(run))
    model, params = get_model_title(run, tuned["model"]), format_params(tuned["best"])
    test, baseline = format_score(run, tuned["test"]), format_score(run, tuned["test_baseline"])
    return [
        Text("report.tuned", model=model, settings=params, score=format_score(run, tuned["cv"])),
        Text("report.test", score=test, low=low, high=high, baseline=baseline),
    ]
