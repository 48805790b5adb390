import re
from importlib.resources import files

import pytest

from kmlearn.views.assets import PALETTE_MODULE, read_module, render_asset_tags
from kmlearn.views.bundler import bundle_modules

SPECIFIERS = [
    f"./{path.name}"
    for path in (files("kmlearn.views") / "web").iterdir()
    if path.name.endswith(".js")
]


def test_the_bundle_contains_every_module():
    bundled = re.findall(r'^modules\["(.*?)"\] =', render_asset_tags(), re.M)
    assert sorted(bundled) == sorted([*SPECIFIERS, PALETTE_MODULE])


@pytest.mark.parametrize("specifier", SPECIFIERS)
def test_a_module_imports_exactly_the_exported_names_that_it_uses(specifier):
    def remove_comments(source):
        return re.sub(r"(?s:/\*.*?\*/)|(?<!:)//.*", "", source)

    sources = {
        other: remove_comments(read_module(other)) for other in [*SPECIFIERS, PALETTE_MODULE]
    }
    imports = re.findall(r"import \{(.*?)\} from", sources[specifier], re.S)
    body = re.sub(r"import \{.*?\} from", "", sources.pop(specifier), flags=re.S)
    exported = set(re.findall(r"export \w+ (\w+)", "".join(sources.values())))
    used = set(re.findall(r"(?:(?<=\.\.\.)|(?<![.#\w-]))\w+", body))
    assert set(re.findall(r"\w+", " ".join(imports))) == used & exported


@pytest.mark.parametrize(
    ("sources", "message"),
    [
        ({"a": 'import { x } from "b";', "b": "const x = 1;"}, r"imports \['x'\]"),
        ({"a": "export default 1;"}, "unsupported module syntax: export default"),
        ({"a": 'import { x } from "b";', "b": 'import { y } from "a";'}, "cycle"),
    ],
)
def test_invalid_modules_raise_an_error(sources, message):
    with pytest.raises(ValueError, match=message):
        bundle_modules("a", sources.__getitem__)
