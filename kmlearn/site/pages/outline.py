"""List the sections and API entries in a page's Markdown, without executing or rendering it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import griffe
from markdown.extensions.toc import slugify, unique

from kmlearn.site.pages.executor import FENCE_OR_FIELD
from kmlearn.site.sources import PACKAGE_DIRECTORY

API_DIRECTIVE = re.compile(r"^::: (kmlearn[\w.]*)", re.MULTILINE)
HEADING = re.compile(
    r"^(?P<level>#{1,6}) (?P<title>.+?)(?: +\{:? ?(?P<attributes>[^{}]*)\})?$", re.MULTILINE
)


@dataclass(frozen=True)
class Section:
    """Hold a heading and the source up to the next heading.

    Attributes:
        anchor: The heading's id, or "" for the page's title.
        taught_names: The heading's `data-teaches` attribute.
        prose: `markdown`, with code blocks and fields blanked.
    """

    page_url: str
    anchor: str
    title: str = field(compare=False)
    page_title: str = field(compare=False)
    taught_names: str = field(compare=False)
    markdown: str = field(compare=False)
    prose: str = field(compare=False)

    @property
    def url(self) -> str:
        return f"{self.page_url}#{self.anchor}" if self.anchor else self.page_url


@dataclass(frozen=True)
class ApiEntry:
    """Identify an entry of the API reference, such as `kmlearn.plots.dendrogram`."""

    identifier: str
    page_url: str

    @property
    def url(self) -> str:
        return f"{self.page_url}#{self.identifier}"

    @property
    def name(self) -> str:
        return self.identifier.rpartition(".")[2]

    @property
    def is_top_level(self) -> bool:
        return self.identifier.count(".") == 1

    @property
    def title(self) -> str:
        return f"km.{self.name}" if self.is_top_level else self.identifier.removeprefix("kmlearn.")


def parse_api_entries(page_url: str, markdown: str) -> Iterator[ApiEntry]:
    """Yield the entries that the `:::` directives in `markdown` render, expanding each module."""
    for identifier in API_DIRECTIVE.findall(markdown):
        stem = PACKAGE_DIRECTORY.parent.joinpath(*identifier.split("."))
        module_paths = [stem / "__init__.py", stem.with_suffix(".py")]
        if path := next((path for path in module_paths if path.is_file()), None):
            module = griffe.visit(identifier, path, path.read_text(encoding="utf-8"))
            for name, member in module.members.items():
                is_documented = member.is_alias or member.docstring
                if member.is_public and is_documented and not name.isupper():  # No constants.
                    yield ApiEntry(f"{identifier}.{name}", page_url)
        else:
            yield ApiEntry(identifier, page_url)


def parse_sections(page_url: str, markdown: str) -> list[Section]:
    """Return the sections of the page at `page_url`, whose source is `markdown`."""
    # Blanking keeps the offsets, and prevents a Python comment from matching as a heading.
    prose = FENCE_OR_FIELD.sub(lambda match: "$" * len(match[0]), markdown)
    headings = list(HEADING.finditer(prose))
    ends = [heading.start() for heading in headings[1:]] + [len(markdown)]
    used_anchors: set[str] = set()
    sections: list[Section] = []
    for heading, end in zip(headings, ends, strict=False):
        title = re.sub(r"[`$*]", "", heading["title"])
        attributes = heading["attributes"] or ""
        explicit_anchor = re.search(r"#([\w-]+)", attributes)
        anchor = explicit_anchor[1] if explicit_anchor else slugify(title, "-")
        anchor = unique(anchor, used_anchors)
        sections.append(
            Section(
                page_url,
                anchor if sections else "",
                title,
                page_title=sections[0].title if sections else title,
                taught_names=" ".join(re.findall(r'data-teaches="([^"]*)"', attributes)),
                markdown=markdown[heading.end() : end],
                prose=prose[heading.end() : end],
            )
        )
    return sections
