import io
import re
import zipfile
from importlib.metadata import version

import pyml
from pyml_site.browser_wheel import WHEEL_NAME
from pyml_site.bundler import CHECKOUT
from pyml_site.library import SITE_PACKAGES
from pyml_site.site import build_site
from pyml_site.wheels import read_locked_wheels
from support.packs import parse_pack
from support.scenes import LAB_IDS


def test_packs_contain_the_files_of_the_wheel(site):
    packed = {}
    for path, contents in site.items():
        if path.startswith(("python/pyml.", "python/lab-", "python/exercises.")):
            packed |= parse_pack(contents)[0]
    wheel = zipfile.ZipFile(io.BytesIO(site[f"wheels/{WHEEL_NAME}"]))
    names = [name for name in wheel.namelist() if not re.search("notebook/front/|/RECORD$", name)]
    assert [packed[f"{SITE_PACKAGES}/{name}"] for name in names] == list(map(wheel.read, names))
    assert not [path for path in packed if "notebook/front/" in path]
    assert not [path for path in packed if "texts/pages/" in path]
    assert "pyml/labs/roc/experiment.py" in names
    assert not [name for name in names if re.search(r"pyml_site|\.(js|html|wasm|pyc)$", name)]
    (metadata,) = (wheel.read(name) for name in names if name.endswith("/METADATA"))
    assert b"Requires-Python: >=3.14\n" in metadata
    assert version("pyml-playground") == pyml.__version__


def test_licence_notices_cover_all_dependencies(site):
    notices = site["licences.txt"].decode()
    for name in ["MIT License", "Mozilla Public", "PYTHON SOFTWARE", "numpy 2.4.3", "scipy 1.18.0"]:
        assert name in notices
    for name in ["OpenBLAS", "preact", "d3-scale", "fflate", "zstddec"]:
        assert name in notices
    for name in (f"{wheel.name} {wheel.version}: " for wheel in read_locked_wheels()):
        assert name in notices


def test_build_is_reproducible(site):
    assert build_site(LAB_IDS, is_local=True) == site


def test_javascript_contains_no_lab_id():
    scripts = "".join(file.read_text("utf-8") for file in (CHECKOUT / "web").rglob("*.js*"))
    scripts = scripts.replace('"python"', "")  # That is also a kind of failure.
    assert not [lab for lab in pyml.lab_ids() if f'"{lab}"' in scripts or f"#/{lab}" in scripts]


def test_all_bytecode_has_an_unchecked_hash_header(site):
    packs = [parse_pack(file)[0] for path, file in site.items() if path.endswith(".bin")]
    compiled = [file for pack in packs for path, file in pack.items() if path.endswith(".pyc")]
    assert len(compiled) > 100
    assert {file[:8] for file in compiled} == {b"\x2b\x0e\r\n\x01\0\0\0"}
