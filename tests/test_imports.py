"""Runs, steps and tool calls work on threads, so several of them can be the first to need a library.

`from a.b import c` does not wait for another thread that is in the middle of importing `a`. The two can then wait for
each other, which Python ends by giving one of them half a module. `from a import b` does wait.
"""

import ast
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "planact"
BEFORE_ANY_THREAD = (PACKAGE / "cli", PACKAGE / "server/engine.py")
TWO_FIRST_CALLS = """
import sys, threading, time
from concurrent.futures import ThreadPoolExecutor

halfway = threading.Event()


def stall(event, args):
    if event == "import" and args[0] == "jsonschema._types" and not halfway.is_set():
        halfway.set()
        time.sleep(1)


def run(is_second):
    def reply(messages):
        assert not is_second or halfway.wait(60)
        return messages[-1].text if messages[-1].type == "tool" else call("calculator", expression="6*7")

    return Agent(ScriptedModel(reply), tools=["calculator"], graph="react").run("Work it out.").answer


sys.addaudithook(stall)
from planact import Agent
from planact.testing import ScriptedModel, call

with ThreadPoolExecutor() as pool:
    print(*pool.map(run, [False, True]))
"""


def test_tool_call_succeeds_while_another_run_is_halfway_through_loading_the_validator():
    done = subprocess.run([sys.executable, "-c", TWO_FIRST_CALLS], capture_output=True, text=True)

    assert done.stdout.split() == ["42", "42"], done.stderr


def imported(nodes):
    """The module of each import. A relative one begins with a dot."""
    for node in nodes:
        if isinstance(node, ast.ImportFrom):
            yield "." * node.level + (node.module or "")
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def library_of(module):
    return module.partition(".")[0]


def imports_its_own_modules(library):
    origin = (spec := find_spec(library)) and spec.origin
    return origin and not {"", library}.isdisjoint(map(library_of, imported(ast.parse(Path(origin).read_bytes()).body)))


def entered_from_the_side(path):
    tree = ast.parse(path.read_bytes())
    for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)):
        loaded = {"planact", *map(library_of, imported(tree.body))}
        for module in imported(ast.walk(function)):
            if (library := library_of(module)) not in loaded and module != library and imports_its_own_modules(library):
                yield f"{path}: {function.name} must import {library} before {module}"
            loaded.add(library)


def test_import_inside_a_function_begins_with_the_library_itself():
    paths = [path for path in PACKAGE.rglob("*.py") if not any(map(path.is_relative_to, BEFORE_ANY_THREAD))]

    assert paths and [fault for path in paths for fault in entered_from_the_side(path)] == []
