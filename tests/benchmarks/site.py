"""Time `kmlearn learn` with empty caches: `python -m tests.benchmarks.site`."""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from kmlearn.course.chapters import CHAPTERS
from kmlearn.site.plugins import NUMBA_CHAPTER

MILESTONES = {
    "home page": "",
    "chapter 1": CHAPTERS[1].path,
    "chapter 12": NUMBA_CHAPTER.path,
    "last chapter": CHAPTERS[max(CHAPTERS)].path,
    "whole site, with search": "search/search_index.json",
}


def wait_for_page(url):
    """Return once `url` serves something other than the build's status page."""
    while True:
        with build_opener(ProxyHandler({})).open(url) as response:
            content = response.read()
        assert b"<title>The tutorial could not be built" not in content, content.decode()
        if b"<title>Building the tutorial" not in content:
            return
        time.sleep(0.1)


def main():
    with tempfile.TemporaryDirectory() as directory:
        caches = {name: str(Path(directory, name)) for name in ("KMLEARN_CACHE", "NUMBA_CACHE_DIR")}
        command = [sys.executable, "-u", "-m", "kmlearn", "learn", "--no-browser", "--port", "0"]
        command += ["--dir", str(Path(directory, "exercises"))]
        start = time.perf_counter()
        with subprocess.Popen(
            command, env=os.environ | caches, stdout=subprocess.PIPE, encoding="utf-8"
        ) as process:
            try:
                site_url = next(filter(None, (re.search(r"http\S+", s) for s in process.stdout)))[0]
                for label, path in MILESTONES.items():
                    wait_for_page(site_url + path)
                    print(f"{label:25}{time.perf_counter() - start:6.1f} s", flush=True)
            finally:
                process.terminate()
                process.communicate()


if __name__ == "__main__":
    main()
