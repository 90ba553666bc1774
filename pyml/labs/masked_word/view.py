from pyml.lab import Run
from pyml.labs.masked_word import check_view
from pyml.labs.masked_word.game_view import make_game_scene
from pyml.labs.masked_word.pairs_view import make_pairs_scene
from pyml.scene import (
    Block,
    Button,
    Buttons,
    Controls,
    Figure,
    Figures,
    Note,
    Num,
    Panel,
    Row,
    Scene,
    Text,
)

MAX_TEXT_LENGTH = 50_000
MIN_GAP_COUNT = 100  # With fewer validation gaps, the accuracy is unreliable.
SCENE_BUILDERS = {
    "pairs": make_pairs_scene,
    "check": check_view.make_check_scene,
    "game": make_game_scene,
}


def make_scene(run: Run) -> Scene:
    counts = run.output["pairs"]
    if run["mode"] == "text":
        scene = _make_text_scene(run)
    elif counts["training" if run["mode"] == "pairs" else "validation"]:
        scene = SCENE_BUILDERS[run["mode"]](run)
    else:
        buttons = Buttons([Button(Text("text.edit"), sets={"mode": "text"}), _make_story_button()])
        scene = Scene(Panel(Text("text.title"), [Note(Text("text.too_short"), "empty")]), [buttons])
    sizes = {"counted": counts["training"], "held_out": counts["validation"]}
    scores = run.output["scores"]
    comparison = Text("scores.unknown" if None in scores.values() else "scores.known", **scores)
    scene.facts = {**scores, **sizes, "scores": comparison}
    return scene


def _make_story_button() -> Button:
    return Button(Text("text.story"), sets={"text": None})


def _make_text_scene(run: Run) -> Scene:
    counts = run.output["pairs"]
    editor: list[Block] = [
        Controls(["text"]),
        Buttons([Button(Text("text.clear"), sets={"text": ""}), _make_story_button()]),
        Note(Text("text.limit", used=len(run["text"]), limit=MAX_TEXT_LENGTH)),
    ]
    note = Note(Text("text.about"), lines=3)
    if 0 < counts["validation"] < MIN_GAP_COUNT:
        note = Note(Text("text.few", count=counts["validation"]), "notice")
    placeholder = Note(Text("text.too_short"), "empty")
    curve = check_view.make_learning_curve(run) if counts["validation"] else placeholder
    sizes = [Figure(Text(f"text.{name}"), Num(count)) for name, count in counts.items()]
    editor_panel = Panel(Text("text.title"), editor, grow=1.2)
    stage = Row([editor_panel, Panel(Text("curve.title"), [curve, Figures(sizes)])])
    return Scene(
        stage, [check_view.make_score_figures(run), Controls(["context", "read", "language"]), note]
    )
