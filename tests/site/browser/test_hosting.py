"""Test the in-browser grader behind a real nginx, and across a rebuild of the site."""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import pytest

from kmlearn.site.publish import write_site
from kmlearn.site.server import PROGRESS_PATH
from tests.support.cards import Card
from tests.support.chromium import skip_unless_ci

pytestmark = [pytest.mark.browser, pytest.mark.release]

CORRECT_ANSWER = "def centroid(X):\n    return X.mean(axis=0)\n"
# The stock media types, with the long expiry that hosts often give to assets.
NGINX_CONFIG = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    include /etc/nginx/mime.types;
    default_type application/octet-stream;
    access_log off;
    {temporary_paths}
    server {{
        listen 127.0.0.1:{port};
        root html;
        location /course/assets/ {{ expires 7d; }}
    }}
}}
"""


@pytest.fixture
def nginx_site(tmp_path):
    """Yield the directory that nginx serves under a sub-path, and its URL."""
    executable = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not executable or not Path("/etc/nginx/mime.types").exists():
        skip_unless_ci("nginx is not installed with its configuration in /etc/nginx")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    modules = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    temporary_paths = " ".join(f"{module}_temp_path {module};" for module in modules)
    config = NGINX_CONFIG.format(port=port, temporary_paths=temporary_paths)
    (tmp_path / "nginx.conf").write_text(config)
    (tmp_path / "html/course").mkdir(parents=True)
    command = [executable, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command) as process:
        try:
            wait_for_port(port, process)
            yield tmp_path / "html/course", f"http://127.0.0.1:{port}/course/"
        finally:
            process.terminate()


def wait_for_port(port, process):
    while process.poll() is None:
        with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.05)
    pytest.fail(f"nginx exited with status {process.returncode}")


def create_next_release(files):
    """Return `files` with the editor and the runtime in new directories, as after an upgrade."""

    def rename_directories(text):
        return text.replace("editor-", "editor-next-").replace("python-", "python-next-")

    editor_directory = json.loads(files[PROGRESS_PATH])["editor"]
    references = [PROGRESS_PATH, f"assets/{editor_directory}release.js"]
    files = files | {path: rename_directories(files[path].decode()).encode() for path in references}
    return {rename_directories(path): content for path, content in files.items()}


def test_python_starts_behind_nginx_before_and_after_a_rebuild(page, nginx_site, editor_site_files):
    directory, url = nginx_site
    write_site(directory, editor_site_files)
    os.utime(directory / PROGRESS_PATH, (0, 0))  # nginx compares modification times in seconds.
    assert Card(page, url, "centroid").check_answer(CORRECT_ANSWER)["status"] == "passed"
    open_card = Card(page.context.new_page(), url, "centroid")
    open_card.focus_editor()

    write_site(directory, create_next_release(editor_site_files))
    page.goto(url)
    for card in [Card(page, url, "centroid"), open_card]:
        card.click_button("Check")
        assert card.wait_for_verdict()["status"] == "passed"
