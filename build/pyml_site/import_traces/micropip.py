"""Listing the installed packages."""

import importlib.metadata

import micropip  # type: ignore[import-not-found]

importlib.metadata.version("numpy")
str(micropip.list())
