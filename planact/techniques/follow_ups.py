"""Keep what earlier turns' calls gave, ids included, and search for what "it" refers to."""

from planact.loop.hooks import Run, Technique
from planact.loop.trajectory import HOP
from planact.models.prompt.modes import written
from planact.state import OPENING, Blackboard, Exchange, ModelStep, Turn
from planact.text.terms import terms
from planact.text.wording import asks_which, names_in, refers_back

_KEPT_CALLS = 6
_KEPT_TOKENS = 200
_QUERY_CHARACTERS = 300
_MOST_NAMES = 2


class FollowUps(Technique):
    presets = ("tiny", "small")
    order = 40

    def begin(self, run: Run, turn: Turn, state: Blackboard) -> Turn:
        """Passages are left to the search, which finds them again with their sources."""
        kept = [
            record
            for record in state.calls
            if record.fate == "ran" and record.observation.outcome == "ok" and not record.observation.searched
        ]
        earlier = (
            run.model.builder.cut(
                " ".join([f"{written(call)}:", *(source.quote for source in result.sources), result.text]).strip(),
                _KEPT_TOKENS,
            )
            for call, result in ((record.call, record.observation) for record in kept[-_KEPT_CALLS:])
        )
        return turn.model_copy(update={"earlier": tuple(earlier)})

    def next_step(self, run: Run) -> ModelStep | None:
        """A task that refers back, or finds nothing alone, is searched for with those before it."""
        brief, search, steps = run.brief, run.tool("search"), run.trajectory.steps
        if not (search and brief.history and (_found_nothing_alone(run) if steps else refers_back(brief.task))):
            return None
        named = _named_last(brief.history[-1])
        tasks = [*named, brief.task]
        # That name stands for a question that had none of its own.
        for exchange in [] if named and not names_in(brief.history[-1].task) else reversed(brief.history[-2:]):
            tasks.insert(0, exchange.task)
            if not refers_back(exchange.task):
                break
        return ModelStep(purpose=HOP if steps else OPENING, calls=(search.call(" ".join(tasks)[-_QUERY_CHARACTERS:]),))


def _found_nothing_alone(run: Run) -> bool:
    first, *rest = run.trajectory.steps
    if rest or not first.move.is_opening or refers_back(run.brief.task) or names_in(run.brief.task):
        return False
    return first.records[0].observation.outcome == "empty"


def _named_last(exchange: Exchange) -> list[str]:
    """After "Which one…?", "it" is the one that the answer named."""
    names = dict.fromkeys(name for name in names_in(f"is {exchange.answer}") if terms(name))
    return [f"It is {', '.join(names)}."] if asks_which(exchange.task) and 0 < len(names) <= _MOST_NAMES else []
