"""Users' code on the real packs, with their placeholders and lazy imports."""

import json
import subprocess
from pathlib import Path

import pytest

from pyml_site.bundler import CHECKOUT
from pyml_site.wheels import fetch_wheels
from support.packed_python import PackedPython
from support.scenes import requires_thorough

IN_STOCK_PYODIDE = """
import { loadPyodide } from "pyodide";
const pyodide = await loadPyodide({packageBaseUrl: process.argv[1], packages: ["scikit-learn"]});
console.log(pyodide.runPython(process.argv[2] + "\\nimport json; json.dumps(result)"));
"""


@requires_thorough
def test_public_modules_match_stock_pyodide(site):
    code = Path(__file__).with_name("public_names.py").read_text("utf-8")
    wheels = fetch_wheels()[0].path.parent
    command = ["node", "--input-type=module", "-e", IN_STOCK_PYODIDE, wheels, code]
    with subprocess.Popen(command, cwd=CHECKOUT, stdout=subprocess.PIPE, text=True) as node:
        with PackedPython(site, "sklearn-rest") as visitor:
            actual = visitor.evaluate(code)
        expected = json.loads(node.communicate()[0].splitlines()[-1])
    assert len(expected) > 250
    assert actual.keys() == expected.keys()
    for name in expected:
        assert actual[name] == expected[name], name


@requires_thorough
def test_estimators_pass_check_estimator(site):
    code = """
import warnings
from sklearn.impute import SimpleImputer
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.utils.estimator_checks import check_estimator
warnings.simplefilter("ignore")
models = GaussianNB(), KNeighborsClassifier(), SimpleImputer()
result = [(c["check_name"], c["status"]) for m in models for c in check_estimator(m, on_fail=None)]
"""
    with PackedPython(site, "sklearn-rest", "pandas") as visitor:
        checks = visitor.evaluate(code)
    assert len(checks) > 100
    assert not [name for name, status in checks if status == "failed"]


def test_common_models_fetch_no_rest_pack_and_no_pandas(site):
    code = """
import sys
from sklearn import datasets, ensemble, impute, naive_bayes, neural_network, pipeline, preprocessing
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import classification_report
X, y = datasets.load_wine(return_X_y=True)
preprocessing.OneHotEncoder().fit([["a"], [None]])
result = []
for model in (
    ensemble.RandomForestClassifier(5), ensemble.HistGradientBoostingClassifier(max_iter=5),
    naive_bayes.GaussianNB(), neural_network.MLPClassifier(max_iter=50),
    LinearDiscriminantAnalysis(),
):
    steps = pipeline.make_pipeline(impute.SimpleImputer(), preprocessing.StandardScaler(), model)
    result.append(steps.fit(X, y).score(X, y))
    classification_report(y, steps.predict(X)), repr(steps)
assert not {"pandas", "charset_normalizer"} & sys.modules.keys()
"""
    with PackedPython(site, "numpy-more", "sklearn") as visitor:
        assert min(visitor.evaluate(code)) > 0.9
        assert visitor.fetched_packs == {"numpy-more", "sklearn", "sklearn-more"}


def test_help_and_tracebacks_fetch_no_sources(site):
    code = """
import contextlib, io, traceback, warnings
import numpy as np
from sklearn.svm import SVC
with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.redirect_stderr(out):
    help(SVC), help(np.mean), np.mean([])
    try:
        SVC().fit([[1]], [])
    except ValueError:
        traceback.print_exc()
result = out.getvalue()
"""
    with PackedPython(site, "numpy-more", "sklearn") as visitor:
        output = visitor.evaluate(code)
        assert not [name for name in visitor.fetched_packs if "-rest" in name]
    for text in (
        "C-Support Vector",
        "arithmetic mean",
        "Mean of empty slice",
        'svm/_base.py", line',
    ):
        assert text in output


def test_reading_a_source_fetches_it(site):
    code = """
import inspect, pathlib, numpy
result = [inspect.getsource(numpy.mean), pathlib.Path(numpy.__file__).read_text()]
"""
    with PackedPython(site, "numpy-more") as visitor:
        function, module = visitor.evaluate(code)
    assert "def mean(" in function
    assert "import" in module


def test_micropip_finds_every_package_installed(site):
    wheels = {wheel.name: wheel.version for wheel in fetch_wheels()}
    code = f"""
import micropip
result = {{name: micropip.list()[name].version for name in {list(wheels)}}}
"""
    with PackedPython(site) as visitor:
        assert visitor.evaluate(code) == wheels
        assert visitor.fetched_packs == {"micropip"}


@pytest.mark.parametrize("module", ["asyncio", "asyncio.events", "pyodide.webloop"])
def test_the_event_loop_is_set_up_on_first_use(site, module):
    code = f"""
import sys
assert "asyncio" not in sys.modules
import {module}, asyncio
result = type(asyncio.get_event_loop()).__name__
"""
    with PackedPython(site, "numpy-more") as visitor:
        assert visitor.evaluate(code) == "WebLoop"


def test_every_package_is_importable_from_the_essential_packs(site):
    code = """
import importlib.util
names = '''charset_normalizer contourpy cycler dateutil et_xmlfile fontTools joblib kiwisolver
matplotlib micropip mpl_toolkits.mplot3d openpyxl packaging pandas PIL pylab pyparsing pytz scipy
python_calamine six sklearn threadpoolctl xlrd'''.split()
result = [name for name in names if not importlib.util.find_spec(name)]
"""
    with PackedPython(site) as visitor:
        assert visitor.evaluate(code) == []
        assert visitor.evaluate("import pytz; result = str(pytz.timezone('Europe/Berlin'))")


@requires_thorough
def test_the_table_reader_comes_on_demand(site):
    code = "from pyml.tables import read_table; result = len(read_table(b'x,y\\n1,2\\n').frame)"
    with PackedPython(site) as visitor:
        assert visitor.evaluate(code) == 1
