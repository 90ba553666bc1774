"""The page writes a missing number as a dash, which must not end up in a sentence."""

import pytest

from pyml.registry import find_lab
from support.scenes import (
    LAB_IDS,
    find_nodes,
    find_placeholders,
    get_page_response,
    list_tab_values,
)

LABS = [
    "linear-regression",
    "logistic-regression",
    "naive-bayes",
    "forest",
    "svm",
    "network",
    "tree",
]


@pytest.mark.parametrize("points", [[], [[1, 1, 0, 0], [2, 1, 0, 0]], [[1, 1, 0, 0], [2, 1, 1, 0]]])
@pytest.mark.parametrize("lab_id", [lab_id for lab_id in LABS if lab_id in LAB_IDS])
def test_no_text_argument_is_none(lab_id, points):
    lab = find_lab(lab_id)
    overrides = {"points": points, "samples": points, "lift_points": points, "reveal": True}
    values = {param.name: overrides[param.name] for param in lab.params if param.name in overrides}
    for tab in list_tab_values(lab):
        scene = get_page_response(lab, values | tab)["scene"]
        for language in ("de", "en"):
            for name, _ in find_placeholders(lab.read_texts(language)["lesson"]):
                assert scene["facts"][name] is not None, name
        for text in find_nodes(scene, {"Text"}):
            assert None not in text.get("args", {}).values(), text["key"]
