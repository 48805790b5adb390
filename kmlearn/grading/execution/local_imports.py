"""Import a student's own modules from their files, whatever those have been renamed to."""

# Most answers import no module of their own, so a worker need not load the statement parser.
__lazy_modules__ = ["kmlearn.grading.statements"]

import sys
from collections.abc import Mapping, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from kmlearn.grading.source import read_source
from kmlearn.grading.statements import split_statements

# The package in `from exercises.helpers import …`, whatever the answer's directory is called.
PACKAGE_NAME = "exercises"

# The global names that skipped statements would have bound. A NameError for one gets a note.
skipped_names: set[str] = set()


class LocalModuleLoader(SourceFileLoader):
    """Loads a student's module with the same tolerance as an answer."""

    def exec_module(self, module: ModuleType) -> None:
        """Run each top-level statement of `module`, and report and skip those that fail.

        Importing a name that a skipped statement would have bound raises its exception.
        """
        source = read_source(Path(self.path)).text
        lines, namespace = source.split("\n"), vars(module)
        errors: dict[str, BaseException] = {}

        def raise_binding_error(name: str) -> NoReturn:
            message = f"module {module.__name__!r} has no attribute {name!r}"
            raise errors.get(name) or AttributeError(message)

        for statement in split_statements(source):
            start, stop = statement.lines[0] - 1, statement.lines[-1]
            text = "\n" * start + "\n".join(lines[start:stop])
            try:
                exec(compile(text, self.path, "exec", dont_inherit=True), namespace)
            except (Exception, SystemExit) as error:
                errors |= dict.fromkeys(statement.bound_names, error)
                skipped_names.update(statement.bound_names)
                namespace.setdefault("__getattr__", raise_binding_error)
                position = f"{Path(self.path).name}, line {start + 1}"
                print(f"[kmlearn skipped {position}, which raised {type(error).__name__}]")


class LocalModuleFinder:
    """Finds a student's modules. It is last in `sys.meta_path`, so it shadows no library."""

    def __init__(self) -> None:
        self._directories: list[str] = []
        self._module_paths: Mapping[str, str] = {}
        self._package_names: Sequence[str] = ()

    def configure(
        self,
        directories: Sequence[str] = (),
        module_paths: Mapping[str, str] | None = None,
        package_names: Sequence[str] = (),
    ) -> None:
        """Set what the next answer can import.

        Args:
            directories: The directories to search for modules and packages.
            module_paths: The file for each lower-case module name. It takes precedence.
            package_names: Names, besides PACKAGE_NAME, for a package that holds those modules.
        """
        self._directories = list(directories)
        self._module_paths = module_paths or {}
        self._package_names = [PACKAGE_NAME, *package_names]

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        """Return the spec of the student's module `name`, if there is one."""
        package_name, _, module_name = name.rpartition(".")
        if package_name and not self._is_local_package(package_name):
            return None
        if file := self._module_paths.get(module_name.lower()):
            loader: Any = LocalModuleLoader(name, file)
            return spec_from_file_location(name, file, loader=loader)
        if name in self._package_names:
            # With an empty __path__, only this finder resolves the package's modules.
            return ModuleSpec(name, loader=None, is_package=True, loader_state=self)
        spec = PathFinder.find_spec(module_name, self._directories)
        if not (spec and package_name):
            return spec
        if spec.origin:
            return spec_from_file_location(name, spec.origin)
        namespace_spec = ModuleSpec(name, loader=None)  # a directory without __init__.py
        namespace_spec.submodule_search_locations = list(spec.submodule_search_locations or ())
        return namespace_spec

    def _is_local_package(self, name: str) -> bool:
        spec = getattr(sys.modules.get(name), "__spec__", None)
        return spec is not None and spec.loader_state is self
