"""Keep what earlier turns' calls gave, ids included."""

from planact.loop.hooks import Run, Technique
from planact.models.prompt.modes import written
from planact.state import Blackboard, Turn

_KEPT_CALLS = 6
_KEPT_TOKENS = 200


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
