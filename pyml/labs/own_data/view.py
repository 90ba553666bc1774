from pyml.lab import Run
from pyml.labs.own_data import (
    columns_view,
    compare_view,
    explain_view,
    predict_view,
    scatter_view,
    table_view,
)
from pyml.labs.own_data.rules_view import make_rules_panel
from pyml.labs.own_data.split_summary import describe_problem, get_split_kind
from pyml.labs.own_data.values import TRAINING_TABS
from pyml.scene import Button, Buttons, Note, Panel, Scene, Text

TAB_VIEWS = {
    "table": table_view.make_scene,
    "columns": columns_view.make_scene,
    "scatter": scatter_view.make_scene,
    "compare": compare_view.make_comparison_scene,
    "test": compare_view.make_test_scene,
    "explain": explain_view.make_scene,
    "predict": predict_view.make_scene,
}


def view(run: Run) -> Scene:
    stage = run["stage"]
    if stage in TRAINING_TABS and run.models["split"].problem:
        buttons = Buttons([Button(Text("problem.fix"), sets={"stage": "columns"}, primary=True)])
        if rules := run.models.get("untested"):
            notes = [Note(Text("rules.caution"), "notice"), Note(describe_problem(run))]
            return Scene(make_rules_panel(run, rules), [*notes, buttons])
        note = Note(describe_problem(run), "empty")
        return Scene(Panel(Text(f"option.stage.{stage}"), [note]), [buttons])
    scene = TAB_VIEWS[stage](run)
    scene.progress = _compute_progress(run) if stage in TRAINING_TABS else None
    return scene


def _compute_progress(run: Run) -> float:
    """Return the mean completed fraction of the stages that the current tab needs."""
    split, stage = run.models["split"], run["stage"]
    score_tables = [run.models["comparison"]["scores"]]
    if stage != "compare":
        score_tables.append(run.models["search"]["scores"])
    elif get_split_kind(run) != "random":
        score_tables.append(run.models["random_scores"])
    fractions = [
        sum(map(len, scores.values())) / max(len(scores) * len(split.folds), 1)
        for scores in score_tables
    ]
    if stage == "explain":
        fractions.append(len(run.output["importance"] or ()) / split.X.shape[1])
    if stage == "predict":
        fractions.append(len(run.output["predictions"]) / len(run["cases"]))
    return sum(fractions) / len(fractions)
