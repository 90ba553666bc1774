"""Every value that can change a displayed test score reseals the test set."""

import pytest

from pyml.params import Seal
from pyml.registry import find_lab
from pyml.runner import get_runner
from support.scenes import LAB_IDS, find_in_scene, find_text_arguments

# The values that are no seal settings. A new value must be added to its lab's settings, or here.
PAD_VALUES = "strokes example"
EXEMPT_VALUES = {
    # Selections and settings of other tabs. None chooses or changes the tested model.
    "split": "step query population reveal cheat",
    "polynomial": "query",
    "tree-depth": f"node image mistake {PAD_VALUES}",
    "iris": "shown flower candidate",  # `shown` reaches test flowers only if all models are tested.
    "six-methods": f"method cell slow_too {PAD_VALUES}",  # The same holds for `method`.
    "screening": "prevalence miss_cost alarm_cost",  # These use the validation data.
    "own-data": "upload correction aspect across up feature by taker page case new_rows new_upload",
}
SEALED_LABS = [
    lab for lab in map(find_lab, LAB_IDS) if any(isinstance(param, Seal) for param in lab.params)
]


@pytest.mark.parametrize("lab", SEALED_LABS, ids=lambda lab: lab.id)
def test_every_value_is_a_setting_of_the_seal_or_is_exempt(lab):
    (seal,) = (param for param in lab.params if isinstance(param, Seal))
    names = {param.name for param in lab.params if not param.internal}
    non_settings = names - {*seal.settings, seal.name, seal.looks, lab.tabs, "repeats"}
    assert non_settings == set(EXEMPT_VALUES[lab.id].split())


def test_iris_tests_only_the_chosen_model_and_names_it():
    def count_test_scores(**values):
        run = get_runner("iris").run({"stage": "test", **values}, lazy=True)
        return run, len(find_text_arguments(run, "score.interval"))

    sealed, count = count_test_scores()
    (button,) = (
        node for node in find_in_scene(sealed, "Button") if "open_test" in node.get("sets", {})
    )
    assert (count, button["sets"]["chosen"]) == (0, "logistic")  # The first of the best.
    assert find_in_scene(sealed, "Rects")[0]["tone"].index("accent") == 3  # Its lane.
    opened, count = count_test_scores(chosen="tree", open_test=True)
    assert count == 1
    assert find_text_arguments(opened, "seal.choice.own")[0]["model"]["key"] == "option.chosen.tree"
    assert count_test_scores(open_test=True)[1] == 5
