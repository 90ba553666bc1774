"""`pyml build --with`. A directory of wheels replaces PyPI."""

import pytest
from wheel.wheelfile import WheelFile

from pyml_site.extras import resolve_extras
from pyml_site.site import build_site
from pyml_site.wheels import fetch_wheels
from support.packed_python import PackedPython
from support.scenes import LAB_IDS


@pytest.fixture
def publish_wheel(tmp_path, monkeypatch, site):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))

    def write_wheel(name, source="", dependencies=(), tag="py3-none-any"):
        path, dist_info = tmp_path / f"{name}-1.0-{tag}.whl", f"{name}-1.0.dist-info"
        lines = ["Metadata-Version: 2.1", f"Name: {name}", "Version: 1.0"]
        lines += [f"Requires-Dist: {dependency}" for dependency in dependencies]
        with WheelFile(path, "w") as wheel:
            wheel.writestr(f"{name}/__init__.py", source)
            wheel.writestr(f"{dist_info}/METADATA", "\n".join(lines))
            wheel.writestr(f"{dist_info}/WHEEL", f"Wheel-Version: 1.0\nTag: {tag}")
            wheel.writestr(f"{dist_info}/LICENSE", f"The licence of {name}")
        return str(path)

    return write_wheel


def test_extra_package_and_dependencies_are_fetched_on_demand(publish_wheel):
    publish_wheel("library", "import numpy\nTOTAL = int(numpy.sum([2, 3]))", ["numpy>=2"])
    dependencies = ["Library", "winapi; sys_platform == 'win32'", "plugin; extra == 'plugins'"]
    site = build_site(
        LAB_IDS, [publish_wheel("app", "from library import TOTAL", dependencies)], is_local=True
    )
    assert "The licence of library" in site["licences.txt"].decode()
    with PackedPython(site) as visitor:
        assert visitor.evaluate("result = 0") == 0
        assert not visitor.fetched_packs
        assert visitor.evaluate("import app; result = app.TOTAL") == 5
        assert visitor.evaluate("import micropip; result = micropip.list()['app'].version") == "1.0"


def test_package_extras_are_resolved_and_included_packages_skipped(publish_wheel):
    publish_wheel("plugin", dependencies=["app"])
    publish_wheel("app", dependencies=["plugin; extra == 'plugins'"])
    wheels = resolve_extras(["app[plugins]", "Scikit_Learn", "pandas"], fetch_wheels())
    assert [wheel.name for wheel in wheels] == ["app", "plugin"]


def test_locked_package_resolves_locked_dependencies(site):
    wheels = resolve_extras(["pandas"], fetch_wheels(["numpy"]))
    assert wheels == fetch_wheels(["pandas", "python-dateutil", "pytz", "six"])


def test_invalid_specs_raise_descriptive_errors(publish_wheel, tmp_path):
    (tmp_path / "text-1.0-py3-none-any.whl").write_text("no archive")
    for spec, message in {
        "no-such-app": "pip found no wheel",
        "two words": "expected a package name",
        "numpy<2": "the site has numpy 2",
        "app @ https://example.org/app": "pass its path",
        publish_wheel("native", tag="cp314-cp314-win_amd64"): "neither pure Python nor",
        publish_wheel("pandas"): "already includes pandas",
        str(tmp_path / "text-1.0-py3-none-any.whl"): "is not a wheel",
        str(tmp_path / "absent.whl"): "No such file",
    }.items():
        with pytest.raises(OSError, match=message):
            resolve_extras([spec], fetch_wheels())
