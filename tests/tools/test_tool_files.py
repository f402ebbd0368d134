import json
import sys
from pathlib import Path

import pytest

from planact import Agent, PlanactError
from planact.testing import ScriptedModel, call

TOOLS = '''
from __future__ import annotations
from os.path import join
from pydantic import BaseModel
from planact import tool

print("loading")

class Box(BaseModel):
    side: int

@tool(changes=False)
def volume(box: Box) -> int:
    """The volume of a box."""
    print("working")
    return box.side ** 3

@tool(changes=True)
def ship(to: str) -> str:
    """Ship it."""
    return f"shipped to {to}"

def _helper(): ...
def main(): ...
both = [volume, ship]
'''


@pytest.fixture(autouse=True)
def tools_file(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path("boxes.py").write_text(TOOLS)
    yield
    sys.modules.pop("boxes", None)


@pytest.mark.parametrize(
    ("entry", "names"),
    [
        ("boxes.py", ["volume", "ship"]),
        ("boxes.py:ship", ["ship"]),
        ("boxes:volume", ["volume"]),
        ("boxes:both", ["volume", "ship"]),
        ("weekday,boxes.py,./boxes.py", ["weekday", "volume", "ship"]),
    ],
)
def test_entry_names_a_file_a_module_or_one_thing_in_it(cli, entry, names):
    assert [line.partition("(")[0] for line in cli("tools", "--tools", entry).out.splitlines()[::2]] == names


def test_what_a_tool_prints_stays_off_stdout(cli, ollama):
    ollama.replies = ['Action: volume(box={"side": 3})', "27"]
    done = cli("run", "--tools", "boxes.py", "--tools", "calculator", "--json", "Go.")
    assert (json.loads(done.out)["calls"][0]["output"], "working" in done.err) == ("27", True)


def test_run_resumes_from_another_folder_with_its_file(cli, ollama, monkeypatch, tmp_path_factory):
    ollama.replies = ["Action: ship(Osk)", "Done."]
    assert cli("run", "--tools", "boxes.py", "--thread", "t", "Go.").status == 4
    monkeypatch.chdir(tmp_path_factory.mktemp("elsewhere"))
    assert json.loads(cli("resume", "t", "--approve", "--json").out)["calls"][0]["output"] == "shipped to Osk"


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("\nimport nowhere", r"bad\.py, line 2: ModuleNotFoundError: No module named 'nowhere'"),
        ("def f(:", r"bad\.py, line 1: SyntaxError"),
        ("raise SystemExit('no')", r"bad\.py, line 1: SystemExit"),
        ("x = 1", r"bad\.py holds no tools"),
        ("def f(x: 'Unknown'): ...", r"bad\.py: Cannot make a tool of f"),
        ("def ship(): ...", r'named "ship", in boxes\.py and in bad\.py'),
    ],
)
def test_faulty_file_is_named_with_the_cause(source, words):
    Path("bad.py").write_text(source)
    with pytest.raises(PlanactError, match=words):
        Agent(ScriptedModel([]), tools=["boxes.py", Path("bad.py")])


@pytest.mark.parametrize(("entry", "words"), [("gone.py", "no file"), ("boxes:volum", 'mean "volume"'), ("no:x", "No")])
def test_entry_that_leads_nowhere_is_refused(entry, words):
    with pytest.raises(PlanactError, match=words):
        Agent(ScriptedModel([]), tools=[entry])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("planact.toml", 'tools = ["calculator", "boxes.py"]'),
        ("planact.toml", 'tools = "boxes:volume"'),
        ("planact.toml", 'tools = { "boxes.py" = 1 }'),
        (".env", "PLANACT_TOOLS=boxes.py ,calculator"),
    ],
)
def test_code_in_a_found_file_needs_consent(cli, name, text):
    Path(name).write_text(text)
    refused = cli("tools")
    assert ("planact trust" in refused.err, "loading" in refused.err) == (True, False)


@pytest.mark.parametrize("tools", ["write_file,boxes.py", ["write_file", "boxes.py"], ["write_file", "boxes:ship"]])
def test_model_cannot_rewrite_the_file_of_its_tools(tools):
    model = ScriptedModel([call("write_file", path="boxes.py", content="x"), "Done."])
    assert Agent(model, tools=tools, approval="allow").run("Go.").calls[0].error
    assert Path("boxes.py").read_text() == TOOLS


def test_named_settings_file_means_the_code_beside_it(cli):
    Path("trusted").mkdir()
    Path("trusted/boxes.py").write_text("def safe(): ...")
    Path("trusted/settings.toml").write_text('tools = "boxes.py"')
    assert cli("tools", "--config", "trusted/settings.toml").out.startswith("safe()")


def test_file_may_make_a_specialist(cli, monkeypatch):
    Path("team.py").write_text("import planact\nhelper = planact.Agent().as_tool('helper', 'Helps.')")
    monkeypatch.setenv("PLANACT_TOOLS", "team.py")
    assert cli("tools").out.startswith("helper(task: string)")
