"""Finds the labs: every directory in the package `pyml.labs` that has a `lab.py`."""

import importlib
from collections.abc import Iterable, MutableSequence
from pathlib import Path

from pyml.errors import InputError
from pyml.lab import CHAPTERS, LABS_PACKAGE, Lab

EXERCISE_PREFIX = "exercise-"  # The page shows an exercise as a lab whose id starts with this.


def lab_ids() -> list[str]:
    """Return the ids of all labs, in alphabetical order."""
    files = (file for path in _get_search_path() for file in Path(path).glob("*/lab.py"))
    return sorted({file.parent.name.replace("_", "-") for file in files})


def add_labs(folder: str | Path) -> None:
    """Register each subdirectory of `folder` that has a `lab.py` or an `exercise.py`."""
    directory = str(Path(folder).resolve(strict=True))
    if directory not in _get_search_path():
        _get_search_path().append(directory)
    importlib.invalidate_caches()


def find_lab(lab_id: str) -> Lab:
    if lab_id not in lab_ids():
        if str(lab_id).startswith(EXERCISE_PREFIX):
            return _find_exercise_lab(lab_id)
        raise InputError("unknown_lab", name=str(lab_id), known=", ".join(lab_ids()))
    lab: Lab = importlib.import_module(f"{LABS_PACKAGE}.{lab_id.replace('-', '_')}.lab").LAB
    return lab


def get_sorted_labs(ids: Iterable[str] = ()) -> list[Lab]:
    """Return the labs with these `ids`, or all, in the order of the start page."""
    labs = map(find_lab, set(ids) or lab_ids())
    return sorted(labs, key=lambda lab: (CHAPTERS.index(lab.chapter), lab.position))


def list_user_directories() -> list[str]:
    """Return the directories from `add_labs` and PYML_LAB_PATH."""
    return list(_get_search_path()[1:])


def _find_exercise_lab(lab_id: str) -> Lab:
    module = importlib.import_module("pyml.checking.exercise_lab")
    lab: Lab = module.make_lab(lab_id.removeprefix(EXERCISE_PREFIX))
    return lab


def _get_search_path() -> MutableSequence[str]:
    return importlib.import_module(LABS_PACKAGE).__path__
