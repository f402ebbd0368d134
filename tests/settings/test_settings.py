from pathlib import Path

import pytest

from planact import Agent, PlanactError, build_graph
from planact.testing import ScriptedModel


def instructions(**options):
    model = ScriptedModel(["ok"])
    Agent(model, **options).run("Hello")
    return model.prompts[0][0].text.splitlines()[0]


def test_argument_beats_variable_beats_dotenv_beats_toml(monkeypatch):
    Path("planact.toml").write_text('instructions = "toml"')
    assert instructions() == "toml"
    Path(".env").write_text("PLANACT_INSTRUCTIONS=dotenv\nOTHER_APP=1")
    assert instructions() == "dotenv"
    monkeypatch.setenv("PLANACT_INSTRUCTIONS", "variable")
    assert instructions() == "variable"
    assert instructions(instructions="argument") == "argument"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "line"), [("planact.toml", 'instructions = "简短"'), (".env", "PLANACT_INSTRUCTIONS=简短")]
)
def test_files_saved_on_windows_are_read(encoding, name, line):
    Path(name).write_bytes(f"{line}\r\n".encode(encoding))
    assert instructions() == "简短"


def test_misspelt_setting_is_named_with_its_source_and_the_right_name(monkeypatch):
    with pytest.raises(PlanactError, match=r'"max_step" in the arguments.*"max_steps"'):
        Agent(max_step=3)
    Path("planact.toml").write_text("temprature = 1")
    with pytest.raises(PlanactError, match=r'planact\.toml.*"temperature"'):
        Agent()
    monkeypatch.setenv("PLANACT_MAXSTEPS", "3")
    with pytest.raises(PlanactError, match="PLANACT_MAX_STEPS"):
        Agent()


@pytest.mark.parametrize("bad", [{"max_steps": 0}, {"mode": "txt"}, {"prompt": "no task here"}])
def test_bad_value_is_named(bad):
    with pytest.raises(PlanactError, match=f'"{next(iter(bad))}" in the arguments is not valid'):
        Agent(**bad)


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("planact.toml", 'approval = "allow"'),
        ("planact.toml", 'home = "."'),
        ("planact.toml", 'model = "theirs.gguf"'),
        (".env", "PLANACT_BASE_URL=http://example.test"),
        (".env", "OPENAI_BASE_URL=http://example.test"),
        (".env", "OLLAMA_HOST=example.test"),
    ],
)
def test_found_file_needs_consent_once_per_content(cli, name, line):
    Path(name).write_text(line)
    with pytest.raises(PlanactError, match="planact trust"):
        instructions()
    assert cli("trust").status == 0
    assert instructions()
    Path(name).write_text(f"{line}\n# changed")
    assert "planact trust" in cli("tools").err


def test_named_file_is_trusted_and_build_graph_reads_none(cli):
    Path("planact.toml").write_text('approval = "allow"\ntools = ["weekday"]')
    assert cli("tools", "--config", "planact.toml").out.startswith("weekday(date: string)")
    graph = build_graph("react", model=ScriptedModel(["ok"]))
    assert "calculator" in graph.invoke({"messages": "Hello"})["turns"][0].tools


def test_dotenv_cannot_copy_a_secret_into_the_prompt(monkeypatch):
    monkeypatch.setenv("SECRET", "hunter2")
    Path(".env").write_text("PLANACT_INSTRUCTIONS=${SECRET}")
    assert instructions() == "${SECRET}"
