"""Assembles the static site."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from markdown_it import MarkdownIt

import pyml
from pyml import texts
from pyml.lab import CHAPTERS, KINDS, Lab
from pyml.params import Points
from pyml.registry import get_sorted_labs
from pyml_site import lab_files
from pyml_site.browser_wheel import read_package_files, select_labs
from pyml_site.bundler import ASSETS, bundle_front_end
from pyml_site.cache import compute_hash, remove_unused_entries
from pyml_site.exercises import build_exercise_catalog
from pyml_site.lessons import open_lesson_renderer
from pyml_site.packs import LOCAL_LEVEL, Files, Pack, compress_packs
from pyml_site.page import DEFERRED_SCRIPTS, compute_integrity, read_library_versions, render_page
from pyml_site.previews import EXERCISES_KEY, describe_labs
from pyml_site.progress import show_progress
from pyml_site.python_files import build_python_files
from pyml_site.web_app import make_web_app_files


def build_site(
    lab_ids: Iterable[str] = (), extras: Sequence[str] = (), is_local: bool = False
) -> Files:
    """Return all files of the site. Slow steps come from the cache if nothing has changed.

    With `is_local` the packs have the same contents, but are compressed quickly and less.
    """
    labs = get_sorted_labs(lab_ids)
    package = select_labs(read_package_files(), labs)
    with show_progress("Building the site"), describe_labs(labs, package) as wait_for_description:
        bundle_front_end()
        site, packs = build_python_files(labs, package, extras)
        if is_local:
            packs = {name: replace(pack, level=LOCAL_LEVEL) for name, pack in packs.items()}
        downloads = compress_packs(packs)
        with open_lesson_renderer() as markdown:
            pages = _add_pages(site, markdown)
            entries = [_add_lab(site, lab, wait_for_description(lab.id), markdown) for lab in labs]
            catalog = build_exercise_catalog(wait_for_description(EXERCISES_KEY), markdown)
    remove_unused_entries()

    manifest = {
        "version": pyml.__version__,
        "versions": {"pyml": pyml.__version__} | read_library_versions(),
        "wheel": next(path for path in site if path.endswith(".whl")),
        "licences": _describe_file("licences.txt", site["licences.txt"]),
        "texts": {language: lab_files.read_site_texts(language) for language in texts.LANGUAGES},
        "chapters": CHAPTERS,
        "kinds": KINDS,
        "pages": pages,
        "labs": entries,
        "exercises": _add_json(site, "labs/exercises.json", catalog),
        "packs": {name: _add_pack(site, name, packs[name], downloads[name]) for name in packs},
        "unpacker": _add_file(site, "python/unpack.js", (ASSETS / "unpack.js").read_bytes()),
        "worker": _add_file(site, "python/worker.js", (ASSETS / "worker.js").read_bytes()),
    }
    for name in DEFERRED_SCRIPTS:
        manifest[name] = _add_file(site, f"labs/{name}.js", (ASSETS / f"{name}.js").read_bytes())
    return site | make_web_app_files() | {".nojekyll": b"", "index.html": render_page(manifest)}


def _add_pack(site: Files, name: str, pack: Pack, download: bytes) -> dict[str, Any]:
    fields = {"id": pack.id, "unpackedSize": len(pack.raw), "needs": pack.needs}
    return _add_file(site, f"python/{name}.bin", download) | fields | {"preload": pack.preload}


def _add_lab(site: Files, lab: Lab, description: bytes, markdown: MarkdownIt) -> dict[str, Any]:
    declaration, deferred_fields, cover = json.loads(description)
    deferred_fields["advice"] = {
        language: lab_files.select_advice_texts(language) for language in texts.LANGUAGES
    }
    entry = {
        "id": lab.id,
        "chapter": lab.chapter,
        "carried": lab.carried,
        "introduces": lab.introduces,
        "points": [param.name for param in lab.params if isinstance(param, Points)],
        "tasks": len(lab.tasks),
        "needsLibraries": "sklearn" in declaration["packs"],
        "declaration": _add_json(site, f"labs/{lab.id}.json", declaration),
        "more": _add_json(site, f"labs/{lab.id}-more.json", deferred_fields),
        "cover": _add_json(site, f"labs/{lab.id}-cover.json", cover),
    }
    for language in texts.LANGUAGES:
        lab_texts = lab_files.collect_lab_texts(lab, language, markdown)
        file = _add_json(site, f"labs/{lab.id}-{language}.json", lab_texts)
        entry[language] = {"title": lab_texts["title"], "summary": lab_texts["summary"], **file}
    return entry


def _add_pages(site: Files, markdown: MarkdownIt) -> dict[str, Any]:
    """Add the glossary, and the documents in `pyml/texts/pages`, named like `privacy.de.md`."""
    contents: dict[tuple[str, str], Any] = {
        ("glossary", language): texts.read_glossary(language) for language in texts.LANGUAGES
    }
    for file in sorted(texts.DIRECTORY.glob("pages/*.md")):
        name, language = file.stem.split(".")
        contents[name, language] = markdown.render(file.read_text("utf-8"), {"language": language})
    pages: dict[str, Any] = {}
    for (name, language), page in contents.items():
        file_entry = _add_json(site, f"labs/{name}-{language}.json", page)
        pages.setdefault(name, {})[language] = file_entry
    return pages


def _add_json(site: Files, path: str, data: Any) -> dict[str, Any]:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return _add_file(site, path, text.encode())


def _add_file(site: Files, path: str, contents: bytes) -> dict[str, Any]:
    """Add a file with a content hash in its name, so that no cache can mix two releases."""
    stem, _, suffix = path.rpartition(".")
    url = f"{stem}.{compute_hash([contents])[:10]}.{suffix}"
    site[url] = contents
    return _describe_file(url, contents)


def _describe_file(url: str, contents: bytes) -> dict[str, Any]:
    return {"url": url, "integrity": compute_integrity(contents), "size": len(contents)}
