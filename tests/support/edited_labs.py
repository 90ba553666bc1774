"""Runs a lab with replacements in its algorithm file."""

import json

from pyml.bridge import Bridge
from pyml.bridge.encoding import encode_response
from pyml.bridge.responses import build_response
from pyml.editing import Edits, load_edited_runner
from pyml.execution.serialization import to_jsonable
from pyml.registry import find_lab
from support.algorithms import apply_suggestion, read_algorithm
from support.scenes import check_text, find_nodes, list_tab_values


def load_with_replacements(lab_id, replacements, source=None):
    """Return a runner for `source` (default: the algorithm file), with each key replaced."""
    source = source or read_algorithm(find_lab(lab_id))
    for old, new in replacements.items():
        assert old in source, f"the source lacks {old!r}"
        source = source.replace(old, new)
    return load_edited_runner(lab_id, Edits(algorithm=source))


def check_every_tab(runner, **values):
    """Check that each tab renders, has all its texts, and sets only valid values."""
    lab = runner.lab
    for tab in list_tab_values(lab):
        response = build_response(runner.run(values | tab, lazy=True))
        assert encode_response(response)
        for node in find_nodes(to_jsonable(response["scene"])):
            if node["type"] == "Text":
                check_text(lab, node["key"], node.get("args", ()))
            sets = node.get("sets") or []
            for changes in filter(None, sets if isinstance(sets, list) else [sets]):
                lab.clean_values(changes)


def run_with_edit(lab, edit=None, **values):
    """Return the run and its serialised scene. `edit` is (old, new), by default the suggestion."""
    assert edit is None or read_algorithm(lab).count(edit[0]) == 1
    source = apply_suggestion(lab) if edit is None else read_algorithm(lab).replace(*edit)
    run = load_edited_runner(lab.id, Edits(algorithm=source)).run(values, lazy=True)
    return run, to_jsonable(run.lab.view(run))


def collect_text_arguments(lab, scene):
    """Return the arguments of each text in `scene` by its key, after checking that it exists."""
    texts = {text["key"]: text.get("args", {}) for text in find_nodes(scene, {"Text"})}
    for key, arguments in texts.items():
        check_text(lab, key, arguments)
    return texts


def list_text_arguments(scene, key):
    return [text.get("args") for text in find_nodes(scene, {"Text"}) if text["key"] == key]


def send_request(lab_id, **fields):
    request = {"lab": lab_id, "values": {}, "language": "en", **fields}
    message, blob = Bridge().handle(json.dumps(request), b"")
    return json.loads(message), blob
