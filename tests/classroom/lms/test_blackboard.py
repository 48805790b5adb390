import pytest

from tests.support.submissions import read_csv, read_grades, read_totals

ROSTER_ROWS = [
    [
        *("Last Name", "First Name", "Username", "Student ID"),
        *("Total [Total Pts: up to 2 Score] |660", "Week_2 [Total Pts: 2 Score] |664"),
    ],
    ["Lopez", "Ana", "a_lopez", "1", "", "Needs Grading"],
    ["Ng", "Zoë", "420", "2", "", "Needs Grading"],
    ["Wu", "Cy", "cwu", "3", "", ""],
]


def create_attempt(name, username, day, files):
    """Return the files of an attempt with its receipt. `files` maps stored to original names."""
    prefix = f"Week_2_{username}_attempt_2027-03-{day:02}-09-30-00"
    receipt = f"Name: {name} ({username})\r\nAssignment: Week_2\r\n\r\nFiles:\r\n"
    for stored_name, (original_name, _) in files.items():
        receipt += f"\tOriginal filename: {original_name}\r\n"
        receipt += f"\tFilename: {prefix}_{stored_name}\r\n\r\n"
    contents = {f"{prefix}_{stored_name}": text for stored_name, (_, text) in files.items()}
    return contents | {f"{prefix}.txt": receipt}


DOWNLOAD = {
    **create_attempt("Ana Lopez", "a_lopez", 11, {"07_assign.py": ("07_assign.py", "correct")}),
    **create_attempt("Ana Lopez", "a_lopez", 2, {"09_wcss.py": ("09_wcss.py", "correct")}),
    **create_attempt("Zoë Ng", "00420", 1, {"07_assign20281.py": ("07_assign (1).py", "correct")}),
}


def test_latest_attempt_is_graded_under_its_original_names(run_class, output_directory):
    run_class(DOWNLOAD)
    assert read_totals(output_directory) == {"Ana Lopez (a_lopez)": "1", "Zoë Ng (00420)": "1"}
    ana = read_grades(output_directory)["Ana Lopez (a_lopez)"]
    assert (ana["assign"], ana["note"]) == ("1", "Graded the latest of 2 attempts.")
    assert not (output_directory / "feedback.zip").exists()


def test_usernames_are_found_without_receipts(run_class, output_directory):
    run_class({name: text for name, text in DOWNLOAD.items() if not name.endswith(".txt")})
    assert set(read_totals(output_directory)) == {"a_lopez", "'00420"}


@pytest.mark.parametrize(("delimiter", "encoding"), [(",", "utf-8-sig"), ("\t", "utf-16")])
def test_upload_is_quoted_and_restores_leading_zeros(
    run_class, output_directory, delimiter, encoding
):
    lines = (delimiter.join(f'"{cell}"' for cell in row) for row in ROSTER_ROWS)
    assert run_class(DOWNLOAD, roster="\r\n".join(lines).encode(encoding)).warnings == []
    assert read_csv(output_directory / "upload.csv") == [
        ROSTER_ROWS[0],
        ["Lopez", "Ana", "a_lopez", "1", "", "1"],
        ["Ng", "Zoë", "00420", "2", "", "1"],
        ROSTER_ROWS[3],
    ]
    assert b'"Wu","Cy","cwu","3","",""' in (output_directory / "upload.csv").read_bytes()
    assert read_totals(output_directory)["Cy Wu (cwu)"] == ""
