"""Presents an exercise as a lab, so that the page stores, links and prints it like any other."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pyml.checking.registry import find_exercise, get_sorted_exercises
from pyml.checking.view import make_scene
from pyml.exercise import HINT_COUNT, Exercise
from pyml.lab import Derived, Lab, Task
from pyml.params import Choice, Integer, Toggle, Writing
from pyml.registry import EXERCISE_PREFIX

MAX_PROGRAM_LENGTH = 1_000_000


@dataclass(frozen=True, eq=False, kw_only=True)
class ExerciseLab(Lab):
    exercise: Exercise

    @property
    def package_name(self) -> str:
        return "pyml.checking"

    @property
    def directory(self) -> Path:
        return self.exercise.directory


@cache
def make_lab(exercise_id: str) -> ExerciseLab:
    exercise = find_exercise(exercise_id)
    solution = {"program": exercise.read_solution()}
    return ExerciseLab(
        id=EXERCISE_PREFIX + exercise.id,
        chapter="your-turn",
        position=exercise.position,
        exercise=exercise,
        params=[
            Choice("exercise", exercise.id, options=[exercise.id], internal=True),
            Writing("program", limit=MAX_PROGRAM_LENGTH, internal=True),
            Integer("hint_count", 0, low=0, high=HINT_COUNT, passing=True),
            Toggle("shows_solution", False, passing=True),
            *exercise.params,
        ],
        program="program",
        derived=[Derived(["program"], lambda: {"program": exercise.read_starter("en")})],
        view=lambda run: make_scene(exercise, run),
        results=["is_correct", "mistake"],
        tasks=[Task("solved", lambda run: run.output["is_correct"], solution)],
    )


def list_exercise_labs() -> list[ExerciseLab]:
    return [make_lab(exercise.id) for exercise in get_sorted_exercises()]
