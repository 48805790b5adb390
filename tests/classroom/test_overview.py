import pytest

from kmlearn.classroom.overview import format_percentage, render_overview, unwrap_lines
from kmlearn.classroom.records import ExerciseResult, Record
from kmlearn.classroom.submissions import Student
from kmlearn.course import EXERCISE_NAMES
from kmlearn.workspace.assignment import Assignment

PASSED = ExerciseResult("passed")
FAILED = ExerciseResult("failed", "no-axis", body="  <img src=x> " + "word " * 30)
LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff" * 4
A4_PRINTABLE_WIDTH_PIXELS = 703  # 210 mm less two margins of 12 mm


def create_record(name, pass_count):
    results = {
        exercise: PASSED if index < pass_count else FAILED
        for index, exercise in enumerate(EXERCISE_NAMES)
    }
    return Record(Student(name), results, feedback_filename=f"{name}.txt")


@pytest.fixture(scope="module")
def html():
    records = [create_record("<b>ana #1", 10), create_record(LONG_NAME, 2)]
    records += [create_record(f"student {index}", len(EXERCISE_NAMES)) for index in range(60)]
    records.append(Record(Student("absent")))
    assignment = Assignment(dict.fromkeys(EXERCISE_NAMES, 1))
    return render_overview(records, assignment, [], [], "feedback").decode()


@pytest.mark.parametrize(
    ("count", "expected"), [(0, "0%"), (1, "1%"), (150, "50%"), (299, "99%"), (300, "100%")]
)
def test_percentage_is_extreme_only_for_none_or_all(count, expected):
    assert format_percentage(count, 300) == expected


def test_only_wrapped_prose_is_joined():
    prose = " ".join(["word"] * 15)
    body = f"  f(X=[1])\n    yours     [0]\n\n  {prose}\n  ends here.\n  line 4:  x = 1"
    assert unwrap_lines(body) == [
        (2, "f(X=[1])"),
        (4, "yours     [0]"),
        (0, ""),
        (2, f"{prose} ends here."),
        (2, "line 4:  x = 1"),
    ]


def test_counts_are_text_and_students_text_is_escaped(html):
    assert "61 passed, 1 failed, 0 not attempted</small>" in html
    assert '<a href="feedback/%3Cb%3Eana%20%231.txt">&lt;b&gt;ana #1</a>' in html
    assert "<img" not in html


@pytest.mark.browser
def test_columns_sort_and_each_mistake_lists_its_students(page, html):
    page.set_content(html)
    names = page.locator("tbody th")
    page.get_by_role("button", name="Mark").click()
    assert names.all_inner_texts()[:3] == ["absent", LONG_NAME, "<b>ana #1"]
    page.get_by_role("button", name="Mark").click()
    assert names.all_inner_texts()[-1] == "absent"
    assert page.locator("#help + ul a").all_inner_texts() == [LONG_NAME, "<b>ana #1"]
    mistake = page.locator(".exercise details").first
    mistake.locator("summary").click()
    assert mistake.locator("a").all_inner_texts() == [LONG_NAME]


@pytest.mark.browser
def test_names_marks_and_headers_stay_visible_on_a_phone(page, html):
    page.set_viewport_size({"width": 360, "height": 640})
    page.set_content(html)
    viewport = page.locator(".table-viewport")
    viewport.evaluate("element => element.scrollTo(9999, 9999)")
    viewport_box = viewport.bounding_box()
    name_box, mark_box = (page.locator("thead th").nth(index).bounding_box() for index in (0, 1))
    assert (name_box["x"], name_box["y"]) == pytest.approx(
        (viewport_box["x"], viewport_box["y"]), abs=1
    )
    assert name_box["x"] < mark_box["x"] < 180
    assert page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.browser
def test_every_exercise_fits_a_portrait_page(page, html):
    page.set_viewport_size({"width": A4_PRINTABLE_WIDTH_PIXELS, "height": 1000})
    page.emulate_media(media="print")
    page.set_content(html)
    box = page.locator("thead th").last.bounding_box()
    assert box["x"] + box["width"] <= A4_PRINTABLE_WIDTH_PIXELS
