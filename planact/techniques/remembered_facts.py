"""Show the remembered facts that bear on the task. A small model does not think of calling `recall`."""

from langgraph.runtime import get_runtime

from planact.loop.hooks import Run, Technique
from planact.memory import Memory
from planact.state import Blackboard, Turn


class RememberedFacts(Technique):
    presets = ("tiny", "small")

    def begin(self, run: Run, turn: Turn, state: Blackboard) -> Turn:
        store, can_recall = get_runtime().store, "recall" in turn.tools and "recall" not in turn.own_tools
        if not (store and (can_recall or run.settings.offer_facts)):
            return turn
        return turn.model_copy(update={"facts": tuple(fact.text for fact in Memory(store).search(turn.task))})
