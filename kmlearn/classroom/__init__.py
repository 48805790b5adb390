"""Grade a class, on the instructor's machine or on Gradescope.

Input:    download, lms/ and roster yield submissions.
Grading:  pool runs `grading` on each submission, and yields records.
Output:   output_directory merges the records with earlier ones, and writes gradebook (grades.csv),
          feedback and overview (index.html).

`session` runs these steps. `gradescope` writes the zip in which `autograder` runs.
"""
