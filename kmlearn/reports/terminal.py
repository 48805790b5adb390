"""Print to the terminal. Colour only repeats what the symbols and words already say."""

import os
import re
import sys

lazy from colorama import just_fix_windows_console
lazy from rich.console import Console

RED, GREEN, CYAN, DIM = "31", "32", "36", "2"
STYLES = {
    r"✓ \d\d \w+|█+|^    expected\b|^Nothing is left.*": GREEN,
    r"✗ \d\d \w+|^    yours\b": RED,
    r"· \d\d \w+|░+|^─.*": DIM,
    r"^  (Read|Next)  ": CYAN,
}


def print_report(text: str) -> None:
    """Print `text`, in colour on a terminal. This avoids rich, which is slow to import."""
    is_terminal = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    if (is_terminal or os.environ.get("FORCE_COLOR")) and not os.environ.get("NO_COLOR"):
        just_fix_windows_console()
        print(colorize(text), flush=True)
    else:
        print(sanitize_text(text), flush=True)


def create_console(stderr: bool = False) -> Console:
    """Return a console on stdout or `stderr`, which does not read `x[i]` as markup."""
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)


def sanitize_text(text: str) -> str:
    """Return `text` with "?" for each control character other than a newline."""
    return "".join(char if char.isprintable() or char == "\n" else "?" for char in text)


def colorize(text: str) -> str:
    """Return the sanitized `text` with the ANSI colour codes of STYLES."""
    text = sanitize_text(text)
    for pattern, style in STYLES.items():
        text = re.sub(pattern, f"\x1b[{style}m\\g<0>\x1b[0m", text, flags=re.MULTILINE)
    return text
