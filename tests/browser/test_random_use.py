"""Seeded random taps, drags and keys in every lab. PYML_THOROUGH=1 tries more and longer ones."""

import random
import re

import pytest

from support.browser import drag_mouse, wait_for_state
from support.scenes import LAB_IDS, THOROUGH

SEEDS, ACTION_COUNT = (range(5), 60) if THOROUGH else ([0], 6)

# Excludes buttons that open a file dialog, save a file or leave the lab.
CLICK_BUTTON = """(share) => {
  const avoided = "[type=file], :has(+ [type=file]), .camera *, .gallery *, .console *";
  const all = ".workbench :is(button:enabled, [role=button], [type=checkbox])";
  const leaves = (button) => /send|download/.test(button.dataset.action ?? "");
  const buttons = [...document.querySelectorAll(all)]
    .filter((button) => !button.matches(avoided) && !leaves(button));
  const marks = buttons.filter((button) => button instanceof SVGElement);
  const pool = share < 0.25 && marks.length ? marks : buttons.filter((b) => !marks.includes(b));
  const chosen = pool[Math.floor(((share * 997) % 1) * pool.length)];
  chosen.dispatchEvent(new MouseEvent("click", {bubbles: true}));
}"""
SET_CONTROL = """([which, share]) => {
  const all = ".workbench :is([type=range], [type=number], select)";
  const controls = document.querySelectorAll(all);
  const control = controls[Math.floor(which * controls.length)];
  if (!control) return;
  if (control.options) control.selectedIndex = Math.round(share * (control.length - 1));
  else if (control.type === "number") control.value = Math.round(share * control.max);
  else control.value = Number(control.min) + share * (control.max - control.min);
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, {bubbles: true}));
}"""
GET_INPUT_BOXES = """() => [...document.querySelectorAll(".stage .input, .stage .handle")]
  .map((input) => input.getBoundingClientRect().toJSON())"""
GET_VISIBLE_TEXT = """() => [...document.querySelectorAll(".fold, .lesson, .fold text")]
  .map((part) => part.innerText ?? part.textContent)
  .join()"""


def perform_random_action(page, rng):
    action = rng.choice(["press", "press", "set", "set", "drag", "drag", "key"])
    if action == "press":
        page.evaluate(CLICK_BUTTON, rng.random())
    elif action == "set":
        page.evaluate(SET_CONTROL, [rng.random(), rng.choice([0, 1, rng.random()])])
    elif action == "key":
        page.keyboard.press(rng.choice(["Delete", "ArrowLeft", "ArrowUp", "Control+z"]))
    elif boxes := page.evaluate(GET_INPUT_BOXES):
        box = rng.choice(boxes)
        # The drag starts inside the box and may end outside.
        fractions = [(rng.random(), rng.random())]
        fractions += [
            (rng.uniform(-0.2, 1.2), rng.uniform(-0.2, 1.2)) for _ in range(rng.randrange(3))
        ]
        positions = [
            (box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in fractions
        ]
        drag_mouse(page, positions)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("lab", LAB_IDS)
def test_random_input_displays_no_invalid_value_or_traceback(open_lab, lab, seed):
    page, rng = open_lab(lab, waits_for_idle=False), random.Random(f"{lab} {seed}")
    for _ in range(ACTION_COUNT):
        perform_random_action(page, rng)
        if rng.random() < 0.5:  # Otherwise the next action precedes Python's response.
            wait_for_state(page, "live")
            assert not re.findall(
                r"NaN|Infinity|undefined|\[object|Traceback", page.evaluate(GET_VISIBLE_TEXT)
            )
    wait_for_state(page, "live")
