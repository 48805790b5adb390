import json
import re
import signal
import socket
import subprocess
import sys
import urllib.request

import pytest

from kmlearn.course import EXERCISE_NAMES
from tests.support.answers import CORRECT_ASSIGN, FARTHEST_ASSIGN
from tests.support.commands import TIMEOUT_SECONDS, start_command, write_file


def list_child_pids(pid):
    listing = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid="], text=True)
    return [child for child, parent in map(str.split, listing.splitlines()) if parent == str(pid)]


def fetch_url(url):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(url, timeout=TIMEOUT_SECONDS) as reply:
        return reply.read()


def test_watching_prints_one_line_of_json_for_each_save(tmp_path):
    path = write_file(tmp_path / "exercises" / "07_assign.py", FARTHEST_ASSIGN)
    with start_command(["grade", "assign", "update", "--watch", "--json"], tmp_path) as watcher:

        def read_statuses():
            return [entry["status"] for entry in json.loads(watcher.read_line())["exercises"]]

        assert read_statuses() == ["failed", "todo"]
        write_file(path.with_suffix(".tmp"), CORRECT_ASSIGN).replace(path)
        assert read_statuses() == ["passed", "todo"]
        write_file(path, FARTHEST_ASSIGN)
        assert read_statuses() == ["failed", "todo"]
        path.unlink()
        assert read_statuses() == ["todo", "todo"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs ps, and signals that can be sent")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_learn_grades_while_it_builds_and_leaves_no_child_process(tmp_path, stop):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        arguments = ["learn", "--port", str(port), "--no-browser"]
        with start_command(arguments, tmp_path, KMLEARN_CACHE=str(tmp_path / "cache")) as session:
            line = session.read_line("http://127.0.0.1:")
            assert f"port {port} was taken" in line
            session.read_line("Ctrl-C")
            assert len(list(tmp_path.glob("exercises/[0-9]*.py"))) == len(EXERCISE_NAMES)

            write_file(tmp_path / "exercises" / "07_assign.py", CORRECT_ASSIGN)
            session.read_line("assign: passed")
            progress = fetch_url(re.search(r"http\S+", line)[0] + "assets/progress.json")
            assert json.loads(progress)["statuses"]["assign"] == "passed"

            children = list_child_pids(session.process.pid)
            session.process.send_signal(stop)
            assert session.process.wait(TIMEOUT_SECONDS) == 0
    alive = subprocess.check_output(["ps", "-A", "-o", "pid="], text=True).split()
    assert children
    assert not set(children) & set(alive)
