"""The readers of ODS and XLS files, and the encodings of text in XLS files."""

import codecs

import python_calamine
import xlrd

assert callable(python_calamine.load_workbook) and callable(xlrd.open_workbook)
for encoding in "ascii", "cp1252", "iso-8859-1", "mac_roman", "utf_16_le":
    codecs.lookup(encoding)
