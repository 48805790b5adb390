"""Match API entries and search terms to the chapter sections that teach them.

Everything is derived from the Markdown sources: headings, bold terms, listings, calls and the
glossary. A heading's `{data-teaches="kmeans wcss"}` attribute overrides the derivation.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from kmlearn.site.pages.outline import ApiEntry, Section, parse_api_entries, parse_sections

BOLD_TERM = re.compile(r"\*\*([^*{}$.?]{3,40})\*\*")
COMPANION_SUFFIX = re.compile(r"(_steps|Result)$")
FILLER_WORDS = re.compile(r"\b(the|s|algorithm|method|index|distance|coefficient|\d+)\b|\W")
RECURRING_TITLES = {"Exercises", "Sources", "NumPy you will need", "Things to try", "Practice"}
GLOSSARY_URL = "glossary/"

# The evidence that a section teaches a name. Each call of `km.NAME` adds 1, up to MAX_CALL_SCORE.
ATTRIBUTE_SCORE = 1000
EXACT_TITLE_SCORE = 60
LISTING_SCORE = 50
PARTIAL_TITLE_SCORE = 25
BOLD_TERM_SCORE = 20
MAX_CALL_SCORE = 3


@dataclass
class TopicIndex:
    """Hold the cross-references and search terms of the site.

    Attributes:
        links: Pairs that link to each other. An entry's or section's main partner comes first.
        terms: The teaching section and API entry of each term, in order of priority.
    """

    links: list[tuple[Section, ApiEntry]] = field(default_factory=list)
    terms: dict[str, list[Section | ApiEntry]] = field(default_factory=dict)

    def get_sections(self, entry: ApiEntry) -> list[Section]:
        """Return the sections that teach `entry`."""
        return [section for section, other in self.links if other == entry]

    def get_entries(self, section: Section) -> list[ApiEntry]:
        """Return the API entries that `section` teaches."""
        return [entry for other, entry in self.links if other == section]

    def add_term(self, term: str, section: Section, entry: ApiEntry | None = None) -> None:
        """Make `term` find `section`, and `entry` or else the section's main entry."""
        if entry and (section, entry) not in self.links:
            self.links.append((section, entry))
        entries = [entry] if entry else self.get_entries(section)[:1]
        self.terms.setdefault(term.strip(), [section, *entries])


def create_topic_index(pages: dict[str, str]) -> TopicIndex:
    """Return the index of `pages`, which maps each page's URL to its Markdown."""
    entries = [
        entry for url, markdown in pages.items() for entry in parse_api_entries(url, markdown)
    ]
    entries.sort(key=_get_entry_rank)
    sections = [
        section
        for url, markdown in sorted(pages.items())
        if url.startswith("chapters/")
        for section in parse_sections(url, markdown)
        if section.title not in RECURRING_TITLES
    ]
    index = TopicIndex()
    for entry in entries:
        teaching_sections = _find_teaching_sections(entry, sections)
        index.links += [(section, entry) for section in teaching_sections]
        for term in (entry.name, entry.identifier.removeprefix("kmlearn.")):
            index.terms.setdefault(term, [*teaching_sections[:1], entry])
    for term, section, linked_entry in _parse_glossary(pages, sections, entries):
        index.add_term(term, section, linked_entry)
    for section in sections:
        index.add_term(re.sub(r"^\d+\. ", "", section.title), section)
    for section in sections:
        for term in BOLD_TERM.findall(section.prose):
            index.add_term(" ".join(term.split()), section)
    return index


def _get_entry_rank(entry: ApiEntry) -> tuple[bool, bool]:
    """Return the sort key of `entry`: `km.kmeans`, `km.KMeansResult`, then `estimators.KMeans`."""
    return not entry.is_top_level, bool(COMPANION_SUFFIX.search(entry.name))


def _find_teaching_sections(entry: ApiEntry, sections: list[Section]) -> list[Section]:
    """Return the section that best teaches `entry`, then others in its chapter that name it."""
    name = COMPANION_SUFFIX.sub("", entry.name).lower().replace("_", "")
    if not entry.is_top_level and entry.name.islower():  # Such as plots.costs, a common word.
        sections = [section for section in sections if entry.title in section.markdown]
    scores = {section: _score_section(section, name) for section in sections}
    min_score = 1 if entry.is_top_level else BOLD_TERM_SCORE
    ranking = sorted((s for s in sections if scores[s] >= min_score), key=lambda s: -scores[s])
    if any(_get_entry_rank(entry)):
        return ranking[:1]
    return ranking[:1] + [
        section
        for section in ranking[1:]
        if section.page_url == ranking[0].page_url and scores[section] >= BOLD_TERM_SCORE
    ]


def _score_section(section: Section, name: str) -> int:
    """Return the evidence that `section` teaches `name`, given in lower case without separators."""
    # "kmeanspp" matches "k-means++", and "cut" matches "Cutting".
    spelling = r"[\s_–-]?".join(name).replace(r"p[\s_–-]?p", r"(?:pp|\+\+)")
    in_prose = re.compile(rf"\b{spelling}(?:s|t?ing)?(?![\w+])", re.IGNORECASE)
    in_code = re.compile(rf"\b{spelling}(?:_steps)?\b", re.IGNORECASE)
    if not in_prose.search(section.title) and not in_prose.search(section.markdown):
        return ATTRIBUTE_SCORE * bool(in_code.search(section.taught_names))
    other_title_words = FILLER_WORDS.sub("", in_prose.sub("", section.title).lower())
    title_score = PARTIAL_TITLE_SCORE if other_title_words else EXACT_TITLE_SCORE
    listings = re.findall(r"\blisting\((.*)", section.markdown)
    calls = re.findall(r"\bkm\.(\w+)", section.markdown)
    return (
        ATTRIBUTE_SCORE * bool(in_code.search(section.taught_names))
        + title_score * bool(in_prose.search(section.title))
        + LISTING_SCORE * any(map(in_code.search, listings))
        + BOLD_TERM_SCORE * any(map(in_prose.match, BOLD_TERM.findall(section.prose)))
        + min(len(list(filter(in_code.fullmatch, calls))), MAX_CALL_SCORE)
    )


def _parse_glossary(
    pages: dict[str, str], sections: list[Section], entries: list[ApiEntry]
) -> Iterator[tuple[str, Section, ApiEntry | None]]:
    """Yield each name of a glossary term, with the first of `sections` and `entries` it links to.

    A term is a heading. Its names are the heading's comma-separated parts and any inline code.
    """
    sections_by_url = {section.url: section for section in sections}
    entries_by_identifier = {entry.identifier: entry for entry in entries}
    for term in parse_sections(GLOSSARY_URL, pages.get(GLOSSARY_URL, ""))[1:]:
        links = re.findall(r"\]\((chapters/[\w-]+)\.md(#[\w-]+)?\)", term.markdown)
        linked_sections = [sections_by_url.get(f"{page}/{anchor}") for page, anchor in links]
        if section := next(filter(None, linked_sections), None):
            identifiers = re.findall(r"\]\[(kmlearn[\w.]+)\]", term.markdown)
            entry = next(filter(None, map(entries_by_identifier.get, identifiers)), None)
            names = re.split(r"[,;()]", term.title) + re.findall(r"`([\w.]+)`", term.markdown)
            yield from ((name, section, entry) for name in names if name.strip())
