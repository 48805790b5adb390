"""Render the file that a student starts from, using the exercise's reference solution."""

from textwrap import indent

from kmlearn.course.registry import load_exercise

STUB_TEMPLATE = '''\
"""Exercise {number}: {name}.

{header}The arrays that come in may hold floats or integers, and must be left unchanged.
A result may be an array or a list, and plain loops are fine. You may use NumPy,
the standard library and helpers of your own.{earlier_functions}
"""

import numpy as np


def {signature}:
    """{contract}
    """
    raise NotImplementedError  # Replace this line with your code.
'''

HEADER_TEMPLATE = """\
Read   chapter {chapter.number}, "{chapter.title}"
       {chapter_location}
Check  kmlearn grade {name}
Stuck  kmlearn hint {name}

"""

EARLIER_FUNCTIONS_TEXT = """ After `import kmlearn as km`, you may
also call the function of any earlier exercise."""


def render_stub(name: str, site_url: str | None = None, *, header: bool = True) -> str:
    """Render the stub of the exercise `name`.

    Args:
        name: The exercise's name.
        site_url: The root URL of the running tutorial, ending in a slash. Without it, the stub
            gives the chapter's path, since the port is not known.
        header: Whether to include the chapter and the commands.
    """
    exercise = load_exercise(name)
    path = exercise.chapter.path
    location = site_url + path if site_url else f"{path} on the site that `kmlearn learn` opens"
    header_text = HEADER_TEMPLATE.format(
        chapter=exercise.chapter, chapter_location=location, name=name
    )
    return STUB_TEMPLATE.format(
        number=exercise.number,
        name=name,
        header=header_text if header else "",
        earlier_functions=EARLIER_FUNCTIONS_TEXT if exercise.allowed_functions else "",
        signature=exercise.signature,
        contract=indent(exercise.contract, "    ").lstrip(),
    )
