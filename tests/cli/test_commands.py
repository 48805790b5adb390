import json
import signal
from pathlib import Path

import pytest

from kmlearn.cli import main
from kmlearn.course import EXERCISE_NAMES, load_exercise
from kmlearn.workspace.stub_files import NOTEBOOK_NAME
from tests.grading.answers import RETURN_NEAREST
from tests.support.answers import CORRECT_ASSIGN, CORRECT_CENTROID, FARTHEST_ASSIGN
from tests.support.commands import KMLEARN, run_process, write_file

ASSIGN = Path("exercises", "07_assign.py")


@pytest.fixture
def run_kmlearn(tmp_path, monkeypatch, capsys):
    """Return a function that runs a command in-process, giving its exit code and output."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(signal, "signal", lambda number, handler: None)
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def run_command(*arguments):
        try:
            exit_code = main(arguments)
        except SystemExit as exit_request:
            exit_code = exit_request.code
        return exit_code, *capsys.readouterr()

    assert run_command("init")[0] == 0
    return run_command


def test_a_new_directory_is_all_to_do(run_kmlearn):
    exit_code, stdout, _ = run_kmlearn("grade")
    assert exit_code == 1
    assert f"0 of {len(EXERCISE_NAMES)} passed, {len(EXERCISE_NAMES)} to do" in stdout
    assert f"write centroid in {Path('exercises', '01_centroid.py')}" in stdout
    assert len(stdout.splitlines()) < 20


def test_only_the_first_failure_is_printed_in_full(run_kmlearn):
    write_file(Path("exercises/01_centroid.py"), CORRECT_CENTROID)
    write_file(ASSIGN, FARTHEST_ASSIGN)
    write_file(Path("exercises/08_update.py"), "def update(:\n")
    exit_code, stdout, _ = run_kmlearn("grade")
    assert exit_code == 1
    assert f"1 of {len(EXERCISE_NAMES)} passed, 2 to fix, {len(EXERCISE_NAMES) - 3} to do" in stdout
    assert "farthest" in stdout
    assert "SyntaxError" not in stdout
    assert "\x1b" not in stdout


def test_json_is_one_line_with_the_terminal_message(run_kmlearn):
    write_file(ASSIGN, FARTHEST_ASSIGN.replace("    return", "    print('noise')\n    return"))
    exit_code, stdout, _ = run_kmlearn("grade", "07", "--json")
    [line] = stdout.splitlines()
    entry = {"name": "assign", "status": "failed", "score": 0, "max_score": 1}
    entry |= {"mistake": "farthest-center", "message": run_kmlearn("grade", "assign")[1].rstrip()}
    [actual] = json.loads(line)["exercises"]
    assert actual.pop("lines") in ([], [5])
    assert (exit_code, actual) == (1, entry)


def test_the_exit_code_is_zero_only_if_all_that_were_asked_for_pass(run_kmlearn):
    ASSIGN.rename("exercises/31_assign.py").write_text(CORRECT_ASSIGN, encoding="utf-8")
    assert run_kmlearn("grade", "assign")[0] == 0
    assert run_kmlearn("grade", "assign", "update")[0] == 1


def test_a_missing_file_is_to_do_and_two_answers_are_ambiguous(run_kmlearn):
    Path("exercises/08_update.py").unlink()
    write_file(ASSIGN, FARTHEST_ASSIGN)
    write_file(Path("exercises/07_assign (1).py"), CORRECT_ASSIGN)
    entries = json.loads(run_kmlearn("grade", "--json")[1])["exercises"]
    assert [entry["name"] for entry in entries] == list(EXERCISE_NAMES)
    assert [entry["status"] for entry in entries[6:8]] == ["failed", "todo"]
    assert "07_assign (1).py and 07_assign.py" in entries[6]["message"]


def test_commands_work_inside_the_exercise_directory(run_kmlearn, monkeypatch):
    write_file(ASSIGN, CORRECT_ASSIGN)
    monkeypatch.chdir("exercises")
    for command in (["init"], ["grade", "7"], ["hint", "7"]):
        assert run_kmlearn(*command)[0] == 0
    assert not Path("exercises").exists()


@pytest.mark.parametrize("command", ["grade", "hint", "reset"])
def test_a_command_in_another_directory_creates_nothing(run_kmlearn, monkeypatch, command):
    monkeypatch.chdir(write_file(Path("elsewhere/notes.txt"), "").parent)
    assert run_kmlearn(command, "assign")[0] == 2
    assert not Path("exercises").exists()


def test_a_students_module_shadows_no_library(tmp_path):
    directory = write_file(tmp_path / ASSIGN, CORRECT_ASSIGN).parent
    for module in ("json", "numpy", "random"):
        write_file(directory / f"{module}.py", "print('not the real one')")
    result = run_process([*KMLEARN, "grade", "assign", "--json"], directory)
    assert json.loads(result.stdout)["exercises"][0]["status"] == "passed"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["grade", "asign", "--json"], "Did you mean assign?"),
        (["grade", "--dir", "nowhere"], "nowhere does not exist"),
        (["hint", "assign", "--dir", "nowhere"], "nowhere does not exist"),
        (["reset", "99"], f"from 1 to {len(EXERCISE_NAMES)}"),
        (["show", "assign", "--save", str(ASSIGN)], ".png"),
        (["init", str(ASSIGN)], "is a file"),
        (["init", str(ASSIGN / "below")], "below"),
        (["learn", "--port", "70000"], "from 0 to 65535"),
        (["hint"], "NAME"),
        (["hint", "7-8"], "not the range"),
        (["grade", "--seed", "-1"], "--seed must be"),
        (["grade", "--assignment", "absent.toml"], "absent.toml"),
        (["grade", str(Path("exercises", "conftest.py"))], "defines no exercise"),
        (["grade", "exercises"], "use --dir"),
    ],
)
def test_a_usage_error_exits_with_2_and_gives_the_cause(run_kmlearn, arguments, message):
    exit_code, stdout, stderr = run_kmlearn(*arguments)
    assert (exit_code, stdout) == (2, "")
    assert message in stderr


def test_hints_come_one_at_a_time_and_then_all_together(run_kmlearn):
    def request_hint():
        words = " ".join(run_kmlearn("hint", "assign")[1].split())
        return [
            i
            for i, hint in enumerate(load_exercise("assign").hints)
            if " ".join(hint.split()) in words
        ]

    assert [request_hint() for _ in range(4)] == [[0], [1], [2], [0, 1, 2]]


def test_reset_prints_the_path_of_the_backup(run_kmlearn):
    write_file(ASSIGN, CORRECT_ASSIGN)
    exit_code, stdout, _ = run_kmlearn("reset", "assign")
    assert exit_code == 0
    assert Path(stdout.split()[-1]).read_text(encoding="utf-8") == CORRECT_ASSIGN
    assert "to do" in run_kmlearn("grade", "assign")[1]


def test_show_saves_the_picture_without_a_display(run_kmlearn):
    write_file(ASSIGN, FARTHEST_ASSIGN)
    exit_code, stdout, stderr = run_kmlearn("show", "assign")
    assert (exit_code, stderr) == (0, "")
    assert Path(stdout.split()[-1]).read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_a_legacy_encoding_gets_transliterations(tmp_path, encoding):
    write_file(
        tmp_path / ASSIGN, FARTHEST_ASSIGN.replace("    return", "    print('点')\n    return")
    )
    result = run_process([*KMLEARN, "grade", "7", "8"], tmp_path, PYTHONIOENCODING=encoding)
    assert (result.returncode, result.stderr) == (1, "")
    assert result.stdout.startswith("x 07 assign")
    assert "\\u70b9" in result.stdout


def test_grading_imports_nothing_slow(tmp_path):
    write_file(tmp_path / ASSIGN, CORRECT_ASSIGN)
    result = run_process([*KMLEARN, "grade", "assign"], tmp_path, PYTHONPROFILEIMPORTTIME="1")
    modules = [line.rpartition("|")[2].strip() for line in result.stderr.splitlines()]
    slow_modules = {
        "matplotlib",
        "mkdocs",
        "pandas",
        "pytest",
        "rich",
        "scipy",
        "sklearn",
        "watchfiles",
    }
    assert not slow_modules.intersection(modules)
    assert modules.index("kmlearn.course.grader") < modules.index("numpy")


def test_an_assignment_selects_the_exercises_points_and_seed(run_kmlearn):
    write_file(Path("week2.toml"), "seed = 5\n[points]\nassign = 2\nwcss = 5\n")
    assert run_kmlearn("init", "week2", "--assignment", "week2.toml")[0] == 0
    assert sorted(path.name for path in Path("week2").glob("0*")) == ["07_assign.py", "09_wcss.py"]
    write_file(Path("week2/07_assign.py"), CORRECT_ASSIGN)
    command = ["grade", "--dir", "week2", "--assignment", "week2.toml"]
    entries = json.loads(run_kmlearn(*command, "--json")[1])["exercises"]
    assert [(entry["score"], entry["max_score"]) for entry in entries] == [(2, 2), (0, 5)]
    assert run_kmlearn(*command)[1].endswith("2 of 7 points\n")


def test_the_seed_reaches_the_cases(run_kmlearn):
    write_file(Path("week2.toml"), "seed = 5\n[points]\nassign = 2\n")
    logging_line = "    print(X.sum(), file=open('inputs.log', 'a'), flush=True)\n    return"
    write_file(ASSIGN, CORRECT_ASSIGN.replace("    return", logging_line))

    def record_inputs(*options):
        log = write_file(Path("exercises/inputs.log"), "")
        assert run_kmlearn("grade", "assign", *options)[0] == 0
        return log.read_text(encoding="utf-8")

    seeded_inputs = record_inputs("--seed", "5")
    assert seeded_inputs == record_inputs("--assignment", "week2.toml") != record_inputs()


@pytest.mark.parametrize("arguments", [["7-9"], ["--only", "7-9"], ["7", "--only", "8-9"]])
def test_grade_accepts_a_range(run_kmlearn, arguments):
    entries = json.loads(run_kmlearn("grade", "--json", *arguments)[1])["exercises"]
    assert [entry["name"] for entry in entries] == ["assign", "update", "wcss"]


def test_a_named_script_is_graded_in_place_of_other_files(run_kmlearn):
    write_file(ASSIGN, FARTHEST_ASSIGN)
    script = write_file(
        Path("exercises/week2.py"), CORRECT_ASSIGN + "def centroid(X):\n    return X.mean(0)\n"
    )
    exit_code, stdout, _ = run_kmlearn("grade", str(script))
    assert exit_code == 0
    assert "2 of 2 passed" in stdout


def test_a_starter_notebook_is_graded_and_never_overwritten(run_kmlearn):
    assert run_kmlearn("init", "week2", "--notebook", "--only", "7-8")[0] == 0
    assert sorted(path.name for path in Path("week2").iterdir()) == ["conftest.py", NOTEBOOK_NAME]
    path = Path("week2", NOTEBOOK_NAME)
    stub_line = "raise NotImplementedError"
    edited = path.read_text(encoding="utf-8").replace(stub_line, RETURN_NEAREST, 2)
    write_file(path, edited)
    assert "exists already" in run_kmlearn("init", "week2", "--notebook")[1]
    assert path.read_text(encoding="utf-8") == edited
    entries = json.loads(run_kmlearn("grade", str(path), "--json")[1])["exercises"]
    assert [entry["status"] for entry in entries] == ["passed", "todo"]
    for command in ("hint", "show"):
        assert run_kmlearn(command, "assign", "--dir", "week2")[0] == 0
    assert "counts as your answer" in run_kmlearn("reset", "assign", "--dir", "week2")[1]


def test_an_answer_cannot_import_from_the_working_directory(tmp_path):
    write_file(tmp_path / "solutions.py", CORRECT_ASSIGN)
    write_file(tmp_path / "student" / "07_assign.py", "from solutions import assign")
    result = run_process([*KMLEARN, "grade", "assign", "--dir", "student"], tmp_path)
    assert "No module named 'solutions'" in result.stdout
