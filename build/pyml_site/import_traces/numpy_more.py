"""What learners' programs, their tracebacks, `help()` and pyml's exports commonly need."""

import contextlib
import importlib
import io
import pydoc
import traceback

import numpy as np

MODULES = """
    asyncio base64 calendar csv decimal difflib fractions hashlib heapq html logging pkgutil pprint
    random shutil statistics string symtable tempfile textwrap timeit tomllib uuid zipfile
    encodings.ascii encodings.cp1252 encodings.cp437 encodings.latin_1 encodings.utf_8_sig
    numpy.fft numpy.polynomial numpy.strings urllib.parse
"""
for name in MODULES.split():
    importlib.import_module(name)
with contextlib.redirect_stdout(io.StringIO()):
    pydoc.help(np.mean)
try:
    np.meen  # type: ignore[attr-defined]  # noqa: B018
except AttributeError:
    traceback.format_exc()
