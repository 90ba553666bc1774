"""Converts results and declarations to the types that JSON has."""

import math
from collections.abc import Mapping
from datetime import date
from typing import Any

import numpy as np


def to_jsonable(value: Any) -> Any:
    """Return `value` as nested lists and dicts. Non-finite numbers become None."""
    if type(value) in (str, int, bool, bytes) or value is None:
        return value
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, np.ndarray | np.generic):
        return to_jsonable(value.tolist())
    if isinstance(value, date):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, list | tuple | range):
        return list(map(to_jsonable, value))
    if isinstance(value, Mapping):
        return {str(key): to_jsonable(entry) for key, entry in value.items()}
    return to_jsonable(get_fields(value))


def get_fields(value: object) -> dict[str, Any]:
    """Return the attributes that are not None, and the class name as `type`."""
    fields = {name: entry for name, entry in vars(value).items() if entry is not None}
    return {"type": type(value).__name__, **fields}
