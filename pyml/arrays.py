"""Type aliases for arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Picture = NDArray[np.uint8]  # Shape (height, width, 3), RGB.
