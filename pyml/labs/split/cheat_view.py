"""The cheat tab: accuracy on a leaky or unrepresentative test set, and on new data."""

from typing import Any

from pyml.evaluation.scores import format_accuracy
from pyml.lab import Run
from pyml.labs.split import plots
from pyml.labs.split.faces import draw_discs
from pyml.scene import (
    Button,
    Buttons,
    Cell,
    Controls,
    Figure,
    Figures,
    Note,
    Num,
    Panel,
    Row,
    Scene,
    Table,
    Text,
    Words,
)


def make_cheat_scene(run: Run) -> Scene:
    selected = run["cheat"]
    scenario = run.models["cheats"][selected]
    rows: list[list[Words]] = []
    for learner, scores in run.output["cheats"][selected].items():
        is_active = learner == run["learner"]
        cells = [Cell(Num(score, ".0%"), strong=is_active) for score in scores.values()]
        rows.append([Text(f"option.learner.{learner}"), *cells])
    buttons = [
        Button(Text(f"option.cheat.{option}"), sets={"cheat": option}, pressed=option == selected)
        for option in run.models["cheats"]
    ]
    return Scene(
        Row([_make_score_panel(run, scenario, "exam"), _make_score_panel(run, scenario, "later")]),
        [
            Buttons(buttons, label=Text("value.cheat"), columns=2),
            Controls(["learner"]),
            Table(["", Text("cheat.in_exam"), Text("cheat.afterwards")], rows),
            Note(Text(f"cheat.{selected}"), lines=4),
        ],
    )


def _make_score_panel(run: Run, scenario: dict[str, Any], subset: str) -> Panel:
    model = scenario["models"][run["learner"]]
    pets, training = scenario[subset], scenario["training"]
    correct_count, total = plots.count_correct(model, pets), len(pets.y)
    is_exam = subset == "exam"
    is_leaked = (pets.X[:, None] == training.X).all(axis=2).any(axis=1) & is_exam
    highlights = draw_discs(pets.X[is_leaked], plots.FACE_RADIUS * 1.5, tone="orange", opacity=0.3)
    label = Text("cheat.promised" if is_exam else "cheat.delivered")
    caption = Text("cheat.known", count=int(is_leaked.sum())) if is_exam else Text("cheat.rings")
    baseline = Text("score.count", right=plots.count_baseline(training, pets), total=total)
    interval = format_accuracy(correct_count, total)
    plot = plots.make_feature_plot(run, model, [highlights, *plots.draw_results(run, model, pets)])
    score = Figures([Figure(label, Text("score.count", right=correct_count, total=total))])
    note = Note([interval, ". ", Text("score.baseline", score=baseline), ". ", caption], lines=3)
    return Panel(Text(f"cheat.{subset}"), [plot, score, note], first=is_exam)
