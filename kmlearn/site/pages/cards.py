"""Render a chapter's exercises: as cards in the chapter, and as links on the course page."""

import re
from html import escape
from textwrap import dedent

from kmlearn import course
from kmlearn.course.chapters import CHAPTERS
from kmlearn.grading.exercise import Exercise
from kmlearn.site.pages.content import Content, Html, render_code_block, render_details
from kmlearn.site.pages.problems import render_problem_links

STATUS_LABEL = '<span class="km-status-label">To do</span>'


def render_exercise_cards(chapter_number: int) -> Content:
    """Render a card for each exercise of chapter `chapter_number`."""
    return Content(*map(_render_card, _get_exercises(chapter_number)))


def render_exercise_links(chapter_number: int) -> Content:
    """Render links from a top-level page to the cards and problems of `chapter_number`."""
    links = "".join(
        f'<li data-progress="{exercise.name}" data-status="todo">'
        f'<a href="../{exercise.chapter.path}#exercise-{exercise.name}">'
        f"{exercise.number} <code>{exercise.name}</code> {STATUS_LABEL}</a></li>"
        for exercise in _get_exercises(chapter_number)
    )
    exercise_links = Html(f'<ul class="km-chips">{links}</ul>') if links else Content()
    return Content(exercise_links, render_problem_links(chapter_number))


def _get_exercises(chapter_number: int) -> list[Exercise]:
    exercises = map(course.load_exercise, course.EXERCISE_NAMES)
    return [exercise for exercise in exercises if exercise.chapter == CHAPTERS[chapter_number]]


def _render_card(exercise: Exercise) -> Content:
    name, filename = exercise.name, course.get_filename(exercise.name)
    stub = escape(course.render_stub(name, header=False))
    return Content(
        Html(f'<section class="km-card" data-exercise="{name}" data-status="todo">{STATUS_LABEL}'),
        f"### Exercise {exercise.number}: `{name}` {{#exercise-{name}}}",
        Html(f"<p>{_render_text(exercise.summary)}</p>"),
        Html(f'<div class="km-task" data-stub="{stub}" data-search-exclude>'),
        f"Fill in `exercises/{filename}` and save it: `kmlearn learn` grades it at once.",
        render_details("What the file asks for", _render_contract(exercise), "stub"),
        Html("</div><section data-search-exclude>"),
        _render_hints(exercise.hints),
        Html("</section></section>"),
    )


def _render_contract(exercise: Exercise) -> Content:
    """Render the signature and docstring of `exercise`, with prose that wraps to the screen."""
    _summary, *paragraphs = exercise.contract.split("\n\n")
    signature = render_code_block(f"def {exercise.signature}:")
    return Content(signature, *map(_render_docstring_paragraph, paragraphs))


def _render_docstring_paragraph(paragraph: str) -> str | Content:
    """Render `paragraph`: a section such as `Args:`, indented code or a formula, or prose."""
    first_line, _, remainder = paragraph.partition("\n")
    if re.fullmatch(r"\w+:", first_line):
        label, body = Html(f"<p><strong>{first_line}</strong></p>"), dedent(remainder)
        if first_line != "Args:":
            return Content(label, _render_docstring_paragraph(body))
        items = (f"<li>{_render_text(item)}</li>" for item in re.split(r"\n(?=\S)", body))
        return Content(label, Html(f"<ul>{''.join(items)}</ul>"))
    if paragraph.lstrip().startswith(">>>"):
        return render_code_block(dedent(paragraph), "pycon")
    if paragraph.startswith(" "):
        return render_code_block(dedent(paragraph), "text")
    return Html(f"<p>{_render_text(paragraph)}</p>")


def _render_hints(hints: tuple[str, ...], number: int = 1) -> Content:
    """Render `hints` from `number` on, each nested in the one before so that they open in order."""
    if number > len(hints):
        return Content()
    hint = Html(f"<p>{_render_text(hints[number - 1])}</p>")
    body = Content(hint, _render_hints(hints, number + 1))
    return render_details(f"Hint {number} of {len(hints)}", body, "hint")


def _render_text(text: str) -> str:
    """Return the plain `text` as HTML. Only its backticks are interpreted, as inline code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))
