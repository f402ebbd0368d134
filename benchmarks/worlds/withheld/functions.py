"""A small cinema group's diary of private hires. Model-written."""

PROJECTIONISTS = {"P-27": "Lorcan Devaney", "P-62": "Mei Ostrowski"}
HIRES = {
    3506: {"cinema": "Tivoli", "event": "Film society evening", "state": "finished"},
    3588: {"cinema": "Tivoli", "event": "Company awards night", "state": "upcoming"},
    3741: {"cinema": "Tivoli", "event": "Student showcase", "state": "upcoming"},
    3619: {"cinema": "Gaumont", "event": "Charity gala", "state": "upcoming"},
    3652: {"cinema": "Gaumont", "event": "Party for Freya, turning seven", "state": "upcoming"},
    3597: {"cinema": "Bijou", "event": "Book club outing", "state": "upcoming"},
    3674: {"cinema": "Bijou", "event": "Wedding anniversary", "state": "upcoming"},
    3720: {"cinema": "Bijou", "event": "Cast and crew preview", "state": "upcoming"},
}


def _hire(number: int) -> dict:
    if number not in HIRES:
        raise ValueError(f"There is no hire {number}.")
    return HIRES[number]


def list_hires(cinema: str) -> list[dict]:
    """List a cinema's private hires."""
    wanted = cinema.lower().removeprefix("the ").removesuffix(" cinema")
    return [{"number": n, **hire} for n, hire in HIRES.items() if wanted in hire["cinema"].lower()]


def find_projectionist(name: str) -> list[dict]:
    """Find projectionists by name."""
    return [
        {"projectionist_id": key, "name": full} for key, full in PROJECTIONISTS.items() if name.lower() in full.lower()
    ]


def assign_projectionist(number: int, projectionist_id: str) -> str:
    """Put a projectionist on a hire."""
    if projectionist_id not in PROJECTIONISTS:
        raise ValueError(f"There is no projectionist {projectionist_id}.")
    _hire(number)["projectionist_id"] = projectionist_id
    return "Assigned."


def cancel_hire(number: int) -> str:
    """Cancel a hire."""
    _hire(number)["state"] = "cancelled"
    return "Cancelled."
