"""Messages that describe the train/test split."""

import numpy as np

from pyml.lab import Run
from pyml.labs.own_data.formatting import format_names, format_score, truncate
from pyml.scene import Text


def get_split_kind(run: Run) -> str:
    """Return "random", "groups" or "time". A learner's own `Split` may not say."""
    return getattr(run.models["split"], "kind", "random")


def describe_split_kind(run: Run) -> Text | None:
    """Say in one sentence why the rows are not split at random, or why they should not be."""
    kind, proposal = get_split_kind(run), run["proposal"]
    proposed = {"groups": proposal.group, "time": proposal.time}
    if kind != "random":
        column = run.models["split"].column
        variant = "proposed" if column == proposed[kind] else "chosen"
        return Text(f"split.{kind}.{variant}", name=truncate(column))
    if kind := next((kind for kind, column in proposed.items() if column), ""):
        return Text(f"split.{kind}.ignored", name=truncate(proposed[kind]))
    return None


def describe_random_score(run: Run) -> Text | None:
    """Name the best score under random folds, once all models have one."""
    folds = run.models.get("random_scores")
    if (
        not folds
        or len({len(scores) for scores in folds.values()} - {0}) > 1
        or not all(folds.values())
    ):
        return None
    return Text("split.random_score", score=format_score(run, max(map(np.mean, folds.values()))))


def describe_split(run: Run) -> list[Text]:
    """Return messages on dropped rows, duplicates, class imbalance and the subsets' sizes."""
    split = run.models["split"]
    handled, texts = split.handled, []
    if count := handled["missing_target"]:
        texts.append(Text("handled.missing_target", count=count))
    if count := handled.get("rare_rows"):
        texts.append(Text("handled.rare", count=count, names=format_names(handled["rare_classes"])))
    if (count := handled.get("copies")) and get_split_kind(run) == "random":
        variant = "copies" if handled["copies_kept_together"] else "chance"
        texts.append(Text(f"handled.{variant}", count=count))
    if split.metric == "balanced_accuracy" and not split.problem:
        fractions = np.bincount(split.y) / len(split.y)
        texts.append(Text("handled.imbalance", largest=fractions.max(), smallest=fractions.min()))
    if not split.problem:
        sizes = {"training": len(split.training), "test": len(split.test)}
        texts.append(Text("handled.split", folds=len(split.folds), **sizes))
        if abs((fraction := len(split.test) / len(split.y)) - 0.2) > 0.07:
            texts.append(Text("handled.uneven", share=fraction))
    return texts


def describe_problem(run: Run) -> Text:
    return Text(f"problem.{run.models['split'].problem}", target=truncate(run["target"]))
