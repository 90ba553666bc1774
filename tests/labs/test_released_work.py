"""Each lab's `experiment.py` of release 0.2.0 still runs as a learner's saved code."""

import json
from base64 import b64decode
from pathlib import Path

import numpy as np
import pytest

from pyml.bridge.encoding import encode_response
from pyml.bridge.responses import build_response
from pyml.registry import find_lab
from pyml.runner import Runner


def decode_array(entry):
    if entry.keys() == {"bytes", "shape"}:
        return np.frombuffer(b64decode(entry["bytes"]), np.uint8).reshape(entry["shape"])
    return entry


WORK_FILE = Path(__file__).parents[1] / "fixtures" / "release-0.2.0" / "work.json"
WORKS = {
    work["lab"]: work
    for work in json.loads(WORK_FILE.read_bytes(), object_hook=decode_array)["works"]
}


@pytest.mark.parametrize("lab_id", WORKS)
def test_saved_code_runs_with_saved_values_on_every_tab(lab_id):
    lab, work = find_lab(lab_id), WORKS[lab_id]
    (source,) = (code["text"] for code in work["code"].values())
    values = work["values"] | work.get("snapshots", {})
    if lab.program:
        assert Runner(lab).run(values | {lab.program: source}).result["error"] is None
        return
    runner = Runner(lab, source)
    for tab in lab.get_param(lab.tabs).options if lab.tabs else [None]:
        if (lab_id, tab) == ("logistic-regression", "fit"):
            continue  # The saved code lists the tabs of release 0.2.0, which lacks this one.
        run = runner.run(values | ({lab.tabs: tab} if tab else {}), seconds=0.05, lazy=True)
        assert json.loads(encode_response(build_response(run))[0])["scene"]["stage"]
