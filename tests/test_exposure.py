"""Where the page may put a value is declared once, on its `Param`."""

from dataclasses import replace

import pytest

from pyml.declaration import declaration
from pyml.params import Files, Frame, Integer, Param, Snapshots, Writing
from pyml.params.tables import RawFile, TableFile
from pyml.registry import find_lab


class Recording(Param):
    def clean(self, value):
        return value

    def extremes(self):
        return []


@pytest.mark.parametrize(
    ("param", "expected"),
    [
        (Recording("value"), "memory"),
        (Recording("value", private=True), "memory"),
        (Frame("value"), "stream"),
        (Snapshots("value"), "storage_on_request"),
        (Files("value"), "storage"),
        (RawFile("value", passing=True), "storage"),
        (TableFile("value"), "link_on_request"),
        (Writing("value", private=True), "link_on_request"),
        (Writing("value", private=True, passing=True), "storage"),
        (Integer("value", low=0, high=1), "link"),
    ],
)
def test_the_declaration_states_the_exposure(param, expected):
    (fields,) = declaration(replace(find_lab("roc"), params=[param]))["params"]
    assert fields["exposure"] == expected
    assert "private" not in fields
