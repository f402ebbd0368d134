import json
from datetime import date
from pathlib import Path
from typing import TypedDict

import pytest
from langgraph.graph import StateGraph
from pydantic import BaseModel, create_model, field_validator

from planact import Agent, PlanactError, build_graph
from planact.testing import ScriptedModel, call


class Person(BaseModel):
    name: str
    born: date

    @field_validator("name")
    @classmethod
    def is_capitalized(cls, name):
        if not name.istitle():
            raise ValueError("use a capital letter")
        return name


ADA = Person(name="Ada", born=date(1815, 12, 10))
JSON = ADA.model_dump_json()


@pytest.mark.parametrize("replies", [[JSON], [f"Here:\n```json\n{JSON}\n```"], ["Ada, 10 December 1815.", JSON]])
@pytest.mark.parametrize("mode", ["native", "text"])
def test_answer_becomes_an_object_with_no_needless_call(replies, mode):
    model = ScriptedModel(replies)
    result = Agent(model, mode=mode).run("Who?", output=Person)
    assert (result.status, result.output, result.usage.model_calls) == ("done", ADA, len(replies))
    assert "born: string" in model.prompts[0][-1].text


def test_models_own_validator_is_told_to_the_model():
    model = ScriptedModel([JSON.lower(), JSON])
    assert Agent(model).run("Who?", output=Person).output == ADA
    assert "name: Value error, use a capital letter" in model.prompts[1][-1].text


@pytest.mark.parametrize(
    "replies", [["Ada.", '{"kind": "answer"}', *['{"name": "Ada"}'] * 3], ["Bilinmiyor.", '{"kind": "none"}']]
)
def test_answer_that_cannot_be_made_valid_is_partial_without_an_object(replies):
    result = Agent(ScriptedModel(replies, chooses=True), graph="react").run("Who?", output=Person)
    assert (result.status, result.stop_reason, result.output) == ("partial", "invalid_output", None)
    assert result.answer.startswith(replies[0])


@pytest.mark.parametrize(
    ("kind", "reply", "value"), [(list[int], "[1, 2]", [1, 2]), (bool, "false", False), (int, "0", 0)]
)
def test_any_type_will_do(kind, reply, value):
    result = Agent(ScriptedModel([reply])).run("Which?", output=kind)
    assert (result.status, result.output) == ("done", value)


def test_plans_report_is_typed_and_the_next_turn_is_not():
    agent = Agent(ScriptedModel(["Ada.", "It was Ada.", JSON, "Hello."]))
    assert agent.run("Who?", thread="t", plan=[{"id": "a", "task": "Look."}], output=Person).output == ADA
    assert (agent.run("Hi.", thread="t").status, agent.resume("t").output) == ("done", None)


def test_form_outlasts_a_pause():
    model = ScriptedModel([call("write_file", path="a.txt", content="x"), JSON])
    agent = Agent(model)
    assert agent.run("Who?", thread="t", output=Person).output is None
    assert agent.resume("t", approve=True).output == ADA
    assert Agent(model).resume("t").output == json.loads(JSON)
    assert Agent(model).resume("t", output=Person).output == ADA


def test_schema_flag_prints_the_object_and_decodes_under_the_schema(cli, ollama):
    Path("person.json").write_text(json.dumps(Person.model_json_schema()))
    ollama.replies = ["It was Ada.", '{"name": "Ada", "born": "1815"}', JSON]
    done = cli("run", "--schema", "person.json", "Who?")
    assert (done.status, json.loads(done.out)) == (0, json.loads(JSON))
    assert [request.get("format") for request in ollama.requests] == [None, *[Person.model_json_schema()] * 2]


@pytest.mark.parametrize("output", [{"type": "thing"}, {"$ref": "other.json"}, {"$ref": "#/$defs/gone"}, "int", 5])
def test_form_that_is_none_is_refused_before_the_run(output):
    with pytest.raises(PlanactError, match="form for the answer"):
        Agent(ScriptedModel([])).run("Who?", output=output)


def test_text_in_a_graphs_input_is_never_run_as_a_type():
    graph = build_graph("react", model=ScriptedModel([]))
    with pytest.raises(PlanactError, match="form for the answer"):
        graph.invoke({"messages": "Hi.", "answer_schema": "open('ran', 'w').close() or int"})
    assert not Path("ran").exists()


def test_parent_graph_may_have_an_output_key():
    parent = StateGraph(TypedDict("State", {"messages": list, "output": str}))
    parent.add_node("agent", build_graph("react", model=ScriptedModel(["Hello."]))).set_entry_point("agent")
    assert parent.compile().invoke({"messages": [("user", "Hi.")], "output": "mine"})["output"] == "mine"


@pytest.mark.parametrize("prose", ['It is Ada. The file holds {"debug": true}.', "Ada could not find the house."])
def test_prose_is_always_put_in_the_form_by_the_model(prose):
    schema = {"type": "object", "properties": {"name": {"type": "string"}, "tags": {"type": "array", "items": True}}}
    assert Agent(ScriptedModel([prose, '{"name": "Ada"}'])).run("Who?", output=schema).output == {"name": "Ada"}


def test_threads_keep_their_own_types_though_the_schemas_are_alike():
    kinds = [create_model("Count", n=int), create_model("Count", n=int)]
    writes = [call("write_file", path=name, content="x") for name in "ab"]
    agent = Agent(ScriptedModel([*writes, '{"n": 1}', '{"n": 2}']))
    threads = [agent.run("How many?", output=kind).thread for kind in kinds]
    with pytest.raises(PlanactError, match="not the form"):
        agent.resume(threads[0], output=Person)
    assert [type(agent.resume(thread, approve=True).output) for thread in threads] == kinds


def test_no_file_is_saved_without_an_object(cli, ollama):
    Path("n.json").write_text('{"type": "integer"}')
    ollama.replies = ["Action: calculator(1)", "Perhaps one."]
    assert cli("run", "--schema", "n.json", "--max-steps", 1, "-o", "out.json", "How many?").status == 3
    assert not Path("out.json").exists()


class Stop(BaseModel):
    town: str
    nights: int


class Trip(BaseModel):
    first_stop: Stop
    tags: list[str]


STOP = {"town": "Whitby", "nights": 2}


@pytest.mark.parametrize(
    "near_miss",
    [
        {"first_stop": json.dumps(STOP), "tags": '["coast"]'},
        {"firstStop": {"Town": "Whitby", "Nights": "2"}, "tags": "coast"},
        {"Trip": {"first_stop": STOP, "tags": ["coast"]}},
        {"type": "object", "properties": {"first_stop": STOP, "tags": ["coast"]}},
        [{"first_stop": STOP, "tags": ["coast"]}],
    ],
)
def test_near_miss_with_one_meaning_is_repaired_without_asking_again(near_miss):
    result = Agent(ScriptedModel(["Two nights in Whitby.", json.dumps(near_miss)])).run("The trip?", output=Trip)
    assert result.output == Trip(first_stop=STOP, tags=["coast"])
