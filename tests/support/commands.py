"""Run kmlearn's commands as subprocesses, on sample answers."""

import os
import queue
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

from tests.course.harness import load_answers

KMLEARN = [sys.executable, "-m", "kmlearn"]
ROOT = Path(__file__).parents[2]
TIMEOUT_SECONDS = 120


def get_correct_answer(name):
    return next(iter(load_answers(name, "right_").values()))


def write_file(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def create_environment(**variables):
    """Return an environment with `variables`, without colour, that imports this checkout."""
    inherited = {name: value for name, value in os.environ.items() if "COLOR" not in name}
    return inherited | {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "utf-8"} | variables


def run_process(command, directory, **variables):
    env = create_environment(**variables)
    encoding = env["PYTHONIOENCODING"]
    return subprocess.run(
        command,
        cwd=directory,
        env=env,
        capture_output=True,
        encoding=encoding,
        timeout=TIMEOUT_SECONDS,
    )


class BackgroundCommand:
    """A long-running command, whose output is read line by line with a timeout."""

    def __init__(self, process):
        self.process = process
        self.lines = queue.Queue()
        threading.Thread(target=self._enqueue_lines, daemon=True).start()

    def _enqueue_lines(self):
        for line in self.process.stdout:
            self.lines.put(line)
        self.lines.put(None)

    def read_line(self, containing=""):
        while (line := self.lines.get(timeout=TIMEOUT_SECONDS)) is not None:
            if containing in line:
                return line
        raise AssertionError(f"The command ended without printing {containing!r}")


@contextmanager
def start_command(arguments, directory, **variables):
    with subprocess.Popen(
        [*KMLEARN, *arguments],
        cwd=directory,
        env=create_environment(**variables),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ) as process:
        try:
            yield BackgroundCommand(process)
        finally:
            process.terminate()
            process.wait(TIMEOUT_SECONDS)
