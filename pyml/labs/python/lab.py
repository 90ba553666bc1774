from pathlib import Path

from pyml.exercises.iris_workflow.exercise import EXERCISE as IRIS_WORKFLOW
from pyml.lab import Derived, Lab, Prediction, Run, Task, Values
from pyml.labs.python.view import cover, view
from pyml.params import Choice, Files, Writing

EXAMPLES = ["line", "classifier", "table", "tea", "exercise", "own"]


def _read_example(example: str) -> str:
    return (Path(__file__).parent / "examples" / f"{example}.py").read_text(encoding="utf-8")


def _derive_program(example: str) -> Values:
    return {"program": _read_example(example)}


def _is_wave_fitted(run: Run) -> bool:
    error = run.model["variables"].get("error")
    return run["example"] == "line" and isinstance(error, float) and error < 0.05


def _compare_scaling(run: Run) -> str | None:
    match run.model["variables"].get("scores"):
        case {"raw": float(raw), "scaled": float(scaled)}:
            return "same" if abs(raw - scaled) < 0.03 else "raw" if raw > scaled else "scaled"
    return None


def _is_exercise_done(run: Run) -> bool:
    return bool(run.output["checks"].get("test"))


LAB = Lab(
    id="python",
    chapter="your-turn",
    position=2,
    params=[
        Choice("example", "line", options=EXAMPLES, passing=True),
        Writing("program", limit=1_000_000, internal=True),
        Files("files", []),
    ],
    tabs="example",
    program="program",
    derived=[Derived(["program"], _derive_program)],
    view=view,
    cover=cover,
    results=["printed", "error", "checks"],
    tasks=[
        Task("wave", _is_wave_fitted, {"program": _read_example("line").replace("= 1\n", "= 3\n")}),
        Prediction(
            "scaling", ["raw", "same", "scaled"], {"example": "classifier"}, _compare_scaling
        ),
        Task(
            "exercise",
            _is_exercise_done,
            {"example": "exercise", "program": IRIS_WORKFLOW.read_solution()},
        ),
    ],
)
