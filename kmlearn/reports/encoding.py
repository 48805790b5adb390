"""Transliterate characters such as ✓ and ² for a stream that cannot encode them."""

import codecs
import io
from typing import TextIO

ERROR_HANDLER_NAME = "kmlearn-transliterate"
TRANSLITERATIONS = str.maketrans(
    {
        **dict.fromkeys("·−–—─", "-"),
        **dict.fromkeys("‘’", "'"),
        **dict.fromkeys("“”", '"'),
        "✓": "+",
        "✗": "x",
        "×": "x",
        "█": "#",
        "░": ".",
        "…": "...",
        "→": "->",
        "‖": "||",
        "²": "^2",
        "√": "sqrt",
        "Σ": "sum",
        "≤": "<=",
        "≥": ">=",
        "≈": "~",
        "±": "+/-",
    }
)


def transliterate_error(error: UnicodeError) -> tuple[str, int]:
    """Return ASCII for the characters that `error` reports, as a codec error handler."""
    assert isinstance(error, UnicodeEncodeError)
    replacement = error.object[error.start : error.end].translate(TRANSLITERATIONS)
    return replacement.encode("ascii", "backslashreplace").decode(), error.end


codecs.register_error(ERROR_HANDLER_NAME, transliterate_error)


def enable_transliteration(*streams: TextIO) -> None:
    """Reconfigure `streams` to transliterate the characters that they cannot encode."""
    for stream in streams:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=ERROR_HANDLER_NAME)


def transliterate_for_stream(text: str, stream: TextIO | None) -> str:
    """Return `text` in characters that `stream` can encode, without reconfiguring it."""
    encoding = getattr(stream, "encoding", None) or "utf-8"
    return text.encode(encoding, ERROR_HANDLER_NAME).decode(encoding)
