import pytest

from pyml.registry import find_lab
from support.scenes import LAB_IDS, MARK_TYPES, find_nodes, get_page_response


@pytest.mark.parametrize("lab_id", LAB_IDS)
def test_every_tappable_mark_has_a_tip(lab_id):
    lab = find_lab(lab_id)
    for values in lab.list_examples():
        for mark in find_nodes(get_page_response(lab, values, seconds=0.1), MARK_TYPES):
            sets, tips = mark.get("sets"), mark.get("tip")
            item_changes = sets if isinstance(sets, list) else [sets]
            names = tips if isinstance(tips, list) else [tips] * len(item_changes)
            assert all(
                name for changes, name in zip(item_changes, names, strict=False) if changes
            ), values
