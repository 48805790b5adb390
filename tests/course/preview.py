"""Print the messages for sample answers: python -m tests.course.preview NAME [LABEL_PREFIX]."""

import sys
import time

from kmlearn.course.grader import grade_source
from tests.course.harness import load_answers


def print_messages(name, label_prefix=""):
    for label, source in load_answers(name, label_prefix).items():
        start_time = time.process_time()
        verdict = grade_source(name, source)
        print(f"# {label}: {verdict.mistake}, {time.process_time() - start_time:.2f} s")
        print(verdict.message, end="\n\n")


if __name__ == "__main__":
    print_messages(*sys.argv[1:])
