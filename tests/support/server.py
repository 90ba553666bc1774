"""Serve a site on loopback as GitHub Pages does: under a sub-path, with gzip, no other headers."""

import gzip
import mimetypes
import threading
import time
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

PATH_PREFIX = "/class/7b/"
CHUNK_SIZE = 1 << 16


def _corrupt_body(body):
    middle = len(body) // 2
    return 200, body[:middle] + bytes([body[middle] ^ 1]) + body[middle + 1 :]


FAULTS = {
    "missing": lambda _: (404, b""),
    "too many requests": lambda _: (429, b""),
    "cut off": lambda body: (200, body[: len(body) // 2]),
    "filter page": lambda _: (200, b"<html>Blocked</html>"),
    "altered": _corrupt_body,
}


@cache
def compress_gzip(contents):
    return gzip.compress(contents, 6)


def read_directory(directory):
    files = (file for file in directory.rglob("*") if file.is_file())
    return {file.relative_to(directory).as_posix(): file.read_bytes() for file in files}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        server = self.server
        path = urlsplit(self.path).path.removeprefix(PATH_PREFIX) or "index.html"
        if server.is_down:
            self.close_connection = True
            return
        server.requests.append(path)
        for substring, gate in server.gates.items():
            if substring in path:
                gate.wait(60)
        status, contents = (200, server.files[path]) if path in server.files else (404, b"")
        for substring, fault in server.faults.items():
            if substring in path:
                status, contents = fault(contents)
        is_compressed = not path.endswith((".bin", ".whl", ".zip"))
        body = compress_gzip(contents) if is_compressed else contents
        self.send_response(status)
        self.send_header(
            "Content-Type", mimetypes.guess_type(path)[0] or "application/octet-stream"
        )
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", f"max-age={server.max_age}")
        if is_compressed:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        for start in range(0, len(body), CHUNK_SIZE):
            server.throttle(len(body[start : start + CHUNK_SIZE]))
            self.wfile.write(body[start : start + CHUNK_SIZE])

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    """`faults` and `gates` apply to each path that contains their key."""

    def __init__(self, files, megabits=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.files = files
        self.megabits = megabits
        self.requests = []
        self.faults = {}  # contents -> (status, contents)
        self.gates = {}  # The response waits for this event.
        self.is_down = False
        self.max_age = 600
        self.bytes_sent = 0
        self._bandwidth_lock = threading.Lock()
        self._busy_until = 0
        self.url = f"http://127.0.0.1:{self.server_port}{PATH_PREFIX}"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def block_requests(self, substring):
        """Delay responses to paths that contain `substring` until the returned event is set."""
        return self.gates.setdefault(substring, threading.Event())

    def throttle(self, byte_count):
        """Count `byte_count` bytes as sent, and sleep to keep all responses within `megabits`."""
        with self._bandwidth_lock:
            self.bytes_sent += byte_count
            if not self.megabits:
                return
            start = max(self._busy_until, time.perf_counter() - 0.005)
            self._busy_until = end = start + byte_count * 8 / (self.megabits * 1e6)
        time.sleep(max(0, end - time.perf_counter()))

    def handle_error(self, *_):
        pass  # Browsers close the connection when they abort a download.

    def __exit__(self, *_):
        for gate in self.gates.values():
            gate.set()
        self.shutdown()
        self.server_close()
