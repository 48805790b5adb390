"""Test serving and caching, with a mock in place of the real build."""

import json
import queue
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection

import pytest

from kmlearn.site import background, cache, sources
from kmlearn.site.server import serve_tutorial

# Logs the build, sends one preview, waits while the file "pause" exists, and copies page.md.
MOCK_BUILD = """
import pickle, sys, time
from pathlib import Path
from kmlearn.site.progress import BuildProgress
docs, _, output_directory = map(Path, sys.argv[1:])
with (docs.parent / "builds").open("a") as log:
    log.write("x")
for event in [{"index.html": b"preview"}, BuildProgress(1, 2, "chapter.md")]:
    pickle.dump(event, sys.stdout.buffer)
    sys.stdout.flush()
while (docs.parent / "pause").exists():
    time.sleep(0.01)
(output_directory / "chapter").mkdir()
(output_directory / "chapter/index.html").write_bytes((docs / "page.md").read_bytes())
(output_directory / "404.html").write_text("missing")
(output_directory / "search_index.json").write_text("{}")
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(sources.PACKAGE_DIRECTORY.parent))
    monkeypatch.setenv("KMLEARN_CACHE", str(tmp_path / "cache"))
    for constant, path in [
        ("DOCS_DIRECTORY", tmp_path / "docs/page.md"),
        ("PACKAGE_DIRECTORY", tmp_path / "package/code.py"),
    ]:
        path.parent.mkdir()
        path.write_text("first")
        monkeypatch.setattr(sources, constant, path.parent)
    monkeypatch.setattr(sources.metadata, "distributions", list)
    command = [sys.executable, "-c", MOCK_BUILD, tmp_path / "docs"]
    monkeypatch.setattr(background, "BUILD_COMMAND", command)
    return tmp_path


@contextmanager
def start_server(port=0, wait_until=lambda progress: progress.is_ready or progress.error):
    reports = queue.Queue()
    with serve_tutorial(port, reports.put) as server:
        while not wait_until(reports.get(timeout=60)):
            pass
        yield server


@contextmanager
def start_server_with_paused_build(project):
    (project / "pause").touch()
    with start_server(wait_until=lambda progress: progress.total_pages) as server:
        yield server


def send_request(server, path):
    connection = HTTPConnection("127.0.0.1", server.port)
    connection.request("GET", path)
    with connection.getresponse() as response:
        return response.status, response.getheader("Location") or response.read().decode()


def fetch_chapter():
    with start_server() as server:
        return send_request(server, "/chapter/")[1]


def count_builds(project):
    return len((project / "builds").read_text())


def test_only_the_site_is_served_and_only_on_the_loopback_interface():
    with start_server() as server:
        assert server.server_address[0] == "127.0.0.1"
        assert send_request(server, "/chapter/?q=1") == (200, "first")
        assert send_request(server, "/chapter") == (302, "/chapter/")
        assert send_request(server, "/../docs/page.md") == (404, "missing")


def test_finished_pages_are_served_during_the_build_and_a_stop_cancels_it(project):
    with start_server_with_paused_build(project) as server:
        assert send_request(server, "/") == (200, "preview")
        assert '<progress value="1" max="2"' in send_request(server, "/chapter/")[1]
    assert not server.build.is_alive()
    assert list(project.glob("cache/*")) == []
    with pytest.raises(ConnectionError):
        send_request(server, "/")


def test_a_request_for_the_search_index_waits_for_the_build(project):
    with ThreadPoolExecutor() as executor, start_server_with_paused_build(project) as server:
        response = executor.submit(send_request, server, "/search_index.json")
        send_request(server, "/")
        (project / "pause").unlink()
        assert response.result() == (200, "{}")


def test_statuses_are_null_until_the_first_grading_run():
    with start_server() as server:
        for statuses in [server.statuses, {"assign": "passed"}]:
            server.statuses = statuses
            progress = json.loads(send_request(server, "/assets/progress.json")[1])
            assert progress == {"live": True, "statuses": statuses and {"assign": "passed"}}


def test_a_failed_build_is_reported_and_not_cached(project):
    (project / "docs/page.md").unlink()
    with start_server() as server:
        assert "FileNotFoundError" in server.build.progress.error
        assert "File &quot;&lt;string&gt;&quot;" in send_request(server, "/chapter/")[1]
    assert list(project.glob("cache/*")) == []


def test_another_port_is_used_if_the_requested_one_is_bound():
    with socket.create_server(("127.0.0.1", 0)) as other_server:
        bound_port = other_server.getsockname()[1]
        with start_server(bound_port) as server:
            assert server.port != bound_port
            assert send_request(server, "/chapter/") == (200, "first")


def test_the_site_is_rebuilt_only_when_a_source_changes(project):
    assert (fetch_chapter(), fetch_chapter(), count_builds(project)) == ("first", "first", 1)
    (project / "docs/page.md").write_text("other")
    assert (fetch_chapter(), count_builds(project)) == ("other", 2)
    (project / "package/code.py").write_text("other")
    assert (fetch_chapter(), count_builds(project)) == ("other", 3)


def test_a_site_edited_during_its_build_is_not_cached(project):
    with start_server_with_paused_build(project) as server:
        (project / "docs/page.md").write_text("other")
        (project / "pause").unlink()
        server.build.join()
    (project / "docs/page.md").write_text("first")
    assert fetch_chapter() == "first"


def test_a_corrupt_cache_entry_is_rebuilt(project):
    fetch_chapter()
    (entry_path,) = project.glob("cache/*")
    entry_path.write_bytes(entry_path.read_bytes()[:50])
    assert (fetch_chapter(), count_builds(project)) == ("first", 2)


def test_an_unwritable_cache_causes_a_rebuild_and_no_error(project):
    (project / "cache").touch()
    assert (fetch_chapter(), fetch_chapter(), count_builds(project)) == ("first", "first", 2)


def test_concurrent_servers_share_one_cache_entry(project):
    with serve_tutorial(0) as first_server, serve_tutorial(0) as second_server:
        for server in (first_server, second_server):
            server.build.join()
            assert send_request(server, "/chapter/") == (200, "first")
    assert len(list(project.glob("cache/*"))) == 1


def test_evicting_a_site_does_not_affect_its_server(project):
    with start_server() as server:
        for version in range(2 * cache.MAX_ENTRIES_PER_KIND):
            cache.store_entry("site", str(version), {"index.html": b""})
        assert send_request(server, "/chapter/") == (200, "first")
    assert len(list(project.glob("cache/*"))) == cache.MAX_ENTRIES_PER_KIND
