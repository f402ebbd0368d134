"""Read: passages and a question give an answer with its source, or what is still missing."""

from planact import prompts
from planact.loop.hooks import Run
from planact.models.form import fields, text
from planact.state import ModelStep
from planact.steps.asking import (
    MARKER,
    Reply,
    ask,
    from_files,
    instructions,
    is_for_change,
    named_by_hop,
    question,
    steps_taken,
    weak_ground,
)
from planact.steps.found import latest_searches, shown, sought_by, sources_of
from planact.steps.orient import is_on, searching
from planact.steps.sifting import sifted
from planact.steps.wants import DATE, DIFFERENCE, DIGITS, PRICE, Wanted, is_for_tables, wanted
from planact.text.evidence import Evidence
from planact.text.figures import figures

_MOST_READINGS = 2
_OPENING_TOKENS = 80
_PLAINLY = (
    "You answer an office worker's question from the office's files. Be brief. "
    "If the files do not give what is asked for, say so."
)
_NOT_FOUND = prompts.Text("This could not be found in your files: {what}", "无法确定，文件里没有找到：{what}")


def read(run: Run) -> ModelStep:
    for_change = is_for_change(run)
    asked = Wanted() if for_change else wanted(run)
    if not steps_taken(run, "read") and not for_change and is_for_tables(run, asked):
        return ModelStep(then="query")
    reading = _Reading(run, asked)
    reply = reading.filled()
    facts, answer = reply["facts"], reply.get("answer", "")
    sources = sources_of(f"{facts} {answer}", run)
    step = ModelStep(thought=facts, note=f"{facts} {sources}".strip())
    if "missing" in reply or reading.is_evaded(reply):
        return _look_further(run, asked, step, reply.get("missing", run.brief.task))
    is_sum = "calculate" in reply or reading.given.lacks(answer) or _is_unfinished(run, asked.kind, reply)
    second = reading.plainly() if is_sum or Evidence(run.brief.task).lacks(answer) else ""
    is_sum = is_sum or (asked.kind == PRICE and " = " in second)
    if is_sum and not for_change:
        if weak_ground(run):
            return _not_found(run, run.brief.task)
        if is_on(run, "calculate"):
            note = f"{step.note} {answer.rpartition(' = ')[0]}".strip()
            return ModelStep(thought=second, note=note, then="calculate")
    rival = second if {*Evidence(run.brief.task).lacks(answer)} & {*Evidence(second).lacks(answer)} else ""
    if for_change and not rival:
        return step.model_copy(update={"then": "select"})
    # Where they differ, the second reading is the likelier one, if its figures are from the passages.
    if Evidence(run.brief.task).lacks(rival) and not reading.given.lacks(rival):
        answer, sources = MARKER.sub("", rival), sources_of(rival, run)
    markers = MARKER.findall("".join([sources, *(move.note for move in named_by_hop(run))]))
    answer = f"{answer} {''.join(dict.fromkeys(markers))}".strip()
    return step.model_copy(update={"answer": answer, "stop_reason": "unverified" if rival else weak_ground(run)})


class _Reading:
    """The sifted passages, and what is asked of them."""

    def __init__(self, run: Run, asked: Wanted) -> None:
        self.run, self.kind, searches = run, asked.kind, latest_searches(run)
        sought = sought_by(searches[0]) if searches else run.brief.task
        best = sifted(run, sought, searches, least=1 + (asked.kind == DIFFERENCE))
        self.passages = shown(run, best) or "(no passages)"
        self.opening = f"Question: {run.model.builder.cut(sought, _OPENING_TOKENS)}"
        self.question = from_files(run) + (self.opening if is_for_change(run) else question(run))
        self.given = Evidence("\n".join([instructions(run), self.passages, self.question]))

    def filled(self) -> Reply:
        absent = ["calculate"] * (is_for_change(self.run) or not is_on(self.run, "calculate"))
        outcomes = [name for name in ("answer", "calculate", "missing") if name not in absent]
        forms = [fields(facts=text(450), **{name: {"type": "string"}}) for name in outcomes]
        # Told the question first, the model knows what to look for as it reads.
        parts = [instructions(self.run), self.opening, self.passages, self.question]
        return ask(self.run, __file__, parts, {"anyOf": forms}, absent=absent)

    def plainly(self) -> str:
        """A second reading, with no form and no examples. It makes other mistakes than the first."""
        parts = [instructions(self.run), self.passages, self.question]
        return self.run.model.draft(_PLAINLY, "\n\n".join(filter(None, parts)))

    def is_evaded(self, reply: Reply) -> bool:
        """The answer has no figure where one is wanted, or one that is made up, or only the previous answer's."""
        answer, history = reply.get("answer", ""), self.run.brief.history
        if self.kind in (PRICE, DIGITS) and not figures(answer or reply["facts"]):
            return True
        is_follow_up = self.kind == PRICE and history and figures(answer) and not steps_taken(self.run, "read")
        if is_follow_up and not Evidence(f"{history[-1].answer} {history[-1].task}").lacks(answer):
            return True
        # With a figure from the passages to work on, one that they lack is a sum.
        known = figures(f"{reply['facts']} {question(self.run)}")
        return bool(self.given.lacks(answer)) and (is_for_change(self.run) or not any(map(self.given.holds, known)))


def _look_further(run: Run, asked: Wanted, step: ModelStep, missing: str) -> ModelStep:
    if sum(bool(move.thought or move.calls) for move in steps_taken(run, "read")) + 1 < _MOST_READINGS:
        # The name that a hop gave may have been the wrong one.
        queries = dict.fromkeys([missing, *[run.brief.task] * bool(named_by_hop(run))])
        return searching(run, "read", *queries).model_copy(update={"thought": step.thought, "note": step.note})
    if not is_for_change(run) and is_for_tables(run, asked, is_last_resort=True):
        return ModelStep(thought=step.thought, then="query")
    return _not_found(run, missing)


def _not_found(run: Run, what: str) -> ModelStep:
    return ModelStep(answer=_NOT_FOUND(run.language, what=what), stop_reason="nothing_found")


def _is_unfinished(run: Run, kind: str, reply: Reply) -> bool:
    """The model is apt to give the rates in place of the price, and the period in place of the day."""
    stated, typed = figures(reply["answer"]), figures(run.brief.task)
    asked = Evidence(run.brief.task)
    found = [each for each in figures(reply["facts"]) if not (each.is_date or asked.holds(each))]
    signs = {
        DIFFERENCE: found[1:],
        PRICE: found[1:] and (stated[1:] or any(not Evidence(reply["facts"]).holds(each) for each in typed)),
        DATE: any(each.days for each in typed) and found,
    }
    return bool(" = " in reply["answer"] or signs.get(kind))
