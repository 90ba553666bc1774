"""Set up a checkout in .venv, then run one command. Requires Python 3.15 and Node 26.

python3 build/dev.py install             only set up, as the other commands do on demand
python3 build/dev.py serve [OPTION...]   open the playground
python3 build/dev.py test [OPTION...]    run all tests; install missing browsers
python3 build/dev.py lint                run the linters and type checkers
python3 build/dev.py lock                pin the latest Python dependencies in constraints.txt
python3 build/dev.py trace [--all]       renew the recorded import traces
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LOCK_FILE = ROOT / "constraints.txt"
LINTER_LOCK_FILE = ROOT / "build" / "import-linter.txt"
BROWSER_PACKAGES = {
    "chromium": "chromium",
    "chromium-headless-shell": "chromium-headless-shell",
    "firefox-esr": "firefox-esr",
    "WebKitWebDriver": "webkit2gtk-driver",
    "Xvfb": "xvfb",
}
FONT_PACKAGES = ["fonts-noto-core", "fonts-dejavu-core"]  # The layout tests measure text.


def run_command(*command: str | Path) -> None:
    subprocess.run(command, cwd=ROOT, check=True)


def check_python_version() -> None:
    required = (ROOT / ".python-version").read_text().strip()
    if sys.version_info < tuple(map(int, required.split("."))):
        sys.exit(f"pyml requires Python {required} or newer, got {sys.version.split()[0]}.")


def create_environment() -> None:
    """Create .venv, or replace one that another version of Python has created."""
    configuration = ENVIRONMENT / "pyvenv.cfg"
    version = f" = {sys.version_info.major}.{sys.version_info.minor}"
    if not (configuration.exists() and version in configuration.read_text(encoding="utf-8")):
        venv.create(ENVIRONMENT, with_pip=True, clear=True)


def install_project(requirement: str) -> None:
    """Install `requirement` ("." or ".[dev]") with the locked versions, unless it is up to date."""
    create_environment()
    stamp = ENVIRONMENT / f"installed{requirement}"
    inputs = (ROOT / "pyproject.toml").read_bytes() + LOCK_FILE.read_bytes()
    if not stamp.exists() or stamp.read_bytes() != inputs:
        print("Installing the dependencies into .venv ...", file=sys.stderr)
        constraints = [f"--{kind}={LOCK_FILE.name}" for kind in ("constraint", "build-constraint")]
        options = ["--quiet", "--no-compile", *constraints]
        run_command(PYTHON, "-m", "pip", "install", *options, "-e", requirement)
        # Unlike pip, this uses every core, and skips the libraries' own tests: half of their code.
        options = ["-qq", "-j0", "-x", r"[\\/]tests[\\/]", str(ENVIRONMENT)]
        subprocess.run([PYTHON, "-m", "compileall", *options], check=False)
        stamp.write_bytes(inputs)


def install_browsers() -> None:
    """Install missing browsers. docs/development.md covers Firefox and WebKit outside Debian."""
    release = Path("/etc/os-release")
    is_debian = release.exists() and "ID=debian" in release.read_text().split()
    has_chromium = os.environ.get("PYML_CHROMIUM") or shutil.which("chromium")
    if is_debian and os.geteuid() == 0:
        # Debian's own builds are available where other downloads are not.
        missing = [name for program, name in BROWSER_PACKAGES.items() if not shutil.which(program)]
        if missing:
            run_command("apt-get", "update")
            options = ["--yes", "--no-install-recommends"]
            run_command("apt-get", "install", *options, *missing, *FONT_PACKAGES)
    elif not has_chromium:
        options = ["--with-deps"] if sys.platform == "linux" else []
        run_command(PYTHON, "-m", "playwright", "install", *options, "--no-shell", "chromium")
    prefix = ENVIRONMENT / "geckodriver"  # Debian has none. Without micromamba, Selenium finds one.
    if shutil.which("micromamba") and not prefix.exists():
        options = ["--yes", f"--prefix={prefix}", "--channel=conda-forge"]
        run_command("micromamba", "create", *options, "geckodriver")


def install_tools(_: list[str]) -> None:
    """Install the Python and npm packages for development."""
    install_project(".[dev]")
    run_command(PYTHON, "-c", "from pyml_site.bundler import bundle_front_end; bundle_front_end()")


def serve_site(options: list[str]) -> None:
    install_project(".")
    run_command(PYTHON, "-m", "pyml", "serve", *options)


def run_tests(options: list[str]) -> None:
    install_project(".[dev]")
    install_browsers()
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # The test processes already use all cores.
    distribution = ["--numprocesses=3", "--dist=loadgroup", "--no-loadscope-reorder"]
    run_command(PYTHON, "-m", "pytest", *distribution, *options)


def check_import_layers() -> None:
    """Check the contracts under `tool.importlinter` in pyproject.toml."""
    directory = ENVIRONMENT / "import-linter"
    if not directory.exists():
        options = ["--quiet", "--no-warn-conflicts", f"--target={directory}"]
        run_command(PYTHON, "-m", "pip", "install", *options, "-r", LINTER_LOCK_FILE)
    script = "from importlinter.cli import lint_imports_command; lint_imports_command()"
    environment = os.environ | {"PYTHONPATH": str(directory)}
    subprocess.run([PYTHON, "-c", script, "--no-logo"], cwd=ROOT, env=environment, check=True)


def run_linters(_: list[str]) -> None:
    install_tools([])
    run_command(PYTHON, "-m", "ruff", "check")
    run_command(PYTHON, "-m", "ruff", "format", "--check")
    check_import_layers()
    run_command(PYTHON, "-m", "mypy")
    run_command(shutil.which("npm") or "npm", "run", "lint")


def update_lock(_: list[str]) -> None:
    """Resolve for all platforms at once, which pip cannot do."""
    create_environment()
    run_command(PYTHON, "-m", "pip", "install", "--quiet", "--upgrade", "uv")
    inputs_by_file = {
        LOCK_FILE: ["pyproject.toml", "--all-extras", "--group=build"],
        LINTER_LOCK_FILE: ["--group=import-linter"],
    }
    header = "--custom-compile-command=python3 build/dev.py lock"
    for file, inputs in inputs_by_file.items():
        options = ["--universal", "--upgrade", "--no-annotate", "--quiet", header]
        run_command(PYTHON, "-m", "uv", "pip", "compile", *inputs, *options, "-o", file)
    shutil.rmtree(ENVIRONMENT / "import-linter", ignore_errors=True)


def record_traces(options: list[str]) -> None:
    install_project(".")
    run_command(PYTHON, "-m", "pyml_site.record_traces", *options)


if __name__ == "__main__":
    commands = {
        "install": install_tools,
        "serve": serve_site,
        "test": run_tests,
        "lint": run_linters,
        "lock": update_lock,
        "trace": record_traces,
    }
    if len(sys.argv) < 2 or sys.argv[1] not in commands:
        sys.exit(__doc__)
    check_python_version()
    try:
        commands[sys.argv[1]](sys.argv[2:])
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)
    except KeyboardInterrupt:
        sys.exit(130)
