"""A music school's loans and supplies. Model-written."""

_LOANS = [
    {"loan_id": 502, "pupil": "Ben Kerr", "instrument": "cello", "status": "overdue"},
    {"loan_id": 506, "pupil": "Cara Joshi", "instrument": "recorder", "status": "running"},
    {"loan_id": 509, "pupil": "Cara Joshi", "instrument": "flute", "status": "overdue"},
    {"loan_id": 514, "pupil": "Amy Hart", "instrument": "violin", "status": "running"},
    {"loan_id": 517, "pupil": "Eli Lowe", "instrument": "oboe", "status": "overdue"},
    {"loan_id": 521, "pupil": "Amy Hart", "instrument": "viola", "status": "running"},
]
_SUPPLIES = [
    {"item_code": "S-31", "name": "cello string", "quantity": 14, "price": 21.0},
    {"item_code": "S-35", "name": "violin string", "quantity": 40, "price": 7.5},
    {"item_code": "R-02", "name": "rosin cake", "quantity": 9, "price": 8.5},
]


def _need(records: list[dict], field: str, value: object) -> None:
    if all(record[field] != value for record in records):
        raise ValueError(f"No record has the {field} {value}.")


def list_loans(pupil: str = "") -> list[dict]:
    """List the instruments on loan, to one pupil or to everyone."""
    return [loan for loan in _LOANS if pupil.lower() in loan["pupil"].lower()]


def find_supplies(name: str) -> list[dict]:
    """Find supplies by name."""
    return [item for item in _SUPPLIES if name.lower() in item["name"]]


def set_stock(item_code: str, quantity: int) -> str:
    """Set how many of an item are in stock."""
    _need(_SUPPLIES, "item_code", item_code)
    return f"The stock is now {quantity}."


def renew_loan(loan_id: int, days: int) -> str:
    """Extend a loan."""
    _need(_LOANS, "loan_id", loan_id)
    return "Renewed."


def end_loan(loan_id: int) -> str:
    """Record that an instrument was returned."""
    _need(_LOANS, "loan_id", loan_id)
    return "Returned."


def send_reminder(loan_id: int) -> str:
    """Remind a pupil to return an instrument."""
    _need(_LOANS, "loan_id", loan_id)
    return "Sent."
