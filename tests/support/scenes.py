"""Inspect and validate scenes."""

import json
import math
import os
import re

import pytest

import pyml
from pyml import texts
from pyml.bridge.encoding import encode_response
from pyml.bridge.responses import compute_response
from pyml.execution.serialization import to_jsonable
from pyml.runner import get_runner
from pyml.scene import CLASS_TONES

LAB_IDS = os.environ.get("PYML_LABS", ",".join(pyml.lab_ids())).split(",")
THOROUGH = bool(os.environ.get("PYML_THOROUGH"))
LONG_LABS = ["tree-depth", "six-methods"]  # They train for many seconds.
requires_thorough = pytest.mark.skipif(not THOROUGH, reason="long, so it needs PYML_THOROUGH=1")
TRAINED_LABS = [
    pytest.param(lab, marks=[requires_thorough] * (lab in LONG_LABS)) for lab in LAB_IDS
]
# For checks of the page's shared code, where native tests check each lab's own part.
SAMPLE_LAB_IDS = ["knn", "network", "digits", "svm", "iris", "python"]
SAMPLED_LABS = [
    pytest.param(lab, marks=[requires_thorough] * (lab not in SAMPLE_LAB_IDS)) for lab in LAB_IDS
]
TONES = {*CLASS_TONES, "ink", "muted", "faint", "well", "paper", "accent", "orange", None}
COORDINATE_FIELDS = {"x", "y", "x1", "y1", "x2", "y2"}
MARK_TYPES = {"Dots", "Line", "Segments", "Rects", "Labels"}
NUMBER_FORMAT = re.compile(r"\+?(d|\.\d+[f%]|(\.\d+)?g)")


def get_page_response(lab, values, seconds=math.inf):
    """Return the final response for `values`, decoded from JSON as the page receives it."""
    return json.loads(encode_response(compute_response(lab.id, values, seconds=seconds))[0])


def list_tab_values(lab):
    """Return the values that select each tab, or `[{}]` for a lab without tabs."""
    return [{lab.tabs: tab} for tab in lab.get_param(lab.tabs).options] if lab.tabs else [{}]


def find_nodes(node, kinds=None):
    """Yield the blocks, marks and texts under `node` whose type is in `kinds` (None: all)."""
    if isinstance(node, dict):
        if "type" in node and (kinds is None or node["type"] in kinds):
            yield node
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            if isinstance(child, dict | list):
                yield from find_nodes(child, kinds)


def find_in_scene(run, kind):
    """Return the scene's nodes of type `kind`, with unrounded numbers."""
    return list(find_nodes(to_jsonable(run.lab.view(run)), {kind}))


def find_text_arguments(run, key):
    return [text.get("args", {}) for text in find_in_scene(run, "Text") if text["key"] == key]


def find_placeholders(template):
    without_formulas = re.sub(r"\$\$.*?\$\$|\$.*?\$", "", template, flags=re.DOTALL)
    return set(re.findall(r"\{(\w+)(?::([^}]+))?\}", without_formulas))


def check_text(lab, key, args=()):
    all_texts = texts.read_shared_texts("en") | lab.read_texts("en")
    templates = [all_texts[k] for k in (key, f"{key}.one", f"{key}.other") if k in all_texts]
    assert templates, f"no text for {key}"
    for name, _ in find_placeholders("".join(templates)):
        assert name in args, f"text {key} lacks the argument {name}"


def check_mark(mark):
    lengths = {name: len(field) for name, field in mark.items() if isinstance(field, list)}
    assert len(set(lengths.values())) <= 1, f"{mark['type']} has lists of unequal length: {lengths}"
    for name, field in mark.items():
        entries = field if isinstance(field, list) else [field]
        if name in COORDINATE_FIELDS and mark["type"] != "Line":  # In a Line, None is a gap.
            assert None not in entries, f"{mark['type']}.{name} is not finite"
        if name in ("tone", "outline"):
            assert set(entries) <= TONES


def check_scene(lab, values, seconds=math.inf):
    response = get_page_response(lab, values, seconds)
    scene = response["scene"]
    check_text(lab, "lesson", scene["facts"])
    for node in find_nodes(scene):
        if node["type"] == "Text":
            check_text(lab, node["key"], node.get("args", ()))
        if node["type"] == "Num":
            assert NUMBER_FORMAT.fullmatch(node["format"])
        if node["type"] in MARK_TYPES:
            check_mark(node)
        if node["type"] == "Axis":
            assert None not in (node["start"], node["end"]) and node["start"] != node["end"]
        if node["type"] == "Controls":
            for name in node["names"]:
                check_control(lab, name)
        sets = node.get("sets") or []
        for changes in filter(None, sets if isinstance(sets, list) else [sets]):
            for name, value in changes.items():
                assert value is None or lab.get_param(name).clean(value) is not None
    return response


def check_control(lab, name):
    check_text(lab, f"value.{name}")
    for option in getattr(lab.get_param(name), "options", ()):
        check_text(lab, f"option.{name}.{option}")


def run_as_page(lab_id, **values):
    """Run a lab as the page does: with its initial values, and without copying the models."""
    return get_runner(lab_id).run(values)
