"""Serves the site on the loopback interface."""

import tempfile
import webbrowser
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from pyml_site.output import write_directory
from pyml_site.site import build_site

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 8000


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        pass


def serve(port: int | None, open_browser: bool) -> None:
    with tempfile.TemporaryDirectory(prefix="pyml-") as root, _create_server(port, root) as server:
        write_directory(build_site(is_local=True), Path(root))
        url = f"http://{LOOPBACK}:{server.server_port}/"
        print(f"pyml is at {url}  (Ctrl+C ends it)", flush=True)
        if open_browser:
            webbrowser.open(url)
        server.serve_forever()


def _create_server(port: int | None, directory: str) -> ThreadingHTTPServer:
    handler = partial(QuietHandler, directory=directory)
    try:
        return ThreadingHTTPServer((LOOPBACK, DEFAULT_PORT if port is None else port), handler)
    except OSError as error:
        if port is None:
            return ThreadingHTTPServer((LOOPBACK, 0), handler)
        raise OSError(f"Port {port} cannot be used ({error.strerror}). Try another.") from None
