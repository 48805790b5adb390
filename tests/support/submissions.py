"""Write submissions as directories and zips, and read the results of `kmlearn class`."""

import csv
import io
from zipfile import ZIP_DEFLATED, ZipFile


def write_directory(directory, files):
    """Write `files`, a mapping from relative paths to text or bytes, and return `directory`."""
    directory.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return directory


def create_zip(files):
    """Return the bytes of a zip of `files`."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def write_zip(path, files):
    """Write a zip of `files`, and return `path`."""
    write_directory(path.parent, {path.name: create_zip(files)})
    return path


def read_files(directory):
    """Return the bytes of each file under `directory`, by relative path."""
    paths = (path for path in directory.rglob("*") if path.is_file())
    return {path.relative_to(directory).as_posix(): path.read_bytes() for path in paths}


def read_csv(path):
    """Return the rows of the CSV file at `path`."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def read_grades(output_directory):
    """Return the rows of `output_directory`/grades.csv as dictionaries, by student."""
    header, *rows = read_csv(output_directory / "grades.csv")
    return {row[0]: dict(zip(header, row, strict=True)) for row in rows}


def read_totals(output_directory):
    """Return each student's `total` cell in `output_directory`/grades.csv."""
    return {student: row["total"] for student, row in read_grades(output_directory).items()}
