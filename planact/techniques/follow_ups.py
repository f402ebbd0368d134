"""Keep what earlier turns' calls gave, ids included, and search for what "it" refers to."""

from planact.loop.hooks import Run, Technique
from planact.models.prompt.modes import written
from planact.state import OPENING, Blackboard, ModelStep, Turn
from planact.text.wording import names_in

_KEPT_CALLS = 6
_KEPT_TOKENS = 200
_QUERY_CHARACTERS = 300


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
        """A task that names no subject of its own is searched for with those before it, back to one that does."""
        brief, search = run.brief, run.tool("search")
        if not (search and brief.history) or run.trajectory.steps or names_in(brief.task):
            return None
        tasks = [brief.task]
        for exchange in reversed(brief.history[-2:]):
            tasks.insert(0, exchange.task)
            if names_in(exchange.task):
                break
        return ModelStep(purpose=OPENING, calls=(search.call(" ".join(tasks)[-_QUERY_CHARACTERS:]),))
