"""The exercises' static data. One file holds all of it, so that index.html need not list them."""

import json
from typing import Any

from markdown_it import MarkdownIt

from pyml import texts
from pyml.bridge.encoding import serialize_response
from pyml.bridge.responses import compute_response
from pyml.checking.exercise_lab import ExerciseLab, list_exercise_labs
from pyml.checking.pictures import draw_reference
from pyml.checking.program import FILE_NAME
from pyml.declaration import declaration
from pyml.runner import completed
from pyml_site import lab_files
from pyml_site.lab_traces import list_packs
from pyml_site.lessons import highlight_source


def describe_exercises() -> bytes:
    """Return JSON for each exercise's declaration and cover, by lab id."""
    return json.dumps({lab.id: _describe_exercise(lab) for lab in list_exercise_labs()}).encode()


def build_exercise_catalog(description: bytes, markdown: MarkdownIt) -> dict[str, Any]:
    """Return an entry like a lab's for each exercise, with contents in place of files."""
    labs, fields = list_exercise_labs(), json.loads(description)
    entries = [{"id": lab.id, **fields[lab.id]} for lab in labs]
    shared_texts = {}
    for language in texts.LANGUAGES:
        shared_texts[language] = lab_files.select_shared_texts(labs[0], language)
        for lab, entry in zip(labs, entries, strict=True):
            entry[language] = lab_files.render_lab_texts(lab, language, markdown)
    return {"entries": entries, "texts": shared_texts}


def _describe_exercise(lab: ExerciseLab) -> dict[str, Any]:
    code = [
        {"name": FILE_NAME, "language": language}
        | {"html": highlight_source(lab.exercise.read_starter(language))}
        for language in texts.LANGUAGES
    ]
    previews = {"": serialize_response(compute_response(lab.id, {}))}
    values = completed(lab, {})
    cover = lab_files.make_cover(draw_reference(lab.exercise, values), values)
    fields = {"packs": list_packs(lab), "code": code, "previews": previews}
    return {"declaration": declaration(lab) | fields, "cover": serialize_response(cover)}
