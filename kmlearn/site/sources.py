"""Locate the tutorial's sources, and compute the cache key of the site built from them."""

import hashlib
import os
import sys
from importlib import metadata, resources
from pathlib import Path

PACKAGE_DIRECTORY = Path(str(resources.files("kmlearn")))
_WHEEL_TUTORIAL_DIRECTORY = PACKAGE_DIRECTORY / "site" / "tutorial"
_PROJECT_DIRECTORY = (
    _WHEEL_TUTORIAL_DIRECTORY if _WHEEL_TUTORIAL_DIRECTORY.is_dir() else PACKAGE_DIRECTORY.parent
)
MKDOCS_CONFIG_PATH = _PROJECT_DIRECTORY / "mkdocs.yml"
DOCS_DIRECTORY = _PROJECT_DIRECTORY / "docs"

type FileTree = dict[str, bytes]  # File contents by relative path, with forward slashes.


def compute_fingerprint() -> str:
    """Return a digest of the pages, the package, and the versions of Python and all libraries."""
    libraries = sorted({f"{item.name} {item.version}" for item in metadata.distributions()})
    settings = repr([sys.version, libraries, os.environ.get("KMLEARN_SITE_URL")]).encode()
    configuration = {"settings": settings, "mkdocs.yml": MKDOCS_CONFIG_PATH.read_bytes()}
    return hash_trees(configuration, read_tree(PACKAGE_DIRECTORY), read_tree(DOCS_DIRECTORY))


def hash_trees(*trees: FileTree) -> str:
    """Return a short digest of the paths and contents in `trees`."""
    digest = hashlib.sha256()
    for tree in trees:
        for path, content in sorted(tree.items()):
            digest.update(f"{path} {len(content)} ".encode() + content)
    return digest.hexdigest()[:16]


def read_tree(directory: Path) -> FileTree:
    """Read the files below `directory`, except `__pycache__`. Raise OSError if it is missing."""

    def raise_error(error: OSError) -> None:
        raise error

    tree = {}
    for parent, subdirectories, filenames in directory.walk(on_error=raise_error):
        subdirectories[:] = sorted(set(subdirectories) - {"__pycache__"})
        for path in filter(Path.is_file, map(parent.joinpath, sorted(filenames))):
            tree[path.relative_to(directory).as_posix()] = path.read_bytes()
    return tree
