"""Serve the tutorial on the loopback interface, each page as soon as it is built."""

import contextlib
import json
import mimetypes
import socketserver
import sys
import threading
from collections.abc import Iterator
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from kmlearn.site.background import BackgroundBuild
from kmlearn.site.progress import ProgressCallback
from kmlearn.site.status_page import render_status_page

HOST = "127.0.0.1"
MAX_PORT_ATTEMPTS = 10
PROGRESS_PATH = "assets/progress.json"
# Python's own table: the Windows registry may map .js to text/plain.
MEDIA_TYPES = mimetypes.MimeTypes()


class TutorialServer(socketserver.ThreadingTCPServer):
    """Serve the files of `build` on `port`.

    Attributes:
        statuses: Each exercise's status by name, or None until the first grading run ends.
    """

    daemon_threads = True
    request_queue_size = 64
    # On Windows, this option would let two servers share a port.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, port: int, build: BackgroundBuild) -> None:
        super().__init__((HOST, port), RequestHandler)
        self.build = build
        self.port: int = self.server_address[1]
        self.url = f"http://{HOST}:{self.port}/"
        self.statuses: dict[str, str] | None = None


class RequestHandler(BaseHTTPRequestHandler):
    server: TutorialServer

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # The browser cancelled the request.
            super().handle()

    def do_GET(self) -> None:
        build = self.server.build
        path = unquote(urlsplit(self.path).path).lstrip("/")
        if path.endswith("/") or not path:
            path += "index.html"
        if path == PROGRESS_PATH:
            progress = {"live": True, "statuses": self.server.statuses}
            return self._send_file(path, json.dumps(progress).encode())
        if path not in build.files and path.endswith((".json", ".xml")):
            build.join()  # The theme requests the search index once, so it must not fail.
        progress_before_lookup = build.progress
        if path in build.files:
            return self._send_file(path, build.files[path])
        if not progress_before_lookup.is_ready:
            return self._send_file("index.html", render_status_page(progress_before_lookup))
        if f"{path}/index.html" in build.files:
            return self._send_redirect(f"/{quote(path)}/")
        return self._send_file("404.html", build.files["404.html"], HTTPStatus.NOT_FOUND)

    def _send_file(self, path: str, content: bytes, status: HTTPStatus = HTTPStatus.OK) -> None:
        media_type, _ = MEDIA_TYPES.guess_file_type(path)
        self.send_response(status)
        self.send_header("Content-Type", media_type or "application/octet-stream")
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "no-cache")
        self.end_headers()
        self.wfile.write(content)

    def _send_redirect(self, location: str) -> None:
        self.send_response(HTTPStatus.FOUND)
        self.send_header("Location", location)
        self.end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """Suppress the access log, since the terminal shows verdicts."""


@contextlib.contextmanager
def serve_tutorial(
    port: int, on_progress: ProgressCallback = lambda progress: None
) -> Iterator[TutorialServer]:
    """Serve the tutorial on `port`, or on another if that is in use, until the block ends.

    Unless the site is cached, a background thread builds it and calls `on_progress`.
    """
    with BackgroundBuild(on_progress) as build, _create_server(port, build) as server:
        threading.Thread(target=server.serve_forever, args=[0.1], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def _create_server(port: int, build: BackgroundBuild) -> TutorialServer:
    for candidate in range(port, port + MAX_PORT_ATTEMPTS):
        with contextlib.suppress(OSError, OverflowError):
            return TutorialServer(candidate, build)
    return TutorialServer(0, build)
