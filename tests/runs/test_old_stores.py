import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from planact import Agent, PlanactError
from planact.testing import ScriptedModel, call

ROOT = Path(__file__).parents[2]
STORE = ROOT / "tests/fixtures/format-1/runs.sqlite"


def resume_each(home):
    shutil.copy(STORE, home)
    model = ScriptedModel(["Yes.", "Written.", "It is 42."])
    agent = Agent(model, home=home, workspace=Path.cwd())

    finished = agent.resume("finished")
    assert (finished.answer, [step.status for step in finished.plan]) == (
        "Paris [1] and 北京 [2] are capitals.",
        ["done", "done"],
    )
    assert [(source.n, source.title) for source in finished.sources] == [(1, "Paris"), (2, "北京")]
    assert agent.run("Sure?", thread="finished").answer == "Yes."
    assert [message.text for message in model.prompts[0][1:4]] == ["Hello.", "Hello.", "Which are capitals?"]

    assert "+你好" in agent.resume("waiting").pending[0].preview
    assert agent.resume("waiting", approve=True).answer.startswith("Written.\n\nChanges: 1 made.")
    assert Path("note.txt").read_text("utf-8") == "你好\n"

    killed = agent.resume("killed")
    assert (killed.answer, [c.output for c in killed.calls], killed.usage.model_calls) == ("It is 42.", ["42"], 2)


def test_finished_waiting_and_killed_runs_of_the_first_format_resume(tmp_path_factory, caplog):
    resume_each(tmp_path_factory.mktemp("old"))
    assert not caplog.records


def test_they_resume_under_strict_msgpack(tmp_path_factory):
    # LangGraph reads the variable as it is imported.
    env = os.environ | {"LANGGRAPH_STRICT_MSGPACK": "true"}
    done = subprocess.run([sys.executable, __file__, tmp_path_factory.mktemp("old")], env=env, capture_output=True)
    assert (done.returncode, done.stderr.decode()) == (0, "")


def test_committed_store_holds_no_real_path():
    assert not re.findall(rb"/(?:tmp|home|root|work|Users|var)/|[A-Z]:\\\\", STORE.read_bytes())


@pytest.mark.parametrize("name", ["workspace", "docs"])
def test_moved_folder_is_named_and_can_be_pointed_to_once_for_all(name):
    old, writes = Path("old"), [call("write_file", path=path, content="x") for path in "ab"]
    old.mkdir()
    model = ScriptedModel([*writes, "Done."])
    Agent(model, tools=["write_file"], **{name: old}).run("Write them.", thread="t")
    new = old.rename("new")
    with pytest.raises(PlanactError, match=f"old, is gone.*--{name} FOLDER"):
        Agent(model).resume("t", approve=True)
    assert Agent(model, **{name: new}).resume("t", approve=True).status == "waiting"
    assert Agent(model).resume("t", approve=True).status == "done"
    assert Path("new/b" if name == "workspace" else "b").exists()


def test_approved_change_stays_in_the_runs_workspace_while_that_exists():
    Path("other").mkdir()
    model = ScriptedModel([call("write_file", path="a", content="x"), "Done."])
    Agent(model).run("Write it.", thread="t")
    Agent(model, workspace="other").resume("t", approve=True)
    assert list(Path().rglob("a")) == [Path("a")]


if __name__ == "__main__":
    resume_each(sys.argv[1])
