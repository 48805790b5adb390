from zipfile import ZipFile

import pytest

from kmlearn.workspace import UsageError
from tests.support.submissions import read_csv, read_grades, read_totals

HEADER = (
    'Identifier,"Full name","Email address",Status,Grade,"Maximum grade",'
    '"Grade can be changed","Last modified (grade)"\n'
)
ROSTER = f"""\ufeff{HEADER}\
"Participant 7001","Ana Lopez",a@example.org,"Submitted for grading",,2.00,Yes,-
"Participant 7002","Ana Lopez",b@example.org,"Submitted for grading - 2 hours late",,2.00,Yes,-
"Participant 7003","Cy Wu",c@example.org,"No submission",,2.00,Yes,-
"""
GERMAN_ROSTER = """\
ID;Vollständiger Name;E-Mail-Adresse;Status;Bewertung;Bestwertung;Zuletzt geändert (Bewertung)
Teilnehmer/in7001;Ana Lopez;a@example.org;Zur Bewertung abgegeben;;2,00;-
Teilnehmer/in7002;Ana Lopez;b@example.org;Zur Bewertung abgegeben;;2,00;-
Teilnehmer/in7003;Cy Wu;c@example.org;Keine Abgabe;;2,00;-
"""


def create_download(separator="/", name="Ana Lopez"):
    return {
        f"{name}_7001_assignsubmission_file{separator}07_assign.py": "correct",
        f"{name}_7001_assignsubmission_file{separator}09_wcss.py": "correct",
        f"{name}_7001_assignsubmission_onlinetext{separator}onlinetext.html": "Hello",
        f"{name}_7002_assignsubmission_file{separator}07_assign.py": "wrong",
    }


def read_marks(output_directory, column_index=4):
    return [row[column_index] for row in read_csv(output_directory / "upload.csv")[1:]]


@pytest.mark.parametrize("separator", ["/", "_/", "_"], ids=["4.1", "4.0", "flat"])
def test_every_download_layout_gives_the_same_marks(run_class, output_directory, separator):
    run_class(create_download(separator), roster=ROSTER)
    assert read_totals(output_directory) == {
        "Ana Lopez (7001)": "2",
        "Ana Lopez (7002)": "0",
        "Cy Wu (7003)": "",
    }
    assert read_marks(output_directory) == ["2", "0", ""]
    assert [row["late"] for row in read_grades(output_directory).values()] == ["", "late", ""]
    with ZipFile(output_directory / "feedback.zip") as archive:
        assert archive.namelist() == [
            f"Ana Lopez_{participant_id}_assignsubmission_file{separator}feedback.txt"
            for participant_id in (7001, 7002)
        ]


def test_localized_worksheet_is_recognized(run_class, output_directory):
    assert run_class(create_download(), roster=GERMAN_ROSTER).warnings == []
    assert read_marks(output_directory) == ["2", "0", ""]


def test_blind_marking_matches_participants_by_id(run_class, output_directory):
    roster = "Identifier,Status,Grade,Maximum grade,Last modified (grade)\n"
    roster += "Participant 7002,Submitted,,2.00,-\nParticipant 7001,Submitted,,2.00,-\n"
    run_class(create_download(name="Participant"), roster=roster)
    assert read_totals(output_directory) == {"Participant (7001)": "2", "Participant (7002)": "0"}
    assert read_marks(output_directory, 2) == ["0", "2"]


def test_group_id_is_not_mistaken_for_a_participant_id(run_class, output_directory):
    roster = "Identifier,Full name,Status,Group,Grade\n"
    roster += "Participant 1,Ana,,Red,\nParticipant 2,Bo,,Blue,\nParticipant 3,Cy,,Blue,\n"
    run_class({"Blue_1_assignsubmission_file/07_assign.py": "correct"}, roster=roster)
    assert read_marks(output_directory) == ["", "1", "1"]


def test_roster_of_another_system_is_rejected(run_class):
    with pytest.raises(UsageError, match="from Canvas, but the roster is from Moodle"):
        run_class({"lopezana_7001_9001_07_assign.py": "correct"}, roster=ROSTER)


@pytest.mark.parametrize(
    ("roster", "message"),
    [("", "not a gradebook"), ("name,mark\nAna,1\n", "not a gradebook"), (HEADER, "no students")],
)
def test_other_files_are_rejected_as_rosters(run_class, roster, message):
    with pytest.raises(UsageError, match=message):
        run_class(create_download(), roster=roster)
