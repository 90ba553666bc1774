"""The wire format: a JSON message, and a blob with the bytes of pictures and files.

The JSON refers to bytes as `{"$bytes": offset, "shape": [...]}`. In a request, a reference also has
an `id`. If the previous request had that id, the offset is null and the bytes are not sent again.
"""

import json
import math
import re
from typing import Any

import numpy as np

from pyml.execution.serialization import get_fields

SIGNIFICANT_DIGITS = 5
STRING_OR_NOT_FINITE = re.compile(r'("(?:[^"\\]|\\.)*+")|NaN|-?Infinity')


class RequestDecoder:
    def __init__(self) -> None:
        self._arrays: dict[int, Any] = {}  # Those of the previous request, by id.

    def decode(self, message: str, blob: bytes) -> Any:
        known_arrays, self._arrays = self._arrays, {}

        def resolve_reference(entry: dict[str, Any]) -> Any:
            if "$bytes" not in entry:
                return entry
            offset, shape, key = entry["$bytes"], entry["shape"], entry["id"]
            if offset is not None:
                buffer = blob[offset : offset + math.prod(shape)]
                known_arrays[key] = np.ndarray(shape, np.uint8, buffer)
            self._arrays[key] = known_arrays[key]
            return known_arrays[key]

        return json.loads(message, object_hook=resolve_reference)


def encode_response(response: Any) -> tuple[str, bytes]:
    """Return the message and the blob. Objects get their class name as `type`; NaN becomes null."""
    blob = bytearray()

    def encode_object(value: Any) -> Any:
        if isinstance(value, bytes):
            blob.extend(value)
            return {"$bytes": len(blob) - len(value), "shape": [len(value)]}
        if isinstance(value, np.ndarray | np.generic):
            if value.dtype == np.uint8 and value.ndim > 1:
                reference = {"$bytes": len(blob), "shape": value.shape}
                blob.extend(value.tobytes())
                return reference
            is_coordinates = value.dtype.kind == "f" and value.ndim
            return _round_to_lists(value.astype(float)) if is_coordinates else value.tolist()
        return list(value) if isinstance(value, range) else get_fields(value)

    message = json.dumps(
        response, default=encode_object, separators=(",", ":"), check_circular=False
    )
    if "NaN" in message or "Infinity" in message:
        message = STRING_OR_NOT_FINITE.sub(lambda match: match[1] or "null", message)
    return message, bytes(blob)


def serialize_response(response: Any) -> dict[str, str]:
    """Return the message, and the blob compressed and in base64, for embedding in JSON."""
    import base64
    import zlib

    message, blob = encode_response(response)
    return {"message": message, "blob": base64.b64encode(zlib.compress(blob, 9)).decode()}


def _round_to_lists(array: Any) -> Any:
    """Drop the digits that no screen can resolve, since they slow down the JSON."""
    with np.errstate(all="ignore"):
        exponent: Any = np.log10(np.abs(array))
        magnitude: Any = np.maximum(np.ceil(exponent), -12)
        scale = 10.0 ** (SIGNIFICANT_DIGITS - np.minimum(magnitude, 2))
        rounded = np.rint(array * scale) / scale
    is_finite = np.isfinite(rounded)
    return (rounded if is_finite.all() else np.where(is_finite, rounded, np.array(None))).tolist()
