"""Finds the exercises: directories with an `exercise.py`, in pyml or beside users' own labs."""

import importlib
from pathlib import Path

from pyml.errors import InputError
from pyml.exercise import EXERCISES_PACKAGE, Exercise
from pyml.registry import list_user_directories


def list_exercise_ids() -> list[str]:
    """Return the ids of all exercises, in alphabetical order."""
    search_path = importlib.import_module(EXERCISES_PACKAGE).__path__
    search_path[1:] = list_user_directories()
    files = (file for path in search_path for file in Path(path).glob("*/exercise.py"))
    return sorted({file.parent.name.replace("_", "-") for file in files})


def find_exercise(exercise_id: str) -> Exercise:
    if exercise_id not in (ids := list_exercise_ids()):
        raise InputError("unknown_exercise", name=str(exercise_id), known=", ".join(ids))
    module = f"{EXERCISES_PACKAGE}.{exercise_id.replace('-', '_')}.exercise"
    exercise: Exercise = importlib.import_module(module).EXERCISE
    return exercise


def get_sorted_exercises() -> list[Exercise]:
    return sorted(map(find_exercise, list_exercise_ids()), key=lambda exercise: exercise.position)
