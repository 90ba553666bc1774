"""Builds the HTML of a widget's iframe: the page's renderer, with one run as its initial state."""

import json
from typing import Any

import numpy as np

import pyml
from pyml import texts
from pyml.bridge.encoding import serialize_response
from pyml.bridge.responses import build_response
from pyml.declaration import declaration
from pyml.lab import Run
from pyml.notebook import FRONT

CSP = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src blob: data:"
)


def build_page(run: Run) -> str:
    lab = run.lab
    site = {
        "version": pyml.__version__,
        "texts": {
            name: texts.read_shared_texts(name) | lab.read_texts(name) for name in texts.LANGUAGES
        },
        "labs": [],
        "lab": declaration(lab)
        | {"packs": [], "previews": {"": serialize_response(build_response(run))}},
        "values": serialize_response(_get_page_values(run)),
    }
    data = json.dumps(site).replace("<", "\\u003c")
    script, styles = ((FRONT / name).read_text("utf-8") for name in ("lab.js", "lab.css"))
    return (
        f'<!doctype html><meta http-equiv="Content-Security-Policy" content="{CSP}">'
        f'<style>{styles}</style><body><script id="site" type="application/json">{data}</script>'
        f"<script>{script}</script>"
    )


def _get_page_values(run: Run) -> dict[str, Any]:
    """Return the run's values, omitting generated ones so that they follow their controls."""
    derived = {name for group in run.lab.derived for name in group.names}
    generated = {name for name in derived if run.given.get(name) is None}
    return {
        param.name: None if (value := run[param.name]) is None else _to_exact(param.for_page(value))
        for param in run.lab.params
        if not param.internal and param.name not in generated
    }


def _to_exact(value: Any) -> Any:
    """Convert `value` to types that the bridge preserves; it rounds float arrays, for example."""
    if isinstance(value, dict):
        return {key: _to_exact(entry) for key, entry in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_to_exact, value))
    if not isinstance(value, np.ndarray):
        return value
    if value.dtype != np.uint8:
        return value.tolist()
    return value if value.ndim > 1 else value.tobytes()  # An image, or a file's bytes.
