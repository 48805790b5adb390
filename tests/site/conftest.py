"""Build the real site once for the whole test session."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from kmlearn.site.background import BUILD_COMMAND
from kmlearn.site.browser.bundle import create_editor_files
from kmlearn.site.publish import write_site
from kmlearn.site.sources import MKDOCS_CONFIG_PATH, read_tree
from tests.support.hosting import host_site


@pytest.fixture(scope="session")
def site_directory(tmp_path_factory):
    """Return the plain site from a strict build, or a copy of the one in $KMLEARN_TEST_SITE."""
    directory = tmp_path_factory.mktemp("host") / "course"
    if existing_site := os.environ.get("KMLEARN_TEST_SITE"):
        return Path(shutil.copytree(existing_site, directory))
    command = [*BUILD_COMMAND, MKDOCS_CONFIG_PATH, directory, "--strict"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return directory


@pytest.fixture(scope="session")
def site_url(site_directory):
    with host_site(site_directory) as url:
        yield url


@pytest.fixture(scope="session")
def editor_site_files(site_directory):
    """Return the files of the site as `--with-python` builds it."""
    return read_tree(site_directory) | create_editor_files(print)


@pytest.fixture(scope="session")
def editor_site_url(editor_site_files, tmp_path_factory):
    directory = tmp_path_factory.mktemp("host") / "course"
    directory.mkdir()
    write_site(directory, editor_site_files)
    with host_site(directory) as url:
        yield url
