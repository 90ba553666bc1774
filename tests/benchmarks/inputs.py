"""The values with which labs are timed. Each call has a new seed, to prevent cache hits."""

import json
import random
from urllib.parse import urlencode

import numpy as np

from pyml.datasets.hands import GESTURES, draw_hand

# The parameters that increase the workload. `repeats` only repeats it, and is excluded.
SIZE_PARAMS = ["size", "count", "classes", "groups", "k", "depth", "max_depth", "degree", "columns"]
SIZE_PARAMS += ["kept", "episode"]


def make_default_values(lab):
    has_seed = any(param.name == "seed" for param in lab.params)
    return {"seed": random.randrange(2**31 - 1)} if has_seed else {}


def make_200_point_values(lab):
    return make_default_values(lab) | {
        p.name: 200 for p in lab.params if p.name in ("size", "count")
    }


def make_largest_settings(lab):
    """Return the maximum of each of `SIZE_PARAMS`, or None if the lab has none."""
    values = {param.name: param.high for param in lab.params if param.name in SIZE_PARAMS}
    if lab.id == "network":
        hidden, features = lab.get_param("hidden"), lab.get_param("features")
        values |= {"hidden": [hidden.high] * hidden.limit, "features": [*range(features.limit)]}
    return make_default_values(lab) | values if values else None


def make_largest_lists(lab):
    """Return maximum-length values, which are too long for a link or a command line."""
    rng = np.random.default_rng()

    def get_limit(name):
        return lab.get_param(name).limit

    def make_text(count):
        return " ".join(f"w{number}" for number in rng.zipf(1.3, count) % 5000)

    factories = {
        "roc": lambda: {
            "scores": rng.random(get_limit("scores")),
            "labels": rng.integers(0, 2, get_limit("scores")),
        },
        "digits": lambda: {"strokes": [rng.normal(size=(get_limit("strokes"), 2)).cumsum(axis=0)]},
        "spam": lambda: {
            "messages": [make_text(150) for _ in range(get_limit("messages"))],
            "labels": rng.integers(0, 2, get_limit("messages")),
        },
        "masked-word": lambda: {"text": make_text(get_limit("text"))[: get_limit("text")]},
        "rock-paper-scissors": lambda: {
            "snapshots": {
                name: [
                    draw_hand(name, seed)
                    for seed in rng.integers(2**30, size=get_limit("snapshots"))
                ]
                for name in GESTURES
            }
        },
    }
    return factories.get(lab.id, dict)()


def format_values(values):
    return {name: v if isinstance(v, str) else json.dumps(v) for name, v in values.items()}


def make_route(lab, values):
    return f"#/{lab.id}?{urlencode(format_values(values))}&v=1"
