"""Decisions beyond yes and no: edits, reasons, answers to questions, and the review of a plan."""

import json
from pathlib import Path

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from planact import Agent, PlanactError, build_graph, tool
from planact.testing import ScriptedModel, call
from tests.runs.test_approval import echoing, files, write, writes
from tests.standins import text_of

THREAD = {"configurable": {"thread_id": "t"}}
NEW = {"path": "b", "content": "edited"}
ASK = call("ask_user", question="Which Paris?", assumption="Paris, France")
ASSUMED = '(Nobody answered "Which Paris?" Assumed: Paris, France)'


def edit(**args):
    return {"type": "edit", "edited_action": {"args": args}}


def paused_graph(model, name="react", context=None, **options):
    graph = build_graph(name, model=model, checkpointer=InMemorySaver(), **options)
    return graph, graph.invoke({"messages": "Do it."}, THREAD, context=context)["__interrupt__"][0].value


@pytest.mark.parametrize("approve", [edit(**NEW), {"decisions": [edit(**NEW)]}])
def test_edited_call_runs_in_place_of_the_models_which_is_not_asked_about_again(approve):
    Agent(echoing(write("a"))).run("Write it.", thread="t")
    result = Agent(echoing(write("a"))).resume("t", approve=approve)
    assert (result.status, files(), Path("b").read_text(), result.calls[0].args) == ("done", ["b"], "edited", NEW)
    assert "The user changed your call to write_file" in result.calls[0].output


@pytest.mark.parametrize("approval", ["ask", "allow"])
def test_edit_that_does_not_fit_waits_again_and_a_yes_cannot_bring_the_old_arguments_back(approval):
    Agent(echoing(write("a"))).run("Write it.", thread="t")
    agent = Agent(echoing(), approval=approval)
    [again] = agent.resume("t", approve=edit(path="b")).pending
    assert (again.args, '"content"' in again.error) == ({"path": "b"}, True)
    assert (agent.resume("t", approve=True).status, files()) == ("waiting", [])
    assert (agent.resume("t", approve=edit(**NEW)).status, files()) == ("done", ["b"])


def test_edit_is_held_to_the_workspace():
    agent = Agent(echoing(write("a")))
    agent.run("Write it.", thread="t")
    result = agent.resume("t", approve=edit(path="../outside.txt", content="x"))
    assert (result.calls[0].error, files(), Path("../outside.txt").exists()) == (True, [], False)


def test_edit_of_a_file_that_changed_during_the_wait_is_shown_before_it_runs():
    agent = Agent(echoing(write("a")))
    agent.run("Write it.", thread="t")
    Path("a").write_text("precious\n")
    [again] = agent.resume("t", approve=edit(path="a", content="mine\n")).pending
    assert "-precious\n+mine" in again.preview
    assert (agent.resume("t", approve=True).status, Path("a").read_text()) == ("done", "mine\n")


@pytest.mark.parametrize(("kind", "is_error"), [("reject", True), ("respond", False)])
def test_model_sees_the_users_words_and_nothing_runs(kind, is_error):
    agent = Agent(echoing(write("a")))
    agent.run("Write it.", thread="t")
    result = agent.resume("t", approve={"type": kind, "message": "放到 notes 里"})
    assert ("放到 notes 里" in result.answer, result.calls[0].error, files()) == (True, is_error, [])


def test_decisions_go_to_the_waiting_calls_in_order():
    agent = Agent(echoing(), max_replans=0)
    waiting = agent.run("Write them.", thread="t", plan=writes("a", "c"))
    by_step = {"a": edit(**NEW), "c": {"type": "reject"}}
    agent.resume("t", approve={"decisions": [by_step[each.step] for each in waiting.pending]})
    assert files() == ["b"]


@pytest.mark.parametrize(
    ("approve", "words"),
    [
        ("yes", "takes True, False, the numbers"),
        ({"type": "maybe"}, "not valid"),
        ({"type": "edit"}, "edited_action"),
        ({"type": "respond", "message": " "}, "needs a message"),
        ({"type": "edit", "edited_action": {"name": "calculator", "args": {}}}, "For another tool"),
        ({"decisions": []}, "one decision for each"),
    ],
)
def test_decision_that_cannot_be_read_is_an_error_and_the_call_still_waits(approve, words):
    agent = Agent(echoing(write("a")))
    waiting = agent.run("Write it.", thread="t")
    with pytest.raises(PlanactError, match=words):
        agent.resume("t", approve=approve)
    assert (agent.resume("t"), files()) == (waiting, [])


@pytest.mark.parametrize(
    ("resume", "written"),
    [
        ({"decisions": [{"type": "approve"}]}, ["a"]),
        ({"decisions": [{"type": "reject", "message": "No."}]}, []),
        ({"decisions": [{"type": "edit", "edited_action": {"name": "write_file", "args": NEW}}]}, ["b"]),
        ({"approve": True, "args": NEW}, ["b"]),
        ({"type": "approve", "edited_action": {"args": NEW}}, ["b"]),
        ("Not there.", []),
    ],
)
def test_interrupt_speaks_langchains_format(resume, written):
    graph, pause = paused_graph(echoing(write("a")))
    assert pause["action_requests"] == [{"name": "write_file", "args": pause["args"], "description": pause["preview"]}]
    assert pause["review_configs"][0]["allowed_decisions"] == ["approve", "edit", "reject", "respond"]
    assert ("__interrupt__" in graph.invoke(Command(resume=resume), THREAD), files()) == (False, written)


def test_interrupt_asks_again_after_a_decision_that_it_cannot_read():
    graph, _ = paused_graph(echoing(write("a")))
    [again] = graph.invoke(Command(resume={"decisions": [{"type": "edit"}]}), THREAD)["__interrupt__"]
    assert ("edited_action" in again.value["error"], files()) == (True, [])
    graph.invoke(Command(resume=edit(**NEW)), THREAD)
    assert files() == ["b"]


def test_call_of_a_specialist_can_be_edited():
    clerk = Agent(echoing(write("a")), tools=["write_file"]).as_tool("clerk", "Write files.")
    agent = Agent(echoing(call("clerk", task="Write it.")), tools=[clerk])
    agent.run("Have it written.", thread="t")
    assert (agent.resume("t", approve=edit(**NEW)).status, files()) == ("done", ["b"])


def test_edit_is_held_to_the_tools_types():
    @tool(changes=True)
    def order(count: int) -> str:
        """Order lamps."""
        return repr(count)

    agent = Agent(echoing(call("order", count=1)), tools=[order])
    agent.run("Order.", thread="t")
    assert agent.resume("t", approve=edit(count="many")).pending[0].error
    assert agent.resume("t", approve=edit(count="3")).calls[0].output.endswith("\n3")


@pytest.mark.parametrize(
    ("flags", "written", "told"),
    [(["--edit", "path=b"], ["b"], "changed your call"), (["--reason", "Too early."], [], "Too early.")],
)
def test_command_line_edits_and_gives_reasons(cli, ollama, flags, written, told):
    ollama.replies = ['Action: write_file(path="a", content="x")', "Done."]
    cli("run", "--thread", "t", "Write it.")
    assert (cli("resume", "t", "--answer", "x").status, cli("resume", "t", "--edit", "path").status) == (1, 2)
    assert (cli("resume", "t", *flags).status, files(), told in ollama.raw[-1]) == (0, written, True)


def test_question_waits_even_where_all_is_allowed_and_the_model_gets_the_answer():
    agent = Agent(echoing(ASK), ask_user=True, approval="allow")
    waiting = agent.run("Weather in Paris?", thread="t")
    assert (waiting.pending[0].kind, "Which Paris?" in waiting.answer, agent.resume("t")) == ("question", True, waiting)
    assert agent.resume("t", approve={"type": "respond", "message": "Texas"}).answer == "The user answered: Texas"


def test_any_text_answers_a_question_through_an_interrupt():
    graph, pause = paused_graph(echoing(ASK), ask_user=True)
    answered = graph.invoke(Command(resume="no"), THREAD)["messages"][-1].text
    assert (pause["kind"], answered) == ("question", "The user answered: no")


def test_run_says_what_it_assumed_where_nobody_answers(cli, ollama):
    def model():
        return ScriptedModel([ASK, "Sunny."])

    declined = Agent(model(), ask_user=True)
    declined.run("Weather?", thread="t")
    ollama.replies = ['Action: ask_user(question="Which Paris?", assumption="Paris, France")', "Sunny."]
    assert {
        declined.resume("t", approve=False).answer,
        Agent(model(), tools=["ask_user"], approval="deny").run("Weather?").answer,
        build_graph("react", model=model(), ask_user=True).invoke({"messages": "Weather?"})["messages"][-1].text,
        cli("run", "--tools", "ask_user", "Weather?").out.strip(),
    } == {f"Sunny.\n\n{ASSUMED}"}


def test_command_line_offers_questions_on_request_and_takes_the_answer(cli, ollama):
    ollama.replies = ["Hello.", 'Action: ask_user(question="Which Paris?")', "Hot."]
    cli("run", "Hi")
    assert "ask_user" not in ollama.raw[0]
    waiting = cli("run", "--ask-user", "--thread", "t", "Weather?")
    assert (waiting.status, "planact resume t --answer" in waiting.err) == (4, True)
    assert (cli("resume", "t", "--answer", "Texas").out, "Texas" in ollama.raw[-1]) == ("Hot.\n", True)


def plan_of(*tasks):
    return json.dumps({"steps": [{"id": str(n), "task": task} for n, task in enumerate(tasks, 1)]})


def planning(*plans):
    """Gives these plans, and then answers each step."""
    plans = list(plans)
    return ScriptedModel(lambda messages: plans.pop(0) if plans else "Fine.")


def reviewing(model, **options):
    agent = Agent(model, graph="plan_execute", review_plan=True, tools=["calculator"], **options)
    return agent, agent.run("Tea or coffee?", thread="t")


def steps_of(result):
    return [(step.task, step.status) for step in result.plan]


def test_plan_waits_before_any_step_even_where_all_is_allowed():
    agent, waiting = reviewing(model := planning(plan_of("Tea", "Coffee")), approval="allow")
    [plan] = waiting.pending
    assert (plan.kind, plan.preview, len(model.prompts), agent.resume("t")) == ("plan", "1. Tea\n2. Coffee", 1, waiting)
    assert steps_of(agent.resume("t", approve=True)) == [("Tea", "done"), ("Coffee", "done")]


def test_edited_plan_is_checked_and_takes_the_place_of_the_models():
    agent, _ = reviewing(planning(plan_of("Tea", "Coffee")))
    [again] = agent.resume("t", approve=edit(steps=[{"id": "1", "task": "Tea", "after": ["9"]}])).pending
    assert "9" in again.error
    result = agent.resume("t", approve=edit(steps=[{"id": "3", "task": "Cocoa"}, {"id": "1", "task": "Green tea"}]))
    assert steps_of(result) == [("Cocoa", "done"), ("Green tea", "done")]


def test_wishes_add_up_and_each_new_plan_is_reviewed():
    agent, _ = reviewing(model := planning(plan_of("Tea", "Coffee"), plan_of("Tea", "Cocoa"), plan_of("Cocoa")))
    agent.resume("t", approve={"type": "reject", "message": "Add cocoa."})
    assert agent.resume("t", approve={"type": "reject", "message": "No tea."}).pending[0].preview == "1. Cocoa"
    assert "Add cocoa.\nNo tea." in text_of(model.prompts[-1])
    assert steps_of(agent.resume("t", approve=True)) == [("Cocoa", "done")]


def test_declined_plan_runs_nothing_and_the_thread_goes_on():
    agent, _ = reviewing(model := planning(plan_of("Tea", "Coffee"), plan_of("Milk")))
    result = agent.resume("t", approve=False)
    assert (result.status, result.stop_reason, len(model.prompts)) == ("partial", "declined", 1)
    assert agent.run("Milk, then?", thread="t").pending[0].preview == "1. Milk"


def test_request_asks_for_a_review_through_an_interrupt():
    graph, pause = paused_graph(planning(plan_of("Tea", "Coffee")), "plan_execute", {"review_plan": True})
    state = graph.invoke(Command(resume={"decisions": [edit(steps=pause["args"]["steps"][1:])]}), THREAD)
    assert [outcome.step for outcome in state["outcomes"]] == ["2"]


def test_command_line_reviews_a_plan(cli, ollama):
    ollama.replies = [plan_of("Tea", "Coffee"), "Sweet.", "Sweet."]
    waiting = cli("run", "--graph", "plan_execute", "--review-plan", "--thread", "t", "Tea or coffee?")
    assert (waiting.status, "2. Coffee" in waiting.err, "--plan FILE" in waiting.err) == (4, True, True)
    Path("plan.json").write_text(plan_of("Cocoa"))
    result = json.loads(cli("resume", "t", "--plan", "plan.json", "--json").out)
    assert ([step["task"] for step in result["plan"]], result["status"]) == (["Cocoa"], "done")
    assert cli("runs", "show", "t", "--html", "run.html").status == 0
