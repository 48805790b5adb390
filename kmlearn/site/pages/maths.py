"""Convert `$…$` and `$$…$$` to MathML, as a Markdown extension, so that pages need no script."""

import re
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.inlinepatterns import InlineProcessor
from math_core import LatexError, LatexToMathML
from mkdocs.exceptions import PluginError

FORMULA = r"(?<!\\)(?P<dollars>\$\$?)(?P<tex>(?:\\.|[^\\$])+)(?P=dollars)(?P<punctuation>[.,;:?)]*)"
# After `code`, which may hold dollars, and before backslash escapes, which would remove TeX's.
PRIORITY = 189


class FormulaProcessor(InlineProcessor):
    converter = LatexToMathML(fancy_error=False)

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element | str, int, int]:  # type: ignore[override]
        is_display = m["dollars"] == "$$"
        # A computed 12,345 is one number, without the space that TeX puts after a comma.
        tex = re.sub(r"(?<=\d),(?=\d{3}\b)", "{,}", m["tex"])
        try:
            mathml = self.converter.convert_with_local_state(tex, displaystyle=is_display)
        except LatexError as error:
            raise PluginError(f"Invalid TeX in {m[0]}: {error}") from error
        css_class = "km-formula" if is_display else "km-symbols"
        # Trailing punctuation goes inside the span, so that it cannot wrap to the next line.
        html = f'<span class="{css_class}">{mathml}{m["punctuation"]}</span>'
        return self.md.htmlStash.store(html), m.start(), m.end()


class MathsExtension(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.ESCAPED_CHARS.append("$")
        md.inlinePatterns.register(FormulaProcessor(FORMULA, md), "maths", PRIORITY)


def makeExtension(**config: Any) -> Extension:
    return MathsExtension(**config)
