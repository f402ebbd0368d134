"""One reading of the sifted passages: the model's reply in a form, and a second one in prose to hold against it."""

from functools import cached_property

from planact.loop.hooks import Run
from planact.models.form import fields, text
from planact.steps.asking import (
    MARKER,
    Reply,
    ask,
    from_files,
    instructions,
    is_for_change,
    question,
    steps_taken,
    today,
)
from planact.steps.found import all_found, latest_searches, shown, sought_by
from planact.steps.hop import name_found
from planact.steps.orient import is_on
from planact.steps.rows import lines_passed_over, rows_for, takes_from
from planact.steps.sifting import odds, sifted
from planact.steps.wants import DATE, DIFFERENCE, DIGITS, NAME, PRICE
from planact.text.evidence import Evidence
from planact.text.figures import figures

_OPENING_TOKENS = 80
_UNLIKELY_ODDS = -2.5
_PLAINLY = (
    "You answer an office worker's question from the office's files. Be brief. "
    "If the files do not give what is asked for, say so."
)


class Reading:
    def __init__(self, run: Run, kind: str) -> None:
        """`kind` is the kind of answer that is wanted."""
        self._run, self._kind, self._task, searches = run, kind, Evidence(run.brief.task), latest_searches(run)
        sought = sought_by(searches[0]) if searches else run.brief.task
        best, self.is_promising = sifted(run, sought, searches, least=1 + (kind == DIFFERENCE))
        rows = rows_for(" ".join(map(sought_by, searches)), best)
        self.whole_file = best[0][1].url if best and not rows else ""
        """Where the best passage is from, unless the question names a row of it."""
        self.files = [source.url for _, source in best]
        passages = f"{shown(run, best)}\n\n{rows}".strip() or "(no passages)"
        # Told the question first, the model knows what to look for as it reads.
        opening = f"Question: {run.model.builder.cut(sought, _OPENING_TOKENS)}"
        # The question for a change may have lost what tells one rate from another.
        case = f"Case: {run.model.builder.cut(run.brief.task, _OPENING_TOKENS)}\n{opening}"
        earlier, plain = from_files(run), case if is_for_change(run) else question(run)
        asked = earlier + plain
        self._passages = "\n\n".join(filter(None, [instructions(run), passages]))
        self._shown = f"{self._passages}\n\n{asked}"
        # An earlier reading is no evidence, since it may have made a figure up. What it was read from is.
        self._given = Evidence("\n\n".join([instructions(run), passages, earlier and all_found(run), plain]))
        self._best, self._opening, self._found, self._asked = best, opening, passages, asked

    @cached_property
    def reply(self) -> Reply:
        """Asked whom to ring at a firm, the model may take the line above. It is then shown only the firm's lines."""
        first, name = self._reply_to(self._found), name_found(self._run) * (self._kind in (NAME, DIGITS))
        if name and (lines := lines_passed_over(name, first.get("answer", ""), self._asked, self._best)):
            again = self._reply_to(lines)
            return again if takes_from(lines, again.get("answer", ""), self._asked) else first
        return first

    def _reply_to(self, passages: str) -> Reply:
        run = self._run
        absent = ["calculate"] * (is_for_change(run) or not is_on(run, "calculate"))
        outcomes = [name for name in ("answer", "calculate", "missing") if name not in absent]
        forms = [fields(facts=text(450), **{name: {"type": "string"}}) for name in outcomes]
        parts = [instructions(run), self._opening, passages, self._asked]
        return ask(run, __file__, parts, {"anyOf": forms}, absent=absent)

    @property
    def facts(self) -> str:
        return str(self.reply["facts"])

    @property
    def answer(self) -> str:
        return (self.reply["answer"].strip() or self.facts.strip()) if "answer" in self.reply else ""

    @cached_property
    def second(self) -> str:
        """With no form and no examples, the model makes other mistakes. Probabilities do not tell a wrong figure."""
        return self._run.model.draft(_PLAINLY, self._shown)

    def continued(self) -> str:
        """Its sum for a follow-up, if any, when the model is asked as in a chat. It then heeds what has changed."""
        run, before = self._run, self._run.brief.history[-1]
        earlier = (f"{self._passages}\n\nQuestion: {before.task}", MARKER.sub("", before.answer))
        said = " ".join(run.model.draft(_PLAINLY, run.brief.task, earlier).split())
        return said if self._given.lacks(said) else ""

    @property
    def is_repeat(self) -> bool:
        """A follow-up on a price has only the previous answer's figures."""
        history = self._run.brief.history
        if not (self._kind == PRICE and history and figures(self.answer)):
            return False
        return not Evidence(f"{history[-1].answer} {history[-1].task}").lacks(self.answer)

    @property
    def is_evasive(self) -> bool:
        """The answer is blank, has no figure where one is wanted, or only the previous answer's, or a made-up one."""
        run = self._run
        if "answer" in self.reply and not self.answer:
            return True
        if self._kind in (PRICE, DIGITS) and not figures(self.answer or self.facts):
            return True
        if self.is_repeat and not steps_taken(run, "read"):
            return True
        # The model may give today's date for the day that a rule sets.
        if is_for_change(run) and any(str(today(run)) in each.days for each in figures(self.answer)):
            return True
        # With a figure from the passages to work on, one that they lack may be a sum.
        has_terms = not is_for_change(run) and any(map(self._given.holds, figures(f"{self.facts} {question(run)}")))
        return bool(self._given.lacks(self.answer)) and not has_terms

    @property
    def is_beside_the_point(self) -> bool:
        """Where the files lack a price, the model gives that of something else. Its own facts then show it."""
        run = self._run
        if self._kind != PRICE or run.brief.history or not self._has_figure or self.is_sum:
            return False
        return odds(run, run.brief.task, "notes", self.facts) < _UNLIKELY_ODDS

    @property
    def is_sum(self) -> bool:
        """The model is apt to give the rates in place of the price, and the period in place of the day."""
        if "calculate" in self.reply or " = " in self.answer or self._given.lacks(self.answer):
            return True
        found = [each for each in figures(self.facts) if not (each.is_date or self._task.holds(each))]
        if self._kind == DATE:
            return bool(found) and any(each.days for each in figures(self._task.text))
        if self._kind == PRICE:
            is_partial = figures(self.answer)[1:] or Evidence(self.facts).lacks(self._task.text)
            if found[1:] and is_partial:
                return True
            return self._is_only_a_share or (self._has_figure and bool(self._given.lacks(self.second)))
        return self._kind == DIFFERENCE and bool(found[1:])

    @property
    def _is_only_a_share(self) -> bool:
        """A follow-up on a price has got a percentage, such as a discount."""
        stated, before = figures(self.answer), self._run.brief.history[-1:]
        return bool(stated and before and figures(before[0].answer)) and all(each.unit == "%" for each in stated)

    @property
    def is_disputed(self) -> bool:
        """The second reading lacks a figure of the answer."""
        if not (self._has_figure and self.second):
            return False
        # For a change, the figure is one to be copied. A reading that makes one up is no witness.
        if is_for_change(self._run) and self._given.lacks(self.second):
            return False
        return not {*self._task.lacks(self.answer)}.isdisjoint(Evidence(self.second).lacks(self.answer))

    @property
    def _has_figure(self) -> bool:
        return bool(self._task.lacks(self.answer))
