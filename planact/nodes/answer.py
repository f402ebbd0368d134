"""Closing a turn, with the loop's answer or with one written from all of a plan's steps."""

from collections.abc import Mapping

from langchain_core.messages import AIMessage

from planact import prompts
from planact.kit import Kit
from planact.language import language_of
from planact.models.boundary import Boundary
from planact.models.modes import to_json
from planact.nodes.board import Board, finding
from planact.nodes.citing import cite
from planact.nodes.report import reporter
from planact.nodes.shaping import shaped
from planact.nodes.writing import write, write_at_last
from planact.state import Blackboard, Move, Outcome, Step, Update
from planact.tools.mcp.pool import hang_up

_CONDENSINGS = 3


def answer(state: Blackboard, kit: Kit) -> Update:
    board, language = Board(state), language_of(state.turn.task)
    moves: list[Move] = []
    if board.plan:
        model = kit.boundary(board.whole_task(), reporter())
        ending = _report(board, model, kit)
        moves = [model.move(purpose="answer", answer=ending.answer)]
    else:
        ending = state.outcomes[-1]
    if state.turn.form is not None:
        model = kit.boundary(Board(state.model_copy(update={"moves": state.moves + moves})).whole_task(), reporter())
        ending = shaped(ending, state.turn.form, model)
        if model.line.meter.model_calls:
            moves.append(model.move(purpose="typed answer", answer=to_json(ending.output)))
    hang_up(state.turn.id)
    if ending.status == "partial":
        parts = [ending.answer, prompts.PARTIAL(language, why=prompts.STOP_REASONS[ending.stop_reason](language))]
        if (missing := _missing(board.plan)) and len(board.plan) > 1:
            parts.insert(1, prompts.MISSING(language, steps="\n".join(f"- {step.task}" for step in missing)))
        ending = ending.model_copy(update={"answer": "\n\n".join(parts)})
    return {
        "messages": [AIMessage(ending.answer)],
        "endings": [ending.stored()],
        "moves": [move.stored() for move in moves],
    }


def _report(board: Board, model: Boundary, kit: Kit) -> Outcome:
    turn, language, steps = board.state.turn, model.language, list(board.plan.values())
    missing = _missing(board.plan)
    why = (board.spent or "step_failed") if missing else "answered"
    if len(steps) == 1 and steps[0].task == turn.task and steps[0].result:
        text = steps[0].result
    else:
        # A step that ran out of budget may still have found something. One that found nothing could only guess.
        found = [finding(step) for step in steps if step.result and step.failure != "nothing_found"]
        notes = [
            *(found if board.spent else _condensed(found, model)),
            *(prompts.STEP_MISSING(language, task=step.task[:200]) for step in missing),
        ]
        written = (write_at_last if board.spent else write)(model, prompts.REPORT, notes)
        text = written.text or (
            prompts.FOUND(language, findings="\n".join(found)) if found else prompts.NOT_FOUND(language)
        )
        if why == "answered" and (written.cut or not written.text):
            why = "max_reply_tokens" if written.text else "stuck"
    text, sources = cite(text, board.numbering, board.calls, model.brief, kit.settings, steps)
    status = "done" if why == "answered" else "partial"
    return Outcome(turn=turn.n, status=status, stop_reason=why, answer=text, sources=sources)


def _condensed(findings: list[str], model: Boundary) -> list[str]:
    """Findings that outgrow the window are merged in batches first, so that the model reads each of them whole."""
    window = model.window()
    room = window.room_for_findings(prompts.REPORT(model.language, task=window.wanted, findings=""))
    for _ in range(_CONDENSINGS):
        costs = [window.ruler.count(text) + 2 for text in findings]
        if sum(costs) <= room or len(findings) == 1:
            break
        batches: list[list[str]] = []
        free = 0
        for text, cost in zip(findings, costs, strict=True):
            if not batches or cost > free:
                batches.append([])
                free = room
            batches[-1].append(text)
            free -= cost
        share = room // len(batches)
        findings = [write(model, prompts.CONDENSE, batch).text or window.share(batch, share) for batch in batches]
    return findings


def _missing(plan: Mapping[str, Step]) -> list[Step]:
    """The steps that were neither done nor made good by their replacements."""

    def is_settled(step: Step) -> bool:
        stand_ins = [plan[name] for name in step.replaced_by or ()]
        return step.status == "done" or (bool(stand_ins) and all(map(is_settled, stand_ins)))

    return [step for step in plan.values() if not is_settled(step)]
