"""What nearly every lab needs."""

import dataclasses
import json
import pathlib
import traceback

import numpy as np
import numpy.typing

points = np.random.default_rng(0).normal(size=(9, 2))
json.dumps([np.unique(points).tolist(), str(points), np.median(points)])
dataclasses.make_dataclass("Entry", [("path", pathlib.Path)])
traceback.format_exception(ValueError())
