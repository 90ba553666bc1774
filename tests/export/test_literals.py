import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from pyml import texts
from pyml.execution.serialization import to_jsonable
from pyml.export.literals import MAX_ENTRY_COUNT, to_literal
from pyml.export.scope import Scope
from pyml.export.source_code import SourceCode
from pyml.params.class_labels import LABEL_KEYS, decode_labels

fast_settings = settings(max_examples=50, derandomize=True, deadline=None, database=None)
TEXT_FRAGMENTS = [
    '"',
    "'",
    '"""',
    "'''",
    "\\",
    "\n",
    "\r",
    " ",
    "\0",
    "\u2028",
    "\ud800",
    "😀",
    "x" * 40,
]
special_text = st.lists(st.sampled_from(TEXT_FRAGMENTS) | st.text(max_size=5), max_size=30).map(
    "".join
)


def round_trip(value):
    scope = Scope(SourceCode(""), texts.read_shared_texts("en"))
    line = f"value = {to_literal(value, scope)}"
    assert '"""' not in line and "'''" not in line, (
        "would terminate an unclosed triple-quoted string"
    )
    namespace = {}
    exec("\n".join([*scope.format_preamble(), line]).encode(), namespace)
    return namespace["value"]


@fast_settings
@given(
    st.recursive(
        st.none() | st.booleans() | st.integers() | st.floats() | special_text | st.binary(),
        lambda inner: (
            st.lists(inner) | st.lists(inner).map(tuple) | st.dictionaries(special_text, inner)
        ),
        max_leaves=12,
    )
)
def test_builtin_values_round_trip(value):
    assert repr(round_trip(value)) == repr(value)


@fast_settings
@given(
    arrays(
        st.sampled_from(["float64", "float32", "int64", "uint8", "bool"]),
        array_shapes(min_side=0, max_side=4),
    )
)
def test_arrays_round_trip(array):
    np.testing.assert_array_equal(round_trip(array), array, strict=True)


def test_long_arrays_round_trip():
    array = np.random.default_rng(0).normal(size=(MAX_ENTRY_COUNT, 2))
    array[:3, 0] = np.nan, np.inf, -np.inf
    np.testing.assert_array_equal(round_trip(array), array, strict=True)


@pytest.mark.parametrize("repeat_count", [0, 1, MAX_ENTRY_COUNT // 8])
def test_dataframes_round_trip_with_dtypes(repeat_count):
    table = pd.DataFrame(
        {
            "Größe": [1.5, np.nan, 0.1 + 0.2],
            "count": [1, 2, 3],
            "maybe": pd.array([1, None, 3], dtype="Int64"),
            "yes": [True, False, True],
            '"); exit() #': pd.Categorical(["b", None, "nan"], ["nan", "unused", "b"], True),
            "grade": pd.Categorical([3, 1, None]),
            "note": pd.array(["", None, "NA\n'''\""], dtype="str"),
            "day": pd.to_datetime(["2020-02-29", None, "1901-01-01 10:30"], format="ISO8601"),
        }
    )
    table = table.iloc[[0, 1, 2] * repeat_count]
    for rows in (table, table.reset_index(drop=True)):
        pd.testing.assert_frame_equal(
            round_trip(rows),
            rows,
            check_exact=True,
            check_index_type=bool(repeat_count) and "equiv",
        )


def load_helper(name):
    scope = Scope(SourceCode(""), texts.read_shared_texts("en"))
    allocated, namespace = scope.add_helper(name), {}
    exec("\n".join(scope.format_preamble()), namespace)
    return namespace[allocated]


def test_to_jsonable_helper_matches_the_runner():
    value = {0: np.array([[1.5, np.nan]]), "a": (np.int64(2), range(2), None, "b", float("inf"))}
    assert repr(load_helper("to_jsonable")(value)) == repr(to_jsonable(value))


@pytest.mark.parametrize("prediction", [1, None])
def test_decode_labels_helper_matches_the_api(prediction):
    result = {"classes": [{"class": 0, "count": 1}], **dict.fromkeys(LABEL_KEYS, prediction)}
    expected = decode_labels(result, ["cat", "dog"])
    assert load_helper("decode_labels")(result, ["cat", "dog"]) == expected
