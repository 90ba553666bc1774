"""Builds and serves the static site. The browser wheel excludes this package."""
