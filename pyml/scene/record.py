"""The decorator of all scene classes."""

from dataclasses import dataclass
from typing import dataclass_transform


@dataclass_transform(eq_default=False)
def record[T](cls: type[T]) -> type[T]:
    """Make `cls` a dataclass with only `__init__`: each generated method adds start-up time."""
    cls.__doc__ = cls.__doc__ or cls.__name__
    return dataclass(cls, eq=False, repr=False, match_args=False)
