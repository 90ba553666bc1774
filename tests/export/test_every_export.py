"""Conformance tests for the export of every lab."""

import json

import nbformat
import pytest

import pyml
from pyml.export import exported
from pyml.export.source_code import SourceCode
from pyml.registry import find_lab
from pyml.runner import completed
from support.algorithms import read_algorithm, uses_scikit_learn
from support.exports import assert_close, make_changed_arguments, parse_printed_result, run_script
from support.scenes import LAB_IDS, TRAINED_LABS


@pytest.fixture(params=LAB_IDS)
def lab(request):
    return find_lab(request.param)


@pytest.mark.parametrize("lab", TRAINED_LABS, indirect=True)
def test_the_script_gives_the_result_in_a_fresh_process(lab, tmp_path):
    values = make_changed_arguments(lab)
    script = exported(lab, values, "py").contents("en")
    if lab.program:
        assert script.decode() == completed(lab, values)[lab.program]
        printed = run_script(script, tmp_path, with_pyml=False)
        assert printed == pyml.run(lab.id, **values).result["printed"] != ""
        return
    assert script != exported(lab, {}, "py").contents("en")
    experiment = SourceCode((lab.directory / "experiment.py").read_text(encoding="utf-8"))
    standalone = experiment.remove_imports(lab.algorithm.module if lab.algorithm else "")
    if "pyml" not in standalone.find_packages():
        experiment = standalone
    assert experiment.text in script.decode()
    assert read_algorithm(lab) in script.decode()
    result = parse_printed_result(script, tmp_path, with_pyml=not uses_scikit_learn(lab))
    assert_close(result, pyml.run(lab.id, **values).result, rel=1e-9)


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_notebook_is_valid_and_has_the_script_s_code(lab, language):
    script, notebook = (
        exported(lab, {}, kind, language=language).contents(language).decode()
        for kind in ("py", "ipynb")
    )
    nbformat.validate(json.loads(notebook))
    cells = nbformat.reads(notebook, 4).cells
    assert cells[0].source.startswith(f"# {lab.read_texts(language)['title']}\n")
    code = [cell.source for cell in cells if cell.cell_type == "code"]
    assert get_code_lines("\n".join(code)) == get_code_lines(script)
    assert all(sum(line.startswith("def ") for line in cell.split("\n")) <= 1 for cell in code)
    assert "pip install pyml" not in script + notebook


def get_code_lines(text):
    return [line for line in text.split("\n") if line.strip() and not line.startswith("#")]
