"""Read: passages and a question give an answer with its source, or what is still missing."""

from planact import prompts
from planact.loop.hooks import Run
from planact.state import ModelStep
from planact.steps.asking import MARKER, is_for_change, named_by_hop, standing_alone, steps_taken, weak_ground
from planact.steps.export import is_export
from planact.steps.found import sources_of
from planact.steps.orient import is_on, searching
from planact.steps.reading import Reading
from planact.steps.wants import PRICE, TOTAL, Wanted, has_table, is_for_tables, is_long_table, wanted
from planact.text.evidence import Evidence
from planact.text.figures import figures

_MOST_READINGS = 2
_NOT_FOUND = prompts.Text("This could not be found in your files: {what}", "无法确定，文件里没有找到：{what}")
_SECOND = prompts.Text("A second reading gave: {answer}", "再读一遍的结果是：{answer}")
_NEAREST = prompts.Text("The nearest that they say: {facts}", "最接近的内容：{facts}")


def read(run: Run) -> ModelStep:
    if is_export(run):
        return ModelStep(then="query")
    for_change = is_for_change(run)
    asked = Wanted() if for_change else wanted(run)
    if not (steps_taken(run, "read") or for_change) and is_for_tables(run, asked):
        return ModelStep(then="query")
    # A total that no table gives is a price, as for 14 weeks of something.
    reading = Reading(run, PRICE if asked.kind == TOTAL else asked.kind)
    if not for_change and asked.kind != PRICE and is_long_table(run, reading.whole_file):
        return ModelStep(then="query")
    sources = sources_of(f"{reading.facts} {reading.answer}", run)
    step = ModelStep(thought=reading.facts, note=f"{reading.facts} {sources}".strip())
    if reading.is_repeat and is_on(run, "calculate") and (working := reading.continued()):
        return ModelStep(note=f"{working} {sources}".strip(), then="calculate")
    if "missing" in reading.reply or reading.is_evasive or reading.is_beside_the_point:
        return _look_further(run, asked, step, reading.reply.get("missing", ""))
    # A figure that is to be stored must come from a passage that seemed to have it.
    is_doubtful = reading.is_disputed or reading.is_repeat or (for_change and not reading.is_promising)
    if for_change and not is_doubtful:
        # The figure may stand in the answer alone.
        note = f"{reading.answer} {sources}" if Evidence(reading.facts).lacks(reading.answer) else step.note
        # Of several figures, such as the prices of two years, the model would take the first.
        if note == step.note and figures(reading.answer) and Evidence(reading.answer).lacks(reading.facts):
            note = f"{reading.answer} ({reading.facts}) {sources}"
        return step.model_copy(update={"then": "select", "note": note.strip()})
    if not for_change and reading.is_sum:
        # After a failed query, it may be a sum over the few rows or bills that the search happened to find.
        if weak_ground(run) and (has_table(run, reading.files) or len(MARKER.findall(sources)) != 1):
            return _not_found(run, run.brief.task)
        if is_on(run, "calculate"):
            working = reading.answer.rpartition(" = ")[0]
            return ModelStep(thought=reading.second, note=f"{step.note} {working}".strip(), then="calculate")
    markers = MARKER.findall("".join([sources, *(move.note for move in named_by_hop(run))]))
    answer = f"{reading.answer} {''.join(dict.fromkeys(markers))}".strip()
    if reading.is_disputed:
        answer += f"\n\n{_SECOND(run.language, answer=MARKER.sub('', reading.second).strip())}"
    why = "unverified" if is_doubtful else weak_ground(run)
    return step.model_copy(update={"answer": answer, "stop_reason": why})


def _look_further(run: Run, asked: Wanted, step: ModelStep, missing: str) -> ModelStep:
    if sum(bool(move.thought or move.calls) for move in steps_taken(run, "read")) + 1 < _MOST_READINGS:
        # The name that a hop gave may have been the wrong one.
        queries = dict.fromkeys([missing or standing_alone(run), *[run.brief.task] * bool(named_by_hop(run))])
        return searching(run, "read", *queries).model_copy(update={"thought": step.thought, "note": step.note})
    if not is_for_change(run) and is_for_tables(run, asked, is_last_resort=True):
        return ModelStep(thought=step.thought, then="query")
    # An answer with no figure may be "it is free", so the user is to see it.
    nearest = f"\n{_NEAREST(run.language, facts=step.note)}" * bool(not missing and MARKER.search(step.note))
    return _not_found(run, (missing or run.brief.task) + nearest)


def _not_found(run: Run, what: str) -> ModelStep:
    return ModelStep(answer=_NOT_FOUND(run.language, what=what), stop_reason="nothing_found")
