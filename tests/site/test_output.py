import struct
import time
import zipfile

import pytest

from pyml_site.output import INVENTORY, write_directory, write_zip
from support.server import read_directory


def test_a_rebuild_removes_only_its_own_old_files(tmp_path):
    (tmp_path / "CNAME").write_bytes(b"mine")
    for name in ("labs/old.json", "labs/new.json"):
        write_directory({name: b"{}"}, tmp_path)
    assert read_directory(tmp_path).keys() == {"CNAME", "labs/new.json", INVENTORY}


@pytest.mark.parametrize("write, target", [(write_directory, "."), (write_zip, "index.html")])
def test_a_build_does_not_overwrite_other_files(tmp_path, write, target):
    (tmp_path / "index.html").write_bytes(b"mine")
    with pytest.raises(OSError, match="would be overwritten"):
        write({"index.html": b"pyml"}, tmp_path / target)
    assert read_directory(tmp_path) == {"index.html": b"mine"}


def test_zip_entries_have_the_time_of_the_build(tmp_path):
    """A web server answers 304 for a file whose modification time is not later than before."""
    start = int(time.time())
    write_zip({"index.html": b"pyml"}, tmp_path / "site.zip")
    with zipfile.ZipFile(tmp_path / "site.zip") as archive:
        for entry in archive.infolist():
            assert time.mktime((*entry.date_time, 0, 0, -1)) >= start - 1  # 2 s resolution.
            tag, _, _, utc_seconds = struct.unpack("<2sHBL", entry.extra)
            assert tag == b"UT"
            assert start <= utc_seconds <= time.time()


def test_zip_and_directory_have_the_same_files(site, tmp_path):
    write_directory(site, tmp_path / "directory")
    for _ in range(2):
        write_zip(site, tmp_path / "site.zip")
    zipfile.ZipFile(tmp_path / "site.zip").extractall(tmp_path / "unpacked")
    assert read_directory(tmp_path / "unpacked") == read_directory(tmp_path / "directory")
