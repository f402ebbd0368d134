"""Each user's part of the store."""

from collections.abc import Iterable
from copy import copy
from typing import Any

from langgraph.store.base import BaseStore, Item, ListNamespacesOp, MatchCondition, Op, Result, SearchOp


class UserStore(BaseStore):
    """The part of the store that Aegra's API shows to this user, as if it were the whole."""

    def __init__(self, whole: BaseStore, user: str) -> None:
        self.whole, self.root = whole, ("users", user)

    def batch(self, ops: Iterable[Op]) -> list[Result]:
        return list(map(self._outward, self.whole.batch(list(map(self._inward, ops)))))

    async def abatch(self, ops: Iterable[Op]) -> list[Result]:
        return list(map(self._outward, await self.whole.abatch(list(map(self._inward, ops)))))

    def _inward(self, op: Op) -> Op:
        if isinstance(op, SearchOp):
            return op._replace(namespace_prefix=(*self.root, *op.namespace_prefix))
        if isinstance(op, ListNamespacesOp):
            conditions = [
                match._replace(path=(*self.root, *match.path)) if match.match_type == "prefix" else match
                for match in op.match_conditions or ()
            ]
            depth = op.max_depth and op.max_depth + len(self.root)
            return op._replace(match_conditions=(MatchCondition("prefix", self.root), *conditions), max_depth=depth)
        return op._replace(namespace=(*self.root, *op.namespace))

    def _outward(self, result: Any) -> Any:
        if isinstance(result, list):
            return list(map(self._outward, result))
        if isinstance(result, Item):
            result = copy(result)
            result.namespace = self._outward(result.namespace)
        return result[len(self.root) :] if isinstance(result, tuple) else result
