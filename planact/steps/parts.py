"""Parts: a note that needs a sum is made in turn. Each fact is read, code works out the sum, and then it is written."""

import re
from collections.abc import Sequence
from contextlib import suppress
from decimal import ROUND_HALF_UP, Decimal, InvalidOperation
from typing import NamedTuple

from planact import prompts
from planact.errors import ToolError
from planact.loop.hooks import Run
from planact.models.form import fields, or_null, text
from planact.state import Call, CallRecord, ModelStep
from planact.steps import reading
from planact.steps.asking import ask, instructions, message, steps_taken, today
from planact.steps.editions import day_of
from planact.steps.expressions import EXPRESSION, evaluate
from planact.steps.found import Passage, searches, shown, sought_by, sources_of
from planact.steps.grounds import Grounds, invented
from planact.steps.orient import searching
from planact.steps.sifting import sifted
from planact.text.evidence import Evidence
from planact.text.figures import figures

_MOST_OTHERS = 3
_BLANK = "____"
_DECIMAL_MARK = re.compile(r"\d([.,])\d\d(?![.,]?\d)")
_DONE = prompts.Text("Found and worked out:\n{parts}", "已查到和算出：\n{parts}")


class _Part(NamedTuple):
    question: str
    answer: str = ""
    """Empty if the part could not be done."""
    grounds: str = ""

    def __str__(self) -> str:
        return f"{self.question} {self.answer or _BLANK}"


def split(run: Run) -> ModelStep:
    """It searches for each fact. Its thought has the note's language, the question on prices, and the sum."""
    question = text(150) | {"minLength": 1}
    needed = or_null(question) if figures(message(run)) else question
    others = {"type": "array", "items": question, "maxItems": _MOST_OTHERS}
    # Unless it first names the language, the model takes that of the example that is most like the message.
    schema = fields(language=text(20), quantities=needed, prices=needed, others=others, work_out=question)
    reply = ask(run, __file__, [message(run)], schema, "split")
    questions = dict.fromkeys(filter(None, [reply["quantities"], reply["prices"], *reply["others"]]))
    lines = [f"Write in {reply['language']}.", reply["prices"] or "", reply["work_out"]]
    thought = "\n".join(" ".join(line.split()) for line in lines)
    return searching(run, "write", *questions).model_copy(update={"thought": thought})


def write_in_parts(run: Run, path: str, thought: str) -> ModelStep:
    """Without its sum, the note is not written. Any other missing fact leaves a blank, or it would be made up."""
    language, *prices, to_work_out = thought.split("\n")
    is_second_try = bool(steps_taken(run, "write")[1:])
    facts: list[_Part] = []
    for search in searches(run):
        facts.append(_fact(run, search, facts))
    if is_second_try:
        facts = [fact for fact in facts[:-1] if fact.question not in prices or _adds_figure(fact, facts)] + facts[-1:]
    total = _total(run, to_work_out, facts)
    if not (total.answer or is_second_try) and facts and facts[0].answer:
        return _search_for_prices(run, facts[0])
    account = _account(run, facts, total)
    if not total.answer:
        return ModelStep(answer=account, stop_reason="nothing_found")
    given = [instructions(run), "\n".join(map(str, (*facts, total))), f"{message(run)}\n{language}"]
    lines = {"type": "array", "items": text(300), "minItems": 1, "maxItems": 12}
    note = "\n".join(ask(run, __file__, given, fields(lines=lines), "note")["lines"])
    if Evidence(note).lacks(total.answer):
        note += f"\n{total}"
    known = "\n".join([*given, *(fact.grounds for fact in facts), str(today(run))])
    is_invented = Evidence(known).lacks(note) or Grounds(known, (), today(run)).lacks(total.grounds)
    is_doubtful = is_invented or _lacks_quantity(facts, total)
    why = "unverified" if is_doubtful else "" if all(fact.answer for fact in facts) else "step_failed"
    call = Call(name="write_file", args={"path": path, "content": f"{note}\n"})
    return ModelStep(calls=(call,), note=f"{note}\n\n{account}", then="report", stop_reason=why)


def _lacks_quantity(facts: Sequence[_Part], total: _Part) -> bool:
    """The first fact has figures, and the sum uses none of them."""
    stated = [each for fact in facts[:1] for each in figures(fact.grounds) if not each.is_date]
    return bool(stated) and not any(map(Evidence(total.grounds).holds, stated))


def _search_for_prices(run: Run, quantities: _Part) -> ModelStep:
    """The first question on prices was written before it was known what they are the prices of."""
    reply = ask(run, __file__, [f"Wanted: {quantities.grounds}"], fields(question=text(200)), "prices")
    return searching(run, "write", reply["question"] or quantities.grounds)


def _adds_figure(fact: _Part, facts: Sequence[_Part]) -> bool:
    return bool(Evidence(" ".join(each.grounds for each in facts if each is not fact)).lacks(fact.answer))


def _fact(run: Run, search: CallRecord, earlier: Sequence[_Part]) -> _Part:
    """A passage that is beside the point may keep the model from answering, so the best is then read by itself."""
    question = sought_by(search)
    best = sifted(run, question, [search]).passages
    part = _read(run, question, _in_order(run, best), earlier)
    return part if part.answer or not best[1:] else _read(run, question, shown(run, best[:1]), earlier)


def _read(run: Run, question: str, passages: str, earlier: Sequence[_Part]) -> _Part:
    """Which price is wanted may depend on what was ordered, so the earlier answers are shown."""
    if not passages:
        return _Part(question)
    asked = "\n".join([*(f"Known: {part.grounds}" for part in earlier if part.answer), f"Question: {question}"])
    forms = [fields(facts=text(450), **{name: text(300)}) for name in ("answer", "missing")]
    given = [instructions(run), f"Question: {question}", passages, asked]
    reply = ask(run, reading.__file__, given, {"anyOf": forms}, absent=["calculate"])
    # A model that does the sum too early has still named the figures for it.
    evidence = Evidence("\n".join(given))
    said = (
        each.partition(" = ")[0] if evidence.lacks(each) else each for each in (reply.get("answer", ""), reply["facts"])
    )
    stated = [each for each in said if each and not evidence.lacks(each)]
    return _Part(question, stated[0], stated[-1]) if "answer" in reply and stated else _Part(question)


def _in_order(run: Run, best: Sequence[Passage]) -> str:
    """A small model does not compare dates. Where the two best passages have them, it is told which is the later."""
    if len({day_of(source) for _, source in best[:2]} - {(0,)}) < 2:
        return shown(run, best)
    earlier, later = sorted((source for _, source in best[:2]), key=day_of)
    others = (source.quote for _, source in best[2:])
    return "\n\n".join([*others, f"Earlier:\n{earlier.quote}", f"Later, which may change that:\n{later.quote}"])


def _total(run: Run, question: str, facts: Sequence[_Part]) -> _Part:
    known = "\n".join(dict.fromkeys(each for fact in facts for each in (fact.grounds, fact.answer) if each))
    if facts and not known:
        return _Part(question)
    asked = [f"Today is {today(run)}.", message(run), f"Facts:\n{known}\nWork out: {question}"]
    schema = fields(expression={"type": "string", "pattern": EXPRESSION})
    expression = ask(run, __file__, asked, schema, "sum")["expression"]
    # A small figure may have been a word, but not if a fact is missing. A zero stands for a missing price.
    grounds = Grounds(f"{instructions(run)} {known} {message(run)}", (), today(run))
    lacking = grounds.lacks(expression)
    is_guessed = lacking and ("0" in lacking or not all(fact.answer for fact in facts))
    with suppress(ToolError):
        if not (is_guessed or invented(expression, run)):
            return _Part(question, _written_like(known, evaluate(expression, run)), expression)
    return _Part(question)


def _written_like(facts: str, result: str) -> str:
    """With cents and a decimal comma if the facts have them. A date stays as it is."""
    mark = _DECIMAL_MARK.search(facts)
    try:
        figure = f"{Decimal(result).quantize(Decimal('0.01'), ROUND_HALF_UP):f}"
    except InvalidOperation:
        return result
    return figure.replace(".", mark[1]) if mark else figure.removesuffix(".00")


def _account(run: Run, facts: Sequence[_Part], total: _Part) -> str:
    done = [f"- {fact} {sources_of(fact.answer, run)}".strip() for fact in facts if fact.answer]
    done += [f"- {total.question} {total.grounds} = {total.answer}"] * bool(total.answer)
    missing = [f"- {part.question}" for part in (*facts, total) if not part.answer]
    told = [_DONE(run.language, parts="\n".join(done))] * bool(done)
    return "\n\n".join(told + [prompts.MISSING(run.language, steps="\n".join(missing))] * bool(missing))
