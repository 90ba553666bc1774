"""Bundles the front end when the package is built, so that the installed package needs no Node."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class FrontEndHook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # Loaded by path, because the package's dependencies are not installed yet.
        bundler = runpy.run_path(str(Path(self.root, "build", "pyml_site", "bundler.py")))
        bundler["bundle_front_end"]()
