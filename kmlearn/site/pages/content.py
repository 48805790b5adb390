"""Define the return type of page helpers: a sequence of Markdown and raw HTML blocks."""


class Html(str):
    """Mark text that Markdown must not process."""


class Content:
    """Hold a sequence of blocks, each of them Markdown or `Html`."""

    def __init__(self, *parts: str | Content) -> None:
        self.parts: list[str] = []
        for part in parts:
            self.parts += part.parts if isinstance(part, Content) else [part]


def render_code_block(text: str, language: str = "python", title: str = "") -> str:
    """Return `text` as a fenced block in `language`. It may contain shorter fences."""
    options = f' title="{title}"' if title else ""
    return f"``````{language}{options}\n{text.rstrip()}\n``````"


def render_figure(body: str | Content, caption: str) -> Content:
    """Wrap `body` in a figure, with the Markdown `caption` unless it is empty."""
    figcaption = (
        Content(Html("<figcaption>"), caption, Html("</figcaption>")) if caption else Content()
    )
    return Content(Html("<figure>"), body, figcaption, Html("</figure>"))


def render_details(summary: str, body: str | Content, kind: str) -> Content:
    """Wrap `body` in a collapsed `<details>` of CSS class `kind`, with the HTML `summary`."""
    opening_tags = Html(f'<details class="{kind}"><summary>{summary}</summary>')
    return Content(opening_tags, body, Html("</details>"))
