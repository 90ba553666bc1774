"""Renders index.html. Script, styles and manifest are inlined, so they never mismatch."""

import base64
import hashlib
import json
from collections.abc import Mapping
from string import Template
from typing import Any

from pyml_site.bundler import ASSETS
from pyml_site.cache import compute_hash

DEFERRED_SCRIPTS = ("editor", "qr")  # The page fetches these on demand.


def compute_integrity(contents: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(contents).digest()).decode()}"


def read_library_versions() -> dict[str, str]:
    lock = json.loads((ASSETS / "pyodide-lock.json").read_text(encoding="utf-8"))
    names = ("NumPy", "SciPy", "scikit-learn", "pandas", "matplotlib")
    versions = {name: lock["packages"][name.lower()]["version"] for name in names}
    return {"Python": lock["info"]["python"].rpartition(".")[0], **versions}


def render_page(manifest: Mapping[str, Any]) -> bytes:
    app, frame, styles, template = (
        (ASSETS / name).read_text(encoding="utf-8")
        for name in ("app.js", "frame.js", "app.css", "index.html")
    )
    app_hash, frame_hash = (f"'{compute_integrity(script.encode())}'" for script in (app, frame))
    lazy_hashes = " ".join(f"'{manifest[name]['integrity']}'" for name in DEFERRED_SCRIPTS)
    # The frame inherits the page's policy, and its worker inherits both.
    frame_policy = (
        f"default-src 'none'; script-src {frame_hash} 'wasm-unsafe-eval'; worker-src blob:"
    )
    page_policy = (
        "default-src 'none'; "
        f"script-src {app_hash} {frame_hash} {lazy_hashes} 'wasm-unsafe-eval'; "
        "worker-src 'self' blob:; connect-src 'self' data:; img-src 'self' blob: data:; "
        "manifest-src 'self'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"
    )
    sandbox = (
        f'<!doctype html><meta http-equiv="Content-Security-Policy" content="{frame_policy}">'
        f"<script>{frame}</script>"
    )
    release = compute_hash([json.dumps(manifest), app, sandbox, styles, template])
    fields = {"release": release, **manifest, "sandbox": sandbox}
    site_json = json.dumps(fields, ensure_ascii=False, separators=(",", ":"))
    page = Template(template).substitute(
        policy=page_policy, styles=styles, site=site_json.replace("<", "\\u003c"), app=app
    )
    return page.encode()
