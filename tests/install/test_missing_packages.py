"""What a user is told when a package cannot be imported."""

import subprocess
import sys
from pathlib import Path

import pytest

from planact import PlanactError
from planact.errors import explain_imports

ROOT = Path(__file__).parents[2]
HIDE = """
import sys

class Hide:
    def find_spec(self, name, path, target=None):
        if name == {package!r}:
            raise ModuleNotFoundError(f"No module named {{name!r}}", name=name)

sys.meta_path.insert(0, Hide())
"""


def without(package, code):
    """What the code prints to stderr as it fails, in a Python that lacks the package."""
    done = subprocess.run([sys.executable, "-c", HIDE.format(package=package) + code], capture_output=True, text=True)
    assert done.returncode == 1, done.stderr
    return done.stderr


def command(*args):
    return f"from planact.cli import main; main({list(args)})"


def remedy(target):
    return f'In {ROOT}, run: {sys.executable} -m pip install -c constraints.txt -e "{target}"'


@pytest.mark.parametrize("package", ["langgraph", "rich"])
def test_command_names_a_missing_package_in_one_line(package):
    said = without(package, command("run", "What is 2 + 2?"))
    assert said == f'Error: planact is not fully installed: the package "{package}" is missing. {remedy(".")}\n'


@pytest.mark.parametrize(("package", "code"), [("langgraph", "from planact import Agent"), ("click", command("run"))])
def test_import_names_a_missing_package(package, code):
    assert without(package, code).endswith(f'the package "{package}" is missing. {remedy(".")}\n')


def test_missing_extra_is_named(dead_url):
    said = without("psycopg", command("runs", "list", "--database-url", dead_url.replace("http", "postgresql")))
    cause = 'database_url needs the `postgres` extra: the package "psycopg" is missing.'
    assert said == f"Error: {cause} {remedy('.[postgres]')}\n"


def test_package_that_a_tool_lacks_is_named_to_the_user_and_not_to_the_model():
    Path("a.pdf").write_bytes(b"%PDF-1.4")
    model = "ScriptedModel([call('read_file', path='a.pdf')])"
    code = f"from planact import Agent\nfrom planact.testing import *\nAgent({model}).run('Read a.pdf.')"
    assert f'the package "pypdfium2" is missing. {remedy(".")}' in without("pypdfium2", code)


def test_package_of_the_wrong_version_is_quoted_and_is_still_an_import_error():
    with pytest.raises(PlanactError, match=r"cannot import name 'absent' from 'httpx'") as raised, explain_imports():
        from httpx import absent  # noqa: F401
    assert isinstance(raised.value, ImportError)


def test_fault_in_planact_itself_is_not_blamed_on_the_install():
    with pytest.raises(ModuleNotFoundError), explain_imports():
        import planact.absent  # noqa: F401
