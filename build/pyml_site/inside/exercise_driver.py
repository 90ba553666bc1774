"""Checks right and wrong solutions of an exercise, to trace the files that this opens."""

import json

from pyml.bridge import Bridge
from pyml.checking.registry import find_exercise


def run_exercise(exercise_id: str) -> None:
    exercise, bridge = find_exercise(exercise_id), Bridge()
    wrong_solutions = map(exercise.make_wrong_solution, list(exercise.mistakes)[:1])
    sources = [exercise.read_starter("en"), exercise.read_solution(), *wrong_solutions, "1 / 0"]
    for source in [*sources, "import collections, itertools, math, random, statistics"]:
        request = {"lab": f"exercise-{exercise_id}", "values": {}, "code": {"source": source}}
        bridge.handle(json.dumps(request), b"")
