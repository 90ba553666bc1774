"""The page's only entry point into Python: JSON and bytes in, JSON and bytes out."""

from pyml.bridge.handler import Bridge

__all__ = ["Bridge"]
