import math

import numpy as np

from pyml.lab import Run
from pyml.labs.spam import counts_view, filter_view, training_view
from pyml.labs.spam.formatting import CLASS_NAMES, format_probability
from pyml.scene import (
    CLASS_TONES,
    Block,
    Button,
    Buttons,
    Controls,
    Figure,
    Figures,
    Note,
    Num,
    Presets,
    Scene,
    Text,
)

STAGE_BUILDERS = {
    "filter": filter_view.make_filter_stage,
    "counts": counts_view.make_counts_stage,
    "training": training_view.make_training_stage,
}
SPAM_WORDS = {"en": ("free", "prize"), "de": ("gratis", "Preis")}  # For the task "smuggle".


def make_scene(run: Run) -> Scene:
    not_spam, spam = np.bincount(run["labels"], minlength=2)
    baseline = max(not_spam, spam) / (not_spam + spam) if not_spam + spam else None
    scores = [
        Figure(Text("plane.validation"), Num(run.output["validation"], ".0%")),
        Figure(Text("plane.baseline"), Num(baseline, ".0%")),
    ]
    side: list[Block] = [
        _make_prediction_figure(run),
        Controls(["smoothing"]),
        _make_list_buttons() if run["mode"] == "training" else Presets(),
        Figures(scores),
        Note(Text("scores_key")),
        Controls(["language"]),
    ]
    first, second = SPAM_WORDS[run["language"]]
    facts = {"spam": spam, "others": not_spam, "first": first, "second": second}
    return Scene(STAGE_BUILDERS[run["mode"]](run), side, facts)


def _make_prediction_figure(run: Run) -> Figures:
    probability = run.output["spam_probability"]
    if probability is None or math.isnan(probability):
        return Figures([Figure(Text("writing.title"), Text("verdict.none"))])
    label, title = int(run.output["is_spam"]), Text("verdict.title", chance=format_probability(run))
    return Figures([Figure(title, Text(f"class.{CLASS_NAMES[label]}"), tone=CLASS_TONES[label])])


def _make_list_buttons() -> Block:
    clear = Button(Text("list.clear"), sets={"messages": [], "labels": []})
    restore = Button(Text("list.restore"), sets={"messages": None, "labels": None})
    return Buttons([clear, restore], Text("value.messages"))
