"""Runs a lab's examples, actions and extreme values, to trace the files that it opens."""

import math
from contextlib import suppress

from pyml.bridge.encoding import encode_response
from pyml.bridge.responses import compute_response, run_action
from pyml.registry import find_lab
from pyml.runner import get_runner


def run_lab(lab_id: str) -> None:
    lab = find_lab(lab_id)
    for values in lab.list_examples():
        encode_response(compute_response(lab_id, values, seconds=math.inf))
    tabs = [{lab.tabs: tab} for tab in lab.get_param(lab.tabs).extremes()] if lab.tabs else [{}]
    # Some actions and values are valid only in combination with others, so errors are ignored.
    for action in lab.actions:
        with suppress(Exception):
            encode_response(run_action(get_runner(lab_id), {}, action))
    for param in lab.params:
        for value in param.extremes():
            for tab in tabs:
                with suppress(Exception):
                    values = tab | {param.name: value}
                    response = compute_response(lab_id, values, seconds=0.02, is_interactive=True)
                    encode_response(response)
