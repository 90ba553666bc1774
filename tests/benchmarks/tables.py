"""Time and peak memory of reading a table, compared with pandas given the right settings."""

import io
import time
import tracemalloc
from functools import partial

import numpy as np
import pandas as pd
from tabulate import tabulate

from pyml.tables import read_table
from pyml.tables.write import to_csv, to_xlsx


def make_survey(row_count):
    """Return ten columns: six numeric with missing values, two categorical, a date and an id."""
    rng = np.random.default_rng(0)
    numbers = rng.normal(100, 50, (row_count, 6)).round(2)
    numbers[rng.random(numbers.shape) < 0.02] = np.nan
    return pd.DataFrame(numbers, columns=list("abcdef")).assign(
        town=rng.choice(["Köln", "Bonn", "Münster"], row_count),
        answer=rng.choice(["ja", "nein"], row_count),
        day=pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(0, 2000, row_count), "D"),
        name=[f"Person {row}" for row in range(row_count)],
    )


def read_csv_with_pandas(content):
    dates = {"parse_dates": ["day"], "date_format": "%d.%m.%Y"}
    return pd.read_csv(io.BytesIO(content), sep=";", decimal=",", **dates)


def read_xlsx_with_pandas(content):
    return pd.read_excel(io.BytesIO(content))


def measure_time_and_memory(function):
    """Return CPU seconds and peak MB. Memory is from a second run, as tracing is slow."""
    start = time.process_time()
    function()
    seconds = time.process_time() - start
    tracemalloc.start()
    function()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak / 2**20


def make_report(sizes=(10_000, 30_000, 100_000)):
    formats = {
        "CSV": (partial(to_csv, language="de"), read_csv_with_pandas),
        "XLSX": (to_xlsx, read_xlsx_with_pandas),
    }
    rows = []
    for name, (write, read_with_pandas) in formats.items():
        readers = (read_table, read_with_pandas)
        for read in readers:
            read(write(make_survey(100)))  # Imports do not count.
        for size in sizes:
            content = write(make_survey(size))
            pyml_cost, pandas_cost = (
                measure_time_and_memory(partial(read, content)) for read in readers
            )
            rows.append([name, size, len(content) / 2**20, *pyml_cost, *pandas_cost])
    headers = ["Table", "rows", "file MB", "pyml s", "peak MB", "pandas s", "peak MB"]
    return tabulate(rows, headers, "github", floatfmt=".2f")
