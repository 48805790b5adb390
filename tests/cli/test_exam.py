"""Test `kmlearn exam`."""

import re
import shutil
import subprocess

import pytest

from kmlearn.classroom.exam import Exam
from kmlearn.cli import create_parser
from kmlearn.course.problems.registry import KINDS, get_chapter_kinds
from kmlearn.workspace import UsageError
from tests.support.chromium import skip_unless_ci

PRINTABLE_WIDTH_PIXELS = 657  # A4, which is narrower than Letter, less the margins.


def run_exam(directory, *arguments):
    """Run the command, and return the text of each file in `directory` by name."""
    options = vars(create_parser().parse_args(["exam", str(directory), *map(str, arguments)]))
    assert options.pop("run")(**options) == 0
    return read_files(directory)


def read_files(directory):
    return {path.name: path.read_text(encoding="utf-8") for path in directory.iterdir()}


def find_titles(html):
    return re.findall(r"<h2>\d+\. (.*?) <small>", html)


def test_the_same_seed_gives_the_same_files(tmp_path):
    files = run_exam(tmp_path / "first", "--seed", 7, "--variants", 2)
    assert sorted(files) == ["key-1.html", "key-2.html", "paper-1.html", "paper-2.html"]
    assert run_exam(tmp_path / "second", "--seed", 7, "--variants", 2) == files
    assert run_exam(tmp_path / "third", "--seed", 8)["paper-1.html"] != files["paper-1.html"]
    assert len(find_titles(files["paper-1.html"])) == len(KINDS)


def test_variants_have_the_same_parts_and_forms_with_other_answers():
    for seed in range(3):
        for first, second in zip(*Exam("", seed, KINDS, 2).draw_variants(), strict=True):
            assert first.answers != second.answers
            assert [(q.input_type, len(q.labels)) for q in first.questions] == [
                (q.input_type, len(q.labels)) for q in second.questions
            ]
        variants = Exam("", seed, get_chapter_kinds(10), 6).draw_variants()
        assert len({problems[0].statement[0] for problems in variants}) == 1  # the linkage method


def test_more_variants_or_chapters_change_no_problem():
    (problems,) = Exam("", 5, get_chapter_kinds(4), 1).draw_variants()
    larger_exam = Exam("", 5, get_chapter_kinds(3) + get_chapter_kinds(4), 3)
    assert [p.statement for p in larger_exam.draw_variants()[0][2:]] == [
        p.statement for p in problems
    ]


def test_a_paper_is_self_contained_and_reveals_nothing(tmp_path):
    files = run_exam(tmp_path, "--seed", 987654321, "--title", "<b>R&D</b>")
    paper, key = files["paper-1.html"], files["key-1.html"]
    assert not re.search(r"<script|<link|src=|href=|url\(|@import|<b>", paper + key)
    assert "&lt;b&gt;R&amp;D" in paper
    for secret in ["987654321", "Worked solution", "Known mistakes"]:
        assert secret in key
        assert secret not in paper
    assert re.search(r"code \w{4} · \d+ marks", paper)[0] in key


def test_the_default_seed_is_random_and_then_kept(tmp_path, capsys):
    files = run_exam(tmp_path / "first", "--chapters", 4)
    seed = re.search(r"with seed (\d+)", capsys.readouterr().out)[1]
    assert run_exam(tmp_path / "second", "--chapters", 4) != files
    assert run_exam(tmp_path / "third", "--chapters", 4, "--seed", seed) == files
    assert run_exam(tmp_path / "first", "--chapters", 4, "--variants", 2).items() > files.items()


def test_chapters_and_names_select_problems_in_course_order(tmp_path):
    files = run_exam(tmp_path, "--chapters", 16, "12-13", 12, "--only", "elbow")
    assert find_titles(files["paper-1.html"]) == [
        "Reading an elbow",
        "The cheapest merge",
        "Skipping points",
        "Core and border points",
    ]


def test_a_new_exam_replaces_the_earlier_one_and_keeps_other_files(tmp_path, capsys):
    (tmp_path / "paper-9.html").write_text("mine", encoding="utf-8")
    run_exam(tmp_path, "--chapters", 3, "--seed", 1, "--variants", 3)
    files = run_exam(tmp_path, "--chapters", 3, "--seed", 2)
    assert sorted(files) == ["key-1.html", "paper-1.html", "paper-9.html"]
    assert "replaces the exam with seed 1" in capsys.readouterr().out


@pytest.mark.parametrize("is_edited", [False, True])
def test_an_unrelated_or_edited_file_is_never_replaced(tmp_path, is_edited):
    text = run_exam(tmp_path, "--chapters", 3)["paper-1.html"] if is_edited else "Working"
    (tmp_path / "paper-1.html").write_text(text.replace("Working", "Notes"), encoding="utf-8")
    files = read_files(tmp_path)
    with pytest.raises(UsageError, match="was edited" if is_edited else "was not written"):
        run_exam(tmp_path, "--chapters", 3, "--seed", 2)
    assert read_files(tmp_path) == files


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--variants 0", "from 1 to 100"),
        ("--variants 101", "from 1 to 100"),
        ("--seed -1", "0 or more"),
        ("--chapters 13", "Chapter 13 has no problems"),
        ("--chapters 17", "not '17'"),
        ("--chapters 7-4", "ascending"),
        ("--chapters lloyd", "not 'lloyd'"),
        ("--only knee", "no problem called 'knee'"),
    ],
)
def test_an_invalid_argument_is_named_and_nothing_is_written(tmp_path, arguments, message):
    with pytest.raises(UsageError, match=message):
        run_exam(tmp_path, *arguments.split())
    assert read_files(tmp_path) == {}


@pytest.mark.browser
@pytest.mark.parametrize("paper_size", ["A4", "Letter"])
def test_no_printed_problem_is_split_or_clipped(tmp_path, page, paper_size):
    if not shutil.which("pdftotext"):
        skip_unless_ci("pdftotext is not on PATH")
    run_exam(tmp_path, "--seed", 3)
    page.set_viewport_size({"width": PRINTABLE_WIDTH_PIXELS, "height": 900})
    page.emulate_media(media="print")
    for filename in ["key-1.html", "paper-1.html"]:
        page.goto((tmp_path / filename).as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= PRINTABLE_WIDTH_PIXELS
    pdf = page.pdf(format=paper_size)
    text = subprocess.check_output(["pdftotext", "-layout", "-", "-"], input=pdf).decode()
    assert text.count("Working") == len(KINDS)
    for sheet in text.split("\f")[:-1]:
        assert len(re.findall(r"(?m)^\s*\d+\. .* marks$", sheet)) == sheet.count("Working") > 0
        assert re.search(r"Paper 1 · code \w{4} +Page \d+ of \d+", sheet)
