"""Render a chapter's practice problems, and their links on the course page.

A page shows the first instance of each kind. The others are compressed into an attribute, which
docs/assets/problems.js expands only when the reader asks for one.
"""

import base64
import gzip
import json
from html import escape

from kmlearn.course.chapters import CHAPTERS
from kmlearn.course.problems.problem import TOLERANCE, Problem, Question
from kmlearn.course.problems.registry import ProblemKind, get_chapter_kinds
from kmlearn.course.problems.rendering import render_blocks
from kmlearn.site.pages.content import Content, Html

SOLVED_LABEL = '<span class="km-solved-label"></span>'
NUMBER_HINT = "Give a fraction, or two decimal places if the answer is not whole."
TEXT_INPUT_ATTRIBUTES = 'autocomplete="off" autocapitalize="off" spellcheck="false" maxlength="40"'


def render_problems(chapter_number: int) -> Content:
    """Render each kind of problem in chapter `chapter_number`."""
    if not (kinds := get_chapter_kinds(chapter_number)):
        raise ValueError(f"chapter {chapter_number} has no problems")
    return Content(*map(_render_kind, kinds))


def render_problem_links(chapter_number: int) -> Content:
    """Render links from a top-level page to the problems of chapter `chapter_number`."""
    links = "".join(
        f'<li data-problem="{kind.name}">'
        f'<a href="../{CHAPTERS[chapter_number].path}#problem-{kind.name}">'
        f"{escape(kind.title)} {SOLVED_LABEL}</a></li>"
        for kind in get_chapter_kinds(chapter_number)
    )
    opening_tag = '<ul class="km-chips km-problem-links" aria-label="Practice problems">'
    return Content(Html(f"{opening_tag}{links}</ul>")) if links else Content()


def _render_kind(kind: ProblemKind) -> Content:
    instances = [_render_instance(problem, kind.name) for problem in kind.draw_practice_set()]
    archive = gzip.compress(json.dumps(instances, ensure_ascii=False).encode(), mtime=0)
    return Content(
        Html(f'<section class="km-practice" data-problem="{kind.name}">{SOLVED_LABEL}'),
        f"### Problem: {kind.title[0].lower()}{kind.title[1:]} {{#problem-{kind.name}}}",
        Html(
            f'<div data-search-exclude><km-problem data-tolerance="{TOLERANCE}" '
            f'data-count="{len(instances)}" data-instances="{base64.b64encode(archive).decode()}">'
            f"{instances[0]}</km-problem></div></section>"
        ),
    )


def _render_instance(problem: Problem, kind_name: str) -> str:
    questions = "".join(
        _render_question(question, f"{kind_name}-part-{number}")
        for number, question in enumerate(problem.questions, 1)
    )
    has_numbers = any(question.input_type == "text" for question in problem.questions)
    hint = f'<p class="km-input-hint">{NUMBER_HINT}</p>' if has_numbers else ""
    return (
        f'<div class="km-statement" tabindex="-1">{render_blocks(problem.statement)}</div>'
        f"<form>{questions}{hint}"
        '<p class="km-actions"><button class="md-button md-button--primary">Check answer</button>'
        '<button class="md-button" type="button" name="another">Another</button></p></form>'
        '<details class="proof"><summary>Worked solution</summary>'
        f"{render_blocks(problem.solution)}</details>"
    )


def _render_question(question: Question, element_id: str) -> str:
    """Render `question` as a fieldset, with its answer and its known mistakes as JSON."""
    key = json.dumps({"expected": question.expected, "mistakes": question.mistakes})
    prompt = escape(question.prompt)
    inputs = []
    for label in map(escape, question.labels):
        tag = f'<input type="{question.input_type}" name="{element_id}"'
        if question.input_type != "text":
            inputs.append(f"<label>{tag}> {label}</label>")
            continue
        tag += f' aria-describedby="{element_id}" {TEXT_INPUT_ATTRIBUTES}'
        inputs.append(
            f"<label>{label} {tag}></label>" if label else f'{tag} aria-label="{prompt}">'
        )
    suffix = " Select all that apply." if question.input_type == "checkbox" else ""
    return (
        f'<fieldset data-key="{escape(key)}"><legend>{prompt}{suffix}</legend>'
        f'<div class="km-inputs">{"".join(inputs)}</div>'
        f'<p class="km-verdict" id="{element_id}" role="status"></p></fieldset>'
    )
