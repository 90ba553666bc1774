"""Exports a lab with its values and data as a standalone script or notebook."""

from pyml.export.exporter import export_call, exported

__all__ = ["export_call", "exported"]
