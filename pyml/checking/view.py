"""An exercise's scene: the editor, the feedback, and the picture twice."""

from typing import Literal

from pyml.checking.attempt import Attempt
from pyml.checking.pictures import draw_attempt, draw_reference
from pyml.checking.verdict import Verdict
from pyml.exercise import HINT_COUNT, Exercise
from pyml.lab import Run
from pyml.params import Numbers
from pyml.scene import (
    Block,
    Button,
    Buttons,
    Column,
    Controls,
    Note,
    Panel,
    Row,
    Scene,
    Text,
    Words,
)
from pyml.scene.forms import Form
from pyml.scene.program import Checks, Console, Editor, Snippet


def make_scene(exercise: Exercise, run: Run) -> Scene:
    attempt: Attempt = run.model
    verdict = attempt.verdict
    blocks = _make_feedback(exercise, run) if run["program"] else [Note(Text("exercise.press_run"))]
    title = Text("exercise.solved" if verdict.is_correct else "exercise.feedback")
    feedback = Panel(title, [Form(blocks, wide=True), _make_help_button(run)], first=True)
    results = Column([feedback, _make_pictures(exercise, run)])
    editor = Panel(Text("exercise.program"), [Editor()], first=True)
    outputs = attempt.console.outputs
    console = Panel(Text("console.title"), [Console(outputs)], grow=4, first=True)
    code = Column([editor, console if outputs or verdict.code_error else None])
    return Scene(Row([code, results]), [], code_error=verdict.code_error)


def make_steps_block(verdict: Verdict) -> Checks:
    titles = [Text(f"step.{name}") for name in verdict.steps]
    return Checks(titles, list(verdict.steps.values()), _join_messages(verdict))


def _join_messages(verdict: Verdict) -> Words:
    return [part for message in verdict.messages for part in (message, " ")]


def _make_feedback(exercise: Exercise, run: Run) -> list[Block]:
    verdict = run.model.verdict
    if verdict.is_correct and run["shows_solution"]:
        return [Snippet(exercise.read_solution())]
    kind: Literal["success", "notice"] = "success" if verdict.is_correct else "notice"
    blocks: list[Block] = [
        make_steps_block(verdict) if verdict.steps else Note(_join_messages(verdict), kind)
    ]
    for name in ("call", "expected", "actual"):
        if (text := getattr(verdict, name)) is not None:
            is_example = name == "expected" and getattr(exercise.goal, "judge", None)
            blocks.append(Snippet(text, Text(f"exercise.{'example' if is_example else name}")))
    if not verdict.is_correct:  # The newest hint comes first, so that it needs no scrolling.
        numbers = range(run["hint_count"], 0, -1)
        hints = [Text("exercise.hint", number=n, text=Text(f"hints.{n}")) for n in numbers]
        blocks[:0] = [Note(hint) for hint in hints[:1]]
        blocks += [Note(hint) for hint in hints[1:]]
    return blocks


def _make_help_button(run: Run) -> Buttons:
    if run.model.verdict.is_correct:
        is_shown = run["shows_solution"]
        label = Text("exercise.solution")
        return Buttons([Button(label, sets={"shows_solution": not is_shown}, pressed=is_shown)])
    number = min(run["hint_count"] + 1, HINT_COUNT)
    label = Text("exercise.show_hint", number=number, count=HINT_COUNT)
    return Buttons(
        [Button(label, sets={"hint_count": number}, disabled=number == run["hint_count"])]
    )


def _make_pictures(exercise: Exercise, run: Run) -> Panel:
    values = {param.name: run[param.name] for param in exercise.params}
    subject = run.model.subject
    own = None if subject is None else run.cached(draw_attempt, exercise, subject, values)
    reference = run.cached(draw_reference, exercise, values)
    columns = [
        Column([Note(Text("exercise.own")), own or Note(Text("exercise.no_picture"), "empty")]),
        Column([Note(Text("exercise.reference")), reference]),
    ]
    names = [param.name for param in exercise.params if not isinstance(param, Numbers)]
    controls = Controls(names) if names else None
    return Panel(Text("picture"), [Row(columns, stay=True), controls], grow=1.25, main=True)
