"""The ticket system of the built-in suite's repair firm."""

from planact.tools.adapt import tool

_STAFF = {"T-9": "Dara Whitlock", "T-4": "Elin Marsh"}
_TICKETS = {
    7990: {"client": "City Museum", "subject": "Lift 2 light out", "state": "closed"},
    8054: {"client": "City Museum", "subject": "Lift 1 door sticks", "state": "open"},
    8311: {"client": "City Museum", "subject": "Lift 4 alarm test", "state": "open"},
    8102: {"client": "Alder School", "subject": "Filter change", "state": "open"},
    8127: {"client": "Alder School", "subject": "Gym fan rattles", "state": "open"},
}


@tool(changes=False)
def search_tickets(client: str) -> list[dict[str, object]]:
    """List a client's tickets."""
    return [{"number": n, **ticket} for n, ticket in _TICKETS.items() if client.lower() in ticket["client"].lower()]


@tool(changes=False)
def find_technician(name: str) -> list[dict[str, str]]:
    """Find technicians by name."""
    return [{"technician_id": key, "name": full} for key, full in _STAFF.items() if name.lower() in full.lower()]


def assign_ticket(number: int, technician_id: str) -> str:
    """Assign a ticket to a technician."""
    if technician_id not in _STAFF:
        raise ValueError(f"There is no technician {technician_id}.")
    _ticket(number)["technician_id"] = technician_id
    return "Assigned."


def close_ticket(number: int) -> str:
    """Close a ticket."""
    _ticket(number)["state"] = "closed"
    return "Closed."


def _ticket(number: int) -> dict[str, str]:
    if number not in _TICKETS:
        raise ValueError(f"There is no ticket {number}.")
    return _TICKETS[number]
