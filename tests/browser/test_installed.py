"""The package as users install it: outside the checkout, and then without Node."""

import os
import re
import shutil
import site as site_packages
import subprocess
import sys
from pathlib import Path

import pytest

from pyml_site.bundler import CHECKOUT
from support.browser import read_figure, wait_until_idle
from support.scenes import requires_thorough


def run_command(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


@pytest.fixture
def repository(tmp_path):
    """A fresh repository with the working tree's files, committed or not."""
    directory = tmp_path / "repository"
    for name in run_command(
        "git", "ls-files", "-co", "--exclude-standard", cwd=CHECKOUT
    ).splitlines():
        if (CHECKOUT / name).exists():
            (directory / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, directory / name)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], [*author, "commit", "-m", "test"]):
        run_command("git", *command, cwd=directory)
    return directory


@pytest.mark.parametrize("source", [pytest.param("wheel", marks=requires_thorough), "git"])
def test_installed_package_serves_the_site(source, repository, tmp_path, new_page, site):
    pip = [sys.executable, "-m", "pip"]
    package = f"git+{repository.as_uri()}"
    if source == "wheel":
        run_command(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, repository)
        package = next(tmp_path.glob("*.whl"))
    run_command(*pip, "install", "--no-deps", "--target", tmp_path / "installed", package)
    shutil.rmtree(repository, ignore_errors=True)

    # -S hides the checkout's own installation. Its dependencies are reused, to save time.
    path = os.pathsep.join([str(tmp_path / "installed"), *site_packages.getsitepackages()])
    command = [sys.executable, "-S", "-m", "pyml", "serve", "--port", "0", "--no-open"]
    environment = os.environ | {"PYTHONPATH": path, "PATH": str(Path(sys.executable).parent)}
    assert not shutil.which("node", path=environment["PATH"])
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            url = re.search(r"http://127.0.0.1:\d+/", process.stdout.readline())[0]
            page = new_page()
            page.goto(f"{url}#/roc?scores=0.2,0.8&labels=0,1")
            wait_until_idle(page)
            assert read_figure(page, "AUC") == "1.000"
        finally:
            process.terminate()
