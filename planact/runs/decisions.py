"""Deciding the calls that wait for approval."""

from collections.abc import Mapping
from typing import Any

from planact.errors import PlanactError
from planact.runs.snapshot import Snapshot
from planact.settings import Consent

Approve = bool | Mapping[str, bool] | None


def decide(snapshot: Snapshot, approve: Approve, policy: Consent) -> dict[str, Any]:
    """Each decision goes to its own interrupt, with the preview that it was given for.

    Without `approve`, the policy decides what it can.
    """
    pending = {call.id: call for call in snapshot.pending}
    if approve is None:
        standing = {"ask": (), "deny": pending, "allow": pending.keys() - snapshot.insisting}[policy]
        approve = dict.fromkeys(standing, policy == "allow")
    chosen = approve if isinstance(approve, Mapping) else dict.fromkeys(pending, approve)
    if not all(isinstance(decision, bool) for decision in chosen.values()):
        raise PlanactError("`approve` takes True, False, or a dict of those by the id of a pending call.")
    if unknown := chosen.keys() - pending.keys():
        raise PlanactError(f"No pending call has the id {min(unknown)}. Pending: {', '.join(pending) or 'none'}.")
    return {id_: {"approve": decision, "preview": pending[id_].preview} for id_, decision in chosen.items()}
