"""Reading, inspecting and writing tables, in the encodings that spreadsheets use."""

import csv
import io
import statistics
import zipfile

import charset_normalizer
import openpyxl
import pandas as pd

TEXT = "Größe;Art;Tag\n1,5;Käfer €;2024-01-31\n2,5;Möwe;2024-02-01\n;Möwe;2024-02-02\n"

for encoding in "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32-le", "cp1252", "mac-roman":
    data = TEXT.encode(encoding)
    charset_normalizer.from_bytes(data).best()
    table = pd.read_csv(io.BytesIO(data), sep=";", decimal=",", encoding=encoding)
charset_normalizer.from_bytes(bytes(range(256))).best()  # Tries every encoding.
csv.Sniffer().sniff(TEXT)
statistics.mode(TEXT)
pd.read_csv(io.StringIO(TEXT), sep=None, engine="python")
table["Tag"] = pd.to_datetime(table["Tag"])

workbook = io.BytesIO()
table.to_excel(workbook)
assert zipfile.is_zipfile(workbook)
pd.read_excel(workbook)
for read_only in True, False:
    list(openpyxl.load_workbook(workbook, read_only=read_only).active.values)
sheets = openpyxl.Workbook(write_only=True)
sheets.create_sheet().append([1, "a"])
sheets.save(io.BytesIO())

for view in (
    table.describe(),
    table.groupby("Art")["Größe"].agg(["mean", "count"]),
    table.pivot_table("Größe", "Art"),
    table.merge(table).sort_values("Art").fillna({"Größe": 0}),
    table.corr(numeric_only=True),
    pd.crosstab(table["Art"], table["Tag"].dt.month),
    pd.get_dummies(table["Art"].str.lower().astype("category")),
    table["Art"].value_counts().to_frame(),
):
    view.to_string(), view.to_html(), view.to_csv(), view.to_dict(), view.to_json()
table.info(buf=io.StringIO())
