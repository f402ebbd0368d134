"""A commercial laundry's wash board. Model-written."""

_ACCOUNTS = {"AC408": "The Pellam Arms", "AC731": "Trattoria Vesco", "AC265": "Wrenfield House"}
_WASHERS = {"WX5": "Bertha", "WX2": "Goliath", "WX8": "Tiny"}
_LOADS = {
    ref: {"account": account, "contents": contents, "kg": kg, "stage": stage}
    for ref, account, contents, kg, stage in [
        ("L-3816", "AC408", "duvet covers", 46, "sorted"),
        ("L-3859", "AC408", "bath towels", 38, "sorted"),
        ("L-3902", "AC408", "pillowcases", 21, "finished"),
        ("L-3827", "AC731", "tablecloths", 29, "finished"),
        ("L-3874", "AC731", "chefs' jackets and aprons", 16, "sorted"),
        ("L-3931", "AC731", "napkins", 12, "sorted"),
        ("L-3793", "AC265", "sheets", 52, "finished"),
        ("L-3845", "AC265", "blankets", 34, "sorted"),
        ("L-3888", "AC265", "curtains", 27, "finished"),
        ("L-3920", "AC265", "flannels", 9, "sorted"),
    ]
}


def account_codes() -> dict[str, str]:
    """Give each customer's name and account code."""
    return {name: code for code, name in _ACCOUNTS.items()}


def loads_on_account(account_code: str) -> list[dict]:
    """Show the loads on an account. A load's stage is sorted, queued, finished or held."""
    if account_code not in _ACCOUNTS:
        raise ValueError(f"{account_code} is not an account code.")
    return [{"load_ref": ref, **load} for ref, load in _LOADS.items() if load["account"] == account_code]


def washers() -> list[dict]:
    """Show the washing machines, with their ids and nicknames."""
    return [{"washer_id": key, "nickname": nickname} for key, nickname in _WASHERS.items()]


def queue_load(load_ref: str, washer_id: str) -> dict:
    """Put a load in the queue for a washing machine."""
    if washer_id not in _WASHERS:
        raise ValueError(f"{washer_id} is not a washer id.")
    return _update(load_ref, stage="queued", washer_id=washer_id)


def hold_load(load_ref: str, note: str = "") -> dict:
    """Put a load on hold, so that nobody washes it or sends it out."""
    return _update(load_ref, stage="held", note=note)


def _update(load_ref, **fields):
    if load_ref not in _LOADS:
        raise ValueError(f"{load_ref} is not a load reference.")
    _LOADS[load_ref].update(fields)
    return {"load_ref": load_ref, **_LOADS[load_ref]}
