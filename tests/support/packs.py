"""Read the packs of a built site."""

import json
from compression import zstd
from functools import cache

decompress = cache(zstd.decompress)


def read_manifest(site):
    html = site["index.html"].decode()
    return json.JSONDecoder().raw_decode(html.split('application/json">')[1])[0]


def parse_pack(compressed_pack):
    """Return the contents by path, and the placeholder paths by pack name."""
    contents = decompress(compressed_pack)
    offset = 4 + int.from_bytes(contents[:4], "little")
    header, files = json.loads(contents[4:offset]), {}
    for path, size in header["sizes"]:
        files[path] = contents[offset : offset + size]
        offset += size
    return files, header["placeholders"]


def get_requested_packs(requests):
    """Return the sorted names of the library packs among a server's request paths."""
    names = (path.removeprefix("python/").partition(".")[0] for path in requests if ".bin" in path)
    return sorted(name for name in names if not name.startswith("lab-"))
