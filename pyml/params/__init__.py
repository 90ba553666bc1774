"""Value declarations, which define a value's control, validation, CLI flag and test cases."""

from pyml.params.base import Kept, Param
from pyml.params.files import Files
from pyml.params.lists import Numbers, Points, Strokes
from pyml.params.pictures import Frame, Snapshots
from pyml.params.settings import Choice, Integer, Number, Seal, Steps, Toggle
from pyml.params.writing import Language, Writing, Writings

__all__ = [
    "Choice",
    "Files",
    "Frame",
    "Integer",
    "Kept",
    "Language",
    "Number",
    "Numbers",
    "Param",
    "Points",
    "Seal",
    "Snapshots",
    "Steps",
    "Strokes",
    "Toggle",
    "Writing",
    "Writings",
]
