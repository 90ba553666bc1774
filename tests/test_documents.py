"""The site's own documents name real pages, labels and results."""

import re
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from pyml import texts
from pyml.datasets.hands import GESTURES
from pyml.registry import find_lab, lab_ids
from pyml.runner import get_runner

PAGES = Path(__file__).parents[1] / "pyml" / "texts" / "pages"
DOCUMENTS = sorted({file.name.split(".")[0] for file in PAGES.glob("*.md")})
for_each_language = pytest.mark.parametrize("language", texts.LANGUAGES)
for_each_document = pytest.mark.parametrize("name", DOCUMENTS)


def read_document(name, language):
    return (PAGES / f"{name}.{language}.md").read_text("utf-8")


def find_links(name, language):
    return re.findall(r"\]\(([^)]*)\)", read_document(name, language))


def parse_lab_link(link):
    page, _, query = link.removeprefix("#/").partition("?")
    lab = find_lab(page)
    return lab, {name: lab.get_param(name).parse(text) for name, text in parse_qsl(query)}


@for_each_document
def test_both_languages_have_the_same_links(name):
    assert find_links(name, "en") == find_links(name, "de") != []


@for_each_document
def test_every_link_has_a_valid_target(name):
    for link in find_links(name, "en"):
        if not link.startswith("#/"):
            assert link in texts.read_glossary("en")
        elif link.removeprefix("#/") not in ("check", "work", "exercises", *DOCUMENTS):
            lab, values = parse_lab_link(link)
            assert lab.clean_values(values).keys() >= values.keys()


@for_each_language
def test_guide_quotes_existing_labels(language):
    tables = [
        texts.read_shared_texts(language),
        *(find_lab(lab).read_texts(language) for lab in lab_ids()),
    ]
    labels = {label.split(" ({")[0] for table in tables for label in table.values()}
    quoted = re.findall(r"[“„]([^“”]*)[”“]", read_document("teachers", language))
    # A quotation with a percentage or a final full stop is a claim, not a label.
    assert {phrase for phrase in quoted if not re.search(r"%|\.$", phrase)} - labels == set()


def compute_result(start, **changes):
    """Return the result of the guide's first link that begins with `start`, after `changes`."""
    link = next(link for link in find_links("teachers", "en") if link.startswith(f"#/{start}"))
    lab, values = parse_lab_link(link)
    return get_runner(lab.id).run(values | changes).result


def format_percent(fraction):
    return f"{fraction:.0%}"


def compute_overfitting_numbers():
    for lab, settings in [
        ("split?", [{"learner": "line"}, {"learner": "memory"}]),
        ("tree?", [{}, {"max_depth": 12}]),
    ]:
        for part in ("training", "validation"):
            yield from (
                format_percent(compute_result(lab, **changes)["scores"][part])
                for changes in settings
            )
    digits = compute_result("tree-depth?", open_test=True)
    depths = {row["depth"]: row for row in digits["depths"]}
    best_score = max(row["cv"] for row in depths.values())
    sufficient_depth = min(depth for depth, row in depths.items() if row["cv"] >= best_score - 0.02)
    yield format_percent(depths[3]["train"])
    yield min(depth for depth, row in depths.items() if row["train"] == 1)
    yield from (
        format_percent(best_score),
        sufficient_depth,
        format_percent(depths[sufficient_depth]["test"]),
    )
    yield format_percent(digits["forest"][-1]["cv"])


def compute_screening_numbers():
    start, confusions = (
        compute_result("roc?"),
        [compute_result("roc?", selected=index)["confusion"] for index in range(12)],
    )
    yield from (start["confusion"]["tp"], start["confusion"]["fp"])
    yield from (
        min(confusion["fp"] for confusion in confusions if not confusion["fn"]),
        f"{start['auc']:.3f}",
    )
    for changes in ({}, {"threshold": 0.15}, {"features": "all"}):
        counts = compute_result("screening?", **changes)["scores"]["validation"]
        yield from (counts["fn"], counts["fp"])
    rare, common, all_negative = (
        compute_result("screening?mode=costs", **changes)["per_thousand"]
        for changes in ({}, {"prevalence": 0.1}, {"prevalence": 0.01, "threshold": 1})
    )
    yield from (f"{rare['tp']:.1f}", f"{rare['fp']:.1f}")
    yield from map(
        format_percent, (rare["precision"], common["precision"], all_negative["accuracy"])
    )


def compute_camera_numbers():
    for features in ("gradients", "pixels"):
        start = f"rock-paper-scissors?features={features}"
        yield sum(
            compute_result(start, example=index)["label"] == GESTURES[(index + 2) % 3]
            for index in range(9)
        )


@for_each_language
def test_bold_numbers_match_the_lab_results(language):
    bold_numbers = re.findall(r"\*\*(\d[^*]*)\*\*", read_document("teachers", language))
    quoted = ["".join(number.replace(",", ".").split()) for number in bold_numbers]
    computed = [
        *compute_overfitting_numbers(),
        *compute_screening_numbers(),
        *compute_camera_numbers(),
    ]
    assert quoted == list(map(str, computed))
