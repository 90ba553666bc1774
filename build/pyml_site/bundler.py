"""Runs esbuild in a checkout. An installed package already contains the bundle."""

import shutil
import subprocess
from pathlib import Path

ASSETS = Path(__file__).parent / "front"  # The output of build/front.mjs.
CHECKOUT = Path(__file__).parents[2]


def bundle_front_end() -> None:
    if not (CHECKOUT / "build" / "front.mjs").exists():
        return
    node, npm = shutil.which("node"), shutil.which("npm")
    if not (node and npm):
        raise OSError("Building pyml from its source needs Node 26 or newer, with npm.")
    lock = (CHECKOUT / "package-lock.json").read_bytes()
    installed_lock = CHECKOUT / "node_modules" / ".installed-lock"
    try:
        if not installed_lock.exists() or installed_lock.read_bytes() != lock:
            subprocess.run([npm, "ci", "--ignore-scripts"], cwd=CHECKOUT, check=True)
            installed_lock.write_bytes(lock)
        subprocess.run([node, "build/front.mjs"], cwd=CHECKOUT, check=True)
    except subprocess.CalledProcessError as error:
        raise OSError(f"The front end could not be bundled: {error}") from None
