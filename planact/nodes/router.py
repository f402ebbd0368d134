"""Having the model choose between the loop and the kinds of plan that this run's files and tools allow."""

from planact.deps import AgentDeps
from planact.events import Routed
from planact.loop.choices import Choice
from planact.loop.hooks import Run
from planact.planning.turn_view import TurnView
from planact.reporting import reporter
from planact.reports.folder import Folder
from planact.state import Blackboard, ModelStep, Update

LOOP, EXTRACT, MATCH, REPORT, RESEARCH = "answer", "extract", "match", "report", "research"

ROUTE = Choice(
    f"""Sort the message.
{LOOP}: a question, a sum, a change, a note or anything else. Most messages are this.
{EXTRACT}: go through many letters or bills, to list or add up values from each.
{MATCH}: check one whole list against another.
{REPORT}: a long summary or comparison of the user's documents.
{RESEARCH}: a long study of a subject on the web.""",
    {
        "find the van rate, work out the cost and put it in a note": LOOP,
        "all the receipts into costs.xlsx, shop and amount": EXTRACT,
        "cancela todos los pedidos de Ana": LOOP,
        "who on the guest list is not in the door log?": MATCH,
        "Sum up all the inspections for the board": REPORT,
        "what did we spend on fuel in 2023 in total": LOOP,
        "Write a report on the honey trade": RESEARCH,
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
    """Each needs its tools and its files. A typed answer is no report, and no table."""
    folder, can_search = Folder(run), bool(run.tool("web_search") or run.tool("search"))
    has_prose = run.brief.turn.form is None and folder.has_prose
    has_tools = run.brief.turn.form is None and folder.offers("sql") and folder.offers("save_table")
    conditions = {
        EXTRACT: has_tools and has_prose,
        MATCH: has_tools and folder.offers("match_lists") and folder.has_tables,
        REPORT: has_prose,
        RESEARCH: can_search,
    }
    return [kind for kind, holds in conditions.items() if holds]
