"""List the chapters of the tutorial, to which stubs and verdicts refer."""

from typing import NamedTuple

DEFAULT_PORT = 8421


class Chapter(NamedTuple):
    number: int
    slug: str
    title: str

    @property
    def path(self) -> str:
        """The chapter's URL, relative to the root of the site."""
        return f"chapters/{self.number:02}-{self.slug}/"


CHAPTERS = {
    chapter.number: chapter
    for chapter in [
        Chapter(1, "lunch-tables", "Lunch tables"),
        Chapter(2, "distance", "What is close?"),
        Chapter(3, "units", "Units"),
        Chapter(4, "lloyd", "Lloyd's algorithm"),
        Chapter(5, "bad-starts", "Bad starts"),
        Chapter(6, "kmeanspp", "k-means++"),
        Chapter(7, "how-many", "How many clusters?"),
        Chapter(8, "reading", "Reading a clustering"),
        Chapter(9, "outliers", "Outliers"),
        Chapter(10, "bottom-up", "Bottom up"),
        Chapter(11, "choosing", "Choosing a method"),
        Chapter(12, "better-faster", "Better and faster"),
        Chapter(13, "projects", "Projects"),
        Chapter(14, "validation", "Validating a clustering"),
        Chapter(15, "mixtures", "Gaussian mixtures and EM"),
        Chapter(16, "dbscan", "Density: DBSCAN"),
    ]
}
