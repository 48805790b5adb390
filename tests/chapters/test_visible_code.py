import matplotlib.pyplot as plt
import pytest

from kmlearn.site.pages.executor import FENCE_OR_FIELD
from kmlearn.site.sources import DOCS_DIRECTORY

CHAPTER_PATHS = sorted((DOCS_DIRECTORY / "chapters").glob("*.md"))


@pytest.mark.release  # Chapter 12 compiles the kernels.
@pytest.mark.parametrize("path", CHAPTER_PATHS, ids=lambda path: path.stem)
def test_the_visible_examples_need_no_hidden_variable(path):
    blocks = FENCE_OR_FIELD.finditer(path.read_text(encoding="utf-8"))
    namespace = {}
    for block in blocks:
        if block["info"] == "python run":
            exec(block["code"], namespace)
    plt.close("all")
    assert "km" in namespace
