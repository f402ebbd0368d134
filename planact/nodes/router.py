"""Having the model choose between the loop and the kinds of plan that this run's files and tools allow."""

from planact.deps import AgentDeps
from planact.events import Routed
from planact.loop.choices import Choice
from planact.loop.hooks import Run
from planact.planning.turn_view import TurnView
from planact.reporting import reporter
from planact.reports.folder import Folder
from planact.state import Blackboard, ModelStep, Update

LOOP, RESEARCH, REPORT = "task", "research", "report"

ROUTE = Choice(
    f"""Say what kind of message this is.
{LOOP}: a question, a sum, a change, a note or anything else. Most messages are this.
{REPORT}: it asks for a written report, summary or comparison of the user's documents.
{RESEARCH}: it asks for a long study of a subject on the web.""",
    {
        "which van is cheapest to run? work it out and put it in a note": LOOP,
        "Sum up all the inspections for the board": REPORT,
        "how far apart are the two offers for the van?": LOOP,
        "Look into the honey trade and write it up": RESEARCH,
        "cancela todos los pedidos de Ana": LOOP,
        "Compare our garages, and write a report on which to keep": REPORT,
    },
)


def router(state: Blackboard, deps: AgentDeps) -> Update:
    view = TurnView(state)
    run = deps.run(view.whole_task())
    if view.plan:
        kind, why = RESEARCH, "a plan was given"
    elif chosen := ROUTE.of(run, [LOOP, *kinds_of_plan(run)]):
        kind, why = chosen, "the model chose it"
    else:
        kind, why = LOOP, "no plan was chosen"
    graph = "react" if kind == LOOP else "plan_execute"
    reporter()(Routed(graph=graph, why=why))
    return {"moves": [run.model.record(ModelStep(purpose="route", thought=kind, answer=graph)).stored()]}


def kinds_of_plan(run: Run) -> list[str]:
    """Research needs something to search with, and a report needs documents. A typed answer is no report."""
    can_search = bool(run.tool("web_search") or run.tool("search"))
    has_documents = run.brief.turn.form is None and Folder(run).has_prose
    return [RESEARCH] * can_search + [REPORT] * has_documents
