"""List the exercises in order. A new one needs a module in `exercises/` and an entry here."""

from dataclasses import replace
from functools import cache, partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from kmlearn.course.error_advice import get_error_advice

if TYPE_CHECKING:
    from kmlearn.grading.exercise import Exercise

# Answers may call the kmlearn function of each earlier exercise, and the related ones listed here.
RELATED_FUNCTIONS: dict[str, list[str]] = {
    "centroid": [],
    "euclidean": [],
    "manhattan": [],
    "correlation": [],
    "zscore": [],
    "minmax": [],
    "assign": [],
    "update": [],
    "wcss": [],
    "lloyd": ["lloyd_steps"],
    "random_partition": ["random_points"],
    "restarts": [],
    "kmeanspp": ["kmeanspp_steps"],
    "elbow": [],
    "silhouette": [],
    "kmedians": ["kmedians_steps"],
    "medoid": [],
    "pam": ["kmedoids", "kmedoids_steps"],
    "cluster_distance": [],
    "agglomerate": ["linkage", "linkage_steps"],
    "cut": [],
    "warehouses": [],
    "quantize": [],
    "segment": [],
    "label_new_rows": [],
    "adjusted_rand": [],
    "e_step": [],
    "m_step": [],
    "find_core_points": [],
    "dbscan": [],
}

EXERCISE_NAMES = tuple(RELATED_FUNCTIONS)


def get_exercise_number(name: str) -> int:
    """Return the number of the exercise `name`, counted from 1."""
    return EXERCISE_NAMES.index(name) + 1


def get_filename(name: str) -> str:
    """Return the name of the student's file for the exercise `name`."""
    return f"{get_exercise_number(name):02}_{name}.py"


@cache
def load_exercise(name: str) -> Exercise:
    """Import the exercise `name`, and add its number, allowed functions and example cases."""
    from kmlearn.course.cases.examples import create_example_cases  # imports NumPy

    number = get_exercise_number(name)
    exercise = import_module(f"kmlearn.course.exercises.{name}").EXERCISE
    earlier_functions = [
        function
        for earlier_name in EXERCISE_NAMES[: number - 1]
        for function in (earlier_name, *RELATED_FUNCTIONS[earlier_name])
    ]
    allowed_functions = (*earlier_functions, *exercise.allowed_functions)
    return replace(
        exercise,
        number=number,
        allowed_functions=allowed_functions,
        error_advice=get_error_advice(allowed_functions) | exercise.error_advice,
        cases=lambda rng: [*create_example_cases(exercise), *exercise.cases(rng)],
        quantities=partial(_list_quantities, name),
        formulas=partial(_list_formulas, name),
    )


def _list_quantities(name: str, case: Any) -> list[Any]:
    from kmlearn.course.quantities import list_quantities  # needed only after a failure

    return list_quantities(name, case)


def _list_formulas(name: str) -> tuple[Any, ...]:
    from kmlearn.course.quantities.formulas import FORMULAS  # needed only after a failure

    return FORMULAS.get(name, ())
