"""A lab's static data, available before Python has loaded: declaration, previews and texts."""

import json
import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any

from markdown_it import MarkdownIt

from pyml import texts
from pyml.bridge.encoding import serialize_response
from pyml.bridge.responses import compute_response
from pyml.checking.exercise_lab import list_exercise_labs
from pyml.declaration import declaration
from pyml.lab import Lab, Values
from pyml.params import Language
from pyml.params.tables import TableFile
from pyml.runner import get_runner
from pyml.scene import Labels, Plot
from pyml_site.lab_traces import list_packs
from pyml_site.lessons import highlight_code_files


def describe_lab(lab: Lab) -> bytes:
    """Return JSON for [declaration with the default tab's previews, deferred data, cover]."""
    params = [p for p in lab.params if p.name == lab.tabs or isinstance(p, Language)]
    variants = [
        dict(zip([param.name for param in params], options, strict=True))
        for options in product(*(param.extremes() for param in params))
    ]
    previews = {
        ",".join(values.values()): compute_response(lab.id, values, seconds=math.inf)
        for values in variants
    }
    covers = (
        make_cover(plot, get_runner(lab.id).run(values).values)
        for values, response in zip(variants, previews.values(), strict=True)
        for plot in _find_cover_plots(response["scene"].stage)
    )
    cover = lab.cover() if lab.cover else next(covers)
    default_tab = lab.get_param(lab.tabs).default if lab.tabs else None
    initial: dict[str, object] = {}
    deferred: dict[str, object] = {}
    for values, (key, response) in zip(variants, previews.items(), strict=True):
        is_default_tab = values.get(lab.tabs or "") == default_tab
        (initial if is_default_tab else deferred)[key] = serialize_response(response)
    code = highlight_code_files(lab)
    editable_code = code if lab.program else code[:1]
    fields = declaration(lab) | {"packs": list_packs(lab), "code": editable_code}
    fields |= {"previews": initial, "exercises": [entry.id for entry in _list_exercises(lab)]}
    deferred_fields = {"code": code, "previews": deferred}
    return json.dumps([fields, deferred_fields, serialize_response(cover)]).encode()


def read_site_texts(language: str) -> dict[str, str]:
    """Return the texts that index.html embeds."""
    classroom_texts = texts.read_texts(texts.DIRECTORY / "classroom", language)
    return texts.read_texts(texts.DIRECTORY, language) | classroom_texts


def collect_lab_texts(lab: Lab, language: str, markdown: MarkdownIt) -> dict[str, str]:
    """Return the texts of the lab's page that index.html does not embed."""
    titles = {entry.id: entry.read_texts(language)["title"] for entry in _list_exercises(lab)}
    return select_shared_texts(lab, language) | titles | render_lab_texts(lab, language, markdown)


def select_shared_texts(lab: Lab, language: str) -> dict[str, str]:
    takes_table = any(isinstance(param, TableFile) for param in lab.params)
    unused_directories = ["calls"] if takes_table else ["calls", "tables", "splitting"]
    unused_directories += [] if lab.program else ["programs", "workflow"]
    excluded_keys = set(read_site_texts(language))
    for name in unused_directories:
        excluded_keys |= set(texts.read_texts(texts.DIRECTORY / name, language))
    excluded_keys |= set() if lab.program else set(select_advice_texts(language))
    shared_texts = texts.read_shared_texts(language)
    excluded_keys |= {key for key in shared_texts if key.startswith("export.")}  # Only for Python.
    return {key: text for key, text in shared_texts.items() if key not in excluded_keys}


def select_advice_texts(language: str) -> dict[str, str]:
    """Return the advice on errors in code, which a lab fetches with its deferred data."""
    shared_texts = texts.read_shared_texts(language)
    return {key: text for key, text in shared_texts.items() if key.startswith("advice.")}


def render_lab_texts(lab: Lab, language: str, markdown: MarkdownIt) -> dict[str, str]:
    """Return the lab's own texts, with the lesson as HTML."""
    lab_texts = lab.read_texts(language)
    return lab_texts | {"lesson": markdown.render(lab_texts["lesson"], {"language": language})}


def _list_exercises(lab: Lab) -> list[Lab]:
    return [entry for entry in list_exercise_labs() if lab.id in entry.exercise.labs]


def make_cover(plot: Plot, values: Values) -> Plot:
    marks = [
        *plot.marks,
        *(m for control in plot.inputs or () for m in control.make_static_marks(values)),
    ]
    # A cover has no text and is not interactive, so labels and interaction fields are dropped.
    marks = [replace(m, link=None, sets=None, tip=None) for m in marks if type(m) is not Labels]
    return replace(plot, marks=marks, inputs=None, description="")


def _find_cover_plots(block: Any) -> Iterator[Plot]:
    """Yield the plots in `block` that have `cover` set."""
    if isinstance(block, Plot) and block.cover:
        yield block
    for child in getattr(block, "children", ()):
        yield from _find_cover_plots(child)
