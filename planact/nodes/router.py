"""Having the model choose between the loop and the kinds of plan that this run's files and tools allow."""

from contextlib import suppress
from dataclasses import replace

from planact.clerical.files import has_documents
from planact.clerical.lists import is_for_pile, is_listed
from planact.deadline import OutOfTime
from planact.deps import AgentDeps
from planact.events import Routed
from planact.loop.choices import Choice
from planact.loop.hooks import Run
from planact.planning.turn_view import TurnView
from planact.reporting import reporter
from planact.reports.folder import Folder
from planact.state import Blackboard, ModelStep, Update
from planact.steps.export import new_table
from planact.steps.tabulate import ask_match, ask_pile, has_second_list
from planact.text.filenames import TABLES, file_names

# With one word for all that the loop does, a small model finds no fitting option, and takes any.
LOOP = ("question", "change", "note")
EXTRACT, TALLY, MATCH, REPORT, RESEARCH = "spreadsheet", "tally", "reconcile", "report", "research"

_CLEAR, _SURE, _POSSIBLE = 0.7, 0.6, 0.1

ROUTE = Choice(
    f"""Sort the message into one kind.
question: asks for a fact, a name, a count or a sum
change: do, record, add or mark something
note: find a few facts or work out a sum, and write a note or a text file
{EXTRACT}: copy values from each of many letters or bills into a table
{TALLY}: add up a whole pile of bills, receipts or forms
{MATCH}: check a whole list against a statement or another list
{REPORT}: summarize or compare documents
{RESEARCH}: a long study of a subject on the web""",
    {
        "find the van rate, work out the cost and put it in van.md": "note",
        "all the receipts into costs.xlsx, shop and amount": EXTRACT,
        "Ana se fue, pasa todos sus pedidos a Luis": "change",
        "check the guest list against the door log, save who came twice to x.csv": MATCH,
        "Compare the bids and advise me": REPORT,
        "¿a cuánto ascienden todos los albaranes, con IVA y sin los abonos?": TALLY,
        "need the address of whoever made the lowest bid": "question",
        "qui nous a écrit pour se plaindre ? nom et date dans plaintes.csv": EXTRACT,
        "Write a report on the honey trade": RESEARCH,
        "14 books to bind, what will the bill come to in total?": "question",
        "quali ordini non risultano nel registro delle consegne?": MATCH,
        "¿cuántas mesas pidió Osk? calcula con la tarifa lo que debe y hazle un aviso, osk.docx": "note",
        "put Bo down for Friday in rota.xlsx": "change",
        "Wie viele Ausleihen hatten wir 2023 insgesamt?": "question",
        "ordered against delivered, wrong quantities into short.xlsx": MATCH,
        "Fasse regeln.docx zusammen": REPORT,
    },
    least_probability=0.4,
)


def router(state: Blackboard, deps: AgentDeps) -> Update:
    view = TurnView(state)
    run = deps.run(view.whole_task())
    if view.plan:
        kind, why = RESEARCH, "a plan was given"
    elif (plans := kinds_of_plan(run)) and (chosen := _chosen(run, plans)):
        kind, why = chosen, "the model chose it"
    else:
        kind, why = LOOP[0], "no plan was chosen"
    graph = "react" if kind in LOOP else "plan_execute"
    reporter()(Routed(graph=graph, why=why))
    return {"moves": [run.model.record(ModelStep(purpose="route", thought=kind, answer=graph)).stored()]}


def _chosen(run: Run, plans: list[str]) -> str | None:
    """A plan takes minutes, so the model must be surer of one where the message names no table to save."""
    names_table, is_new = bool(file_names(run.brief.task, TABLES)), bool(new_table(run))
    kind, probability = ROUTE.weighed(run, [*LOOP, *plans])
    if probability < (_POSSIBLE if is_new else ROUTE.least_probability if names_table else _SURE):
        return None
    if kind not in (EXTRACT, TALLY):
        return kind
    # A match ends in a table too, so the model may half-heartedly take it for an extraction.
    may_match = names_table and MATCH in plans and (kind == TALLY or probability < _CLEAR)
    is_clear = kind == EXTRACT and names_table and not may_match
    if is_clear and not is_new:
        return kind
    with suppress(OutOfTime):
        about, needs_all = ask_pile(run)
        if is_clear:
            return None if is_listed(about, run) else kind
        if needs_all and (is_for_pile(about, run) if kind == TALLY or Folder(run).has_tables else True):
            return kind
        # The rows are in a table already, and adding them up may be one part of a match.
        if may_match and (
            kind == EXTRACT or replace(ROUTE, least_probability=_POSSIBLE).of(run, [*LOOP, MATCH]) == MATCH
        ):
            return None if is_new and not has_second_list(ask_match(run)) and is_listed(about, run) else MATCH
    return None


def kinds_of_plan(run: Run) -> list[str]:
    """Each needs its tools and its files. A typed answer is no report, and no table."""
    folder, can_search = Folder(run), bool(run.tool("web_search") or run.tool("search"))
    has_tools = run.brief.turn.form is None and folder.offers("sql") and folder.offers("save_table")
    can_extract = has_tools and folder.is_open and has_documents(run.settings)
    conditions = {
        EXTRACT: can_extract,
        TALLY: can_extract,
        MATCH: has_tools and folder.offers("match_lists") and folder.has_tables,
        REPORT: run.brief.turn.form is None and folder.has_prose,
        RESEARCH: can_search,
    }
    return [kind for kind, holds in conditions.items() if holds]
