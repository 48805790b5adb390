from kmlearn.classroom import grading
from tests.support.answers import CORRECT_ASSIGN, CORRECT_CENTROID
from tests.support.submissions import write_directory


def test_error_in_the_grader_affects_one_exercise_and_is_noted(tmp_path, monkeypatch):
    def fail_on_centroid(grader, discovery, name, *arguments, **options):
        if name == "centroid":
            raise KeyError("axis")
        return grade_answer(grader, discovery, name, *arguments, **options)

    grade_answer = grading.grade_answer
    monkeypatch.setattr(grading, "grade_answer", fail_on_centroid)
    write_directory(tmp_path, {"01_centroid.py": CORRECT_CENTROID, "07_assign.py": CORRECT_ASSIGN})
    results, notes = grading.grade_submission(tmp_path, ["centroid", "assign"], 0, {})
    assert [result.status for result in results.values()] == ["failed", "passed"]
    assert notes == ["centroid: The grader failed on this answer, with KeyError: 'axis'"]


def test_a_file_that_was_not_graded_is_named_once(tmp_path):
    write_directory(tmp_path, {"07_assign.py": CORRECT_ASSIGN + CORRECT_CENTROID})
    _, notes = grading.grade_submission(tmp_path, ["centroid"], 0, {})
    assert " ".join(notes).count("07_assign.py") == 1


def test_a_clone_on_the_path_does_not_shadow_the_exercises_package(tmp_path, monkeypatch):
    clone = write_directory(tmp_path / "clone", {"kmlearn/a.txt": "", "exercises/a.txt": ""})
    monkeypatch.syspath_prepend(clone)
    answer = "from exercises.helpers import centroid\n"
    files = {"01_centroid.py": answer, "helpers.py": CORRECT_CENTROID}
    directory = write_directory(tmp_path / "submission", files)
    results, _ = grading.grade_submission(directory, ["centroid"], 0, {})
    assert results["centroid"].status == "passed"
