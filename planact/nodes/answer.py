"""Closing a turn, with the loop's answer or with one written from all of a plan's steps."""

from collections.abc import Mapping

from planact import prompts
from planact.changes.account import with_account
from planact.citations.checking import cite
from planact.citations.claims import recheck
from planact.clerical.ending import clerical_ending, is_clerical
from planact.deps import AgentDeps
from planact.loop.hooks import Run
from planact.loop.writing import write
from planact.models.prompt.modes import to_json
from planact.output.typed import shaped
from planact.planning.turn_view import TurnView, finding
from planact.planning.unread import cut_texts, with_unread_noted
from planact.reports.asking import batches
from planact.reports.assembly import assemble
from planact.state import Blackboard, ModelStep, Outcome, Step, Update
from planact.text.language import language_of
from planact.tools.builtin.questions import with_assumptions
from planact.tools.mcp.pool import hang_up

_CONDENSINGS = 3


def answer(state: Blackboard, deps: AgentDeps) -> Update:
    view, language = TurnView(state), language_of(state.turn.task)
    moves: list[ModelStep] = []
    if view.plan:
        run = deps.run(view.whole_task())
        ending = (
            _assembled(view) if view.is_report else clerical_ending(view) if is_clerical(view) else _written(view, run)
        )
        moves = [run.model.record(ModelStep(purpose="answer", answer=ending.answer))]
    else:
        ending = state.outcomes[-1]
        if ending.status == "done" and state.turn.form is None and (cut := cut_texts(view.calls)):
            run = deps.run(view.whole_task())
            ending = with_unread_noted(ending, cut, run)
            moves = [run.model.record(ModelStep(purpose="coverage", answer=ending.stop_reason))]
    if state.turn.form is not None:
        run = deps.run(TurnView(state.model_copy(update={"moves": state.moves + moves})).whole_task())
        ending = shaped(ending, state.turn.form, run)
        if run.model.client.usage.model_calls:
            moves.append(run.model.record(ModelStep(purpose="typed answer", answer=to_json(ending.output))))
    ending = with_assumptions(ending, view.calls)
    ending = with_account(ending, view.calls, deps.tools_for(state.turn).values(), language)
    hang_up(state.turn.id)
    if ending.status == "partial":
        parts = [ending.answer, prompts.PARTIAL(language, why=prompts.STOP_REASONS[ending.stop_reason](language))]
        if (missing := _missing(view.plan)) and len(view.plan) > 1:
            parts.insert(1, prompts.MISSING(language, steps="\n".join(f"- {step.task}" for step in missing)))
        ending = ending.model_copy(update={"answer": "\n\n".join(parts)})
    return {"endings": [ending.stored()], "moves": [move.stored() for move in moves]}


def _assembled(view: TurnView) -> Outcome:
    text, sources = assemble(view)
    why = (view.spent or "step_failed") if _missing(view.plan) else "answered" if sources else "nothing_found"
    status = "done" if why == "answered" else "partial"
    return Outcome(turn=view.state.turn.n, status=status, stop_reason=why, answer=text, sources=sources)


def _written(view: TurnView, run: Run) -> Outcome:
    turn, language, steps = view.state.turn, run.language, list(view.plan.values())
    missing = _missing(view.plan)
    why = (view.spent or "step_failed") if missing else "answered"
    if len(steps) == 1 and steps[0].task == turn.task and steps[0].result:
        text = steps[0].result
    else:
        # A step that ran out of budget may still have found something. One that found nothing could only guess.
        found = [finding(step) for step in steps if step.result and step.failure != "nothing_found"]
        notes = [
            *(found if view.spent else _condensed(found, run)),
            *(prompts.STEP_MISSING(language, task=step.task[:200]) for step in missing),
        ]
        written = write(run, prompts.REPORT, notes, is_last=bool(view.spent))
        text = written.text or (
            prompts.FOUND(language, findings="\n".join(found)) if found else prompts.NOT_FOUND(language)
        )
        if why == "answered" and (written.cut or not written.text):
            why = "max_reply_tokens" if written.text else "stuck"
        if written.text:
            text = recheck(text, view.numbering, view.calls, turn.task)
    text, sources = cite(text, view.numbering, view.calls, run.brief, run.settings, steps)
    status = "done" if why == "answered" else "partial"
    return Outcome(turn=turn.n, status=status, stop_reason=why, answer=text, sources=sources)


def _condensed(findings: list[str], run: Run) -> list[str]:
    """Findings that outgrow the window are merged in batches first, so that the model reads each of them whole."""
    builder = run.model.builder
    room = builder.room_for_findings(prompts.REPORT(run.language, task=builder.wanted, findings=""))
    for _ in range(_CONDENSINGS):
        costs = [builder.estimator.count(text) + 2 for text in findings]
        if sum(costs) <= room or len(findings) == 1:
            break
        groups = [findings[batch] for batch in batches(costs, room)]
        share = room // len(groups)
        findings = [write(run, prompts.CONDENSE, batch).text or builder.share(batch, share) for batch in groups]
    return findings


def _missing(plan: Mapping[str, Step]) -> list[Step]:
    """The steps that were neither done nor made good by their replacements."""

    def is_settled(step: Step) -> bool:
        replacements = [plan[name] for name in step.replaced_by or ()]
        return step.status == "done" or (bool(replacements) and all(map(is_settled, replacements)))

    return [step for step in plan.values() if not is_settled(step)]
