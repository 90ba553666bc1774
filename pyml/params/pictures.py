"""Camera images, which are never included in links."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml.arrays import Picture
from pyml.errors import InputError
from pyml.params.base import Exposure, Param


@dataclass(frozen=True, kw_only=True)
class Frame(Param):
    """One RGB image. The page scales its captures to `size`; Python accepts any size."""

    size: tuple[int, int] = (128, 96)
    passing: bool = True
    exposure: Exposure = "stream"

    def clean(self, value: Any) -> Picture:
        try:
            pixels = np.asarray(value)
        except ValueError:
            raise InputError("not_a_picture", name=self.name) from None
        is_rgb = pixels.ndim == 3 and pixels.shape[2] == 3 and pixels.size > 0
        if not is_rgb or pixels.dtype.kind not in "iu":
            raise InputError("not_a_picture", name=self.name)
        if pixels.dtype != np.uint8 and not 0 <= pixels.min() <= pixels.max() <= 255:
            raise InputError("not_a_picture", name=self.name)
        if isinstance(pixels.base, bytes) and pixels.dtype == np.uint8:
            return pixels
        # An immutable buffer keeps results cached for this image valid.
        return np.ndarray(pixels.shape, np.uint8, pixels.astype(np.uint8, copy=False).tobytes())

    def extremes(self) -> list[Any]:
        return [np.zeros((1, 1, 3), np.uint8), np.full((300, 7, 3), 255, np.uint8)]


@dataclass(frozen=True, kw_only=True)
class Snapshots(Param):
    """Images by class name: a dict, or a list of [name, images]."""

    limit: int = 200  # For each class.
    class_limit: int = 6
    exposure: Exposure = "storage_on_request"

    def clean(self, value: Any) -> dict[str, list[Picture]]:
        pairs = list(value.items()) if isinstance(value, Mapping) else value
        self.check_length(pairs, 0, self.class_limit)
        snapshots = {}
        for pair in pairs:
            if not (isinstance(pair, list | tuple) and len(pair) == 2 and isinstance(pair[0], str)):
                raise InputError("not_snapshots", name=self.name)
            class_name, pictures = pair
            if class_name in snapshots:
                raise self.make_error("repeated_class", class_name)
            self.check_length(pictures, 0, self.limit)
            snapshots[class_name] = list(map(Frame(self.name).clean, pictures))
        return snapshots

    def for_page(self, value: Any) -> Any:
        return list(value.items())  # JavaScript objects reorder keys that look like numbers.

    def extremes(self) -> list[Any]:
        black = np.zeros((4, 4, 3), np.uint8)
        all_classes = {f"<b>{index}": [black] for index in range(self.class_limit)}
        return [{}, {"a": [], "b": []}, {"a": [black], "b": []}, all_classes]
