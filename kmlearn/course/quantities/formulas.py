"""List, for each exercise, correct expressions that the grader may substitute into an answer.

They locate the mistakes that select the wrong values, which the quantities cannot show.
"""

from kmlearn.grading.diagnosis.quantity import FormulaTemplate

STOPPING_TESTS = tuple(
    FormulaTemplate(f"{negation}{test}", "bool", 0)
    for test in ("np.array_equal({indices}, {indices2})", "np.array_equal({centers}, {centers2})")
    for negation in ("", "not ")
)
NEAREST_CENTERS = FormulaTemplate(
    "np.linalg.norm({X}[:, None] - {centers}, axis=2).argmin(axis=1)", "int", 1
)

FORMULAS: dict[str, tuple[FormulaTemplate, ...]] = {
    "assign": (FormulaTemplate("np.argmin({vector})", "int", 0),),
    "update": (
        FormulaTemplate("{centers}[{index}]", "float", 1),
        FormulaTemplate("{X}[{indices} == {index}]", "float", 2),
    ),
    "wcss": (
        FormulaTemplate("{labels}", "int", 1),
        FormulaTemplate("{centers}[{labels}[{index}]]", "float", 1),
        FormulaTemplate("np.sum(({vector} - {centers}[{labels}[{index}]]) ** 2)", "float", 0),
        FormulaTemplate("{centers}[{index}]", "float", 1),
    ),
    "lloyd": (
        *STOPPING_TESTS,
        NEAREST_CENTERS,
        FormulaTemplate("{X}[{indices} == {index}]", "float", 2),
    ),
    "restarts": (
        *STOPPING_TESTS[:2],
        FormulaTemplate("np.sum(({X} - {matrix}[{indices}]) ** 2)", "float", 0),
    ),
    "kmeanspp": (
        FormulaTemplate(
            "(({X}[:, None] - np.array({matrix})) ** 2).sum(axis=2).min(axis=1)", "float", 1
        ),
        FormulaTemplate(
            "(({X}[:, None] - {X}[{indices}]) ** 2).sum(axis=2).min(axis=1)", "float", 1
        ),
        FormulaTemplate(
            "np.linalg.norm({X}[:, None] - np.array({matrix}), axis=2).min(axis=1)", "float", 1
        ),
        FormulaTemplate(
            "np.linalg.norm({X}[:, None] - {X}[{indices}], axis=2).min(axis=1)", "float", 1
        ),
        FormulaTemplate("(({vector} - np.array({matrix})) ** 2).sum(axis=1).min()", "float", 0),
        FormulaTemplate(
            "(({X}[:, None] - {matrix}[:{index}]) ** 2).sum(axis=2).min(axis=1)", "float", 1
        ),
        FormulaTemplate("{rng}.integers(len({X}))", "int", 0),
        FormulaTemplate("{X}[{rng}.integers(len({X}))]", "float", 1),
    ),
    "kmedians": (
        *STOPPING_TESTS,
        FormulaTemplate("np.abs({X}[:, None] - {centers}).sum(axis=2).argmin(axis=1)", "int", 1),
        FormulaTemplate("np.abs({X}[:, None] - {centers}).sum(axis=2)", "float", 2),
        FormulaTemplate(
            "np.array([np.median({X}[{indices} == j], axis=0) for j in range(len({centers}))])",
            "float",
            2,
        ),
        FormulaTemplate("np.median({matrix}, axis=0)", "float", 1),
        FormulaTemplate("np.median({vector})", "float", 0),
    ),
    "medoid": (
        FormulaTemplate("{D}[np.ix_({members}, {members})].sum(axis=1)", "float", 1),
        FormulaTemplate("{D}[{index}, {members}].sum()", "float", 0),
    ),
    "pam": (FormulaTemplate("{D}[:, {indices}].min(axis=1).sum()", "float", 0),),
    "cut": (
        FormulaTemplate("len({Z}) + 1 - {k}", "int", 0),
        FormulaTemplate("{Z}[: len({Z}) + 1 - {k}]", "float", 2),
        FormulaTemplate("range(len({Z}) + 1 - {k})", "int", 1),
    ),
    "warehouses": (
        *STOPPING_TESTS,
        NEAREST_CENTERS,
        FormulaTemplate(
            "np.array([np.average({X}[{indices} == j], axis=0, weights={demand}[{indices} == j]) "
            "for j in range(len({centers}))])",
            "float",
            2,
        ),
    ),
    "segment": (FormulaTemplate("({X} - {X}.mean(axis=0)) / {X}.std(axis=0)", "float", 2),),
    "label_new_rows": (
        FormulaTemplate("({X_new} - {X}.mean(axis=0)) / {X}.std(axis=0, ddof=1)", "float", 2),
    ),
}
