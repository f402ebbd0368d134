"""Imports every module of the installed planact, and runs each of their import statements, the lazy ones too.

The arguments are the packages of the extras, which may be missing. Exits with a line for each other failure.
"""

import ast
import sys
from importlib.util import find_spec
from pathlib import Path

# Modules whose package has another name.
PACKAGES = {"langgraph.store.postgres": "langgraph-checkpoint-postgres", "langgraph_api": "langgraph-cli"}


def statements(package):
    for path in sorted(package.rglob("*.py")):
        place = path.relative_to(package.parent)
        if path.stem != "__main__":
            yield place, f"import {'.'.join(place.with_suffix('').parts).removesuffix('.__init__')}"
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                yield f"{place}:{node.lineno}", ast.unparse(node)


def may_be_missing(module, optional):
    # Some of the standard library exists on one system only.
    package = PACKAGES.get(module, module.replace(".", "-").replace("_", "-"))
    return module in sys.stdlib_module_names or package in optional


def main(optional):
    failures = {}
    for place, statement in statements(Path(find_spec("planact").origin).parent):
        try:
            exec(statement, {})
        except Exception as error:
            if not (isinstance(error, ModuleNotFoundError) and may_be_missing(error.name, optional)):
                failures.setdefault(repr(error), f"{place}: {statement}: {error!r}")
    sys.exit("\n".join(failures.values()) or 0)


if __name__ == "__main__":
    main(set(sys.argv[1:]))
