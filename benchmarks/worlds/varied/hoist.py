"""A marina's lift diary. Model-written."""

_LIFTS = {
    number: {"boat": boat, "type": kind, "day": day, "tonnes": tonnes, "status": "pencilled"}
    for number, boat, kind, day, tonnes in [
        (311, "Kittiwake", "sloop", "Monday", 6),
        (314, "Second Wind", "catamaran", "Monday", 9),
        (318, "Morwenna", "ketch", "Tuesday", 14),
        (322, "Puffin", "motor launch", "Tuesday", 3),
        (325, "Halcyon", "sloop", "Tuesday", 7),
        (329, "Grey Goose", "trawler", "Thursday", 17),
        (333, "Tamarisk", "cutter", "Thursday", 8),
    ]
}


def diary(day: str = ""):
    """This week's lifts. Give a weekday for that day only."""
    found = [{"lift": key, **lift} for key, lift in _LIFTS.items() if day.lower() in lift["day"].lower()]
    return found or f"No lifts on {day}."


def wind(day: str):
    forces = {"monday": 3, "tuesday": 4, "wednesday": 5, "thursday": 7, "friday": 6}
    if day.lower() not in forces:
        return "Error: give a day from Monday to Friday."
    return f"{day.title()}: south-westerly, force {forces[day.lower()]}."


def firm_up(lift: int):
    """Pencilled -> confirmed."""
    return _mark(lift, "confirmed")


def scratch(lift: int):
    """Call off a lift."""
    return _mark(lift, "called off")


def _mark(lift, status):
    if lift not in _LIFTS:
        raise ValueError(f"no lift {lift}")
    _LIFTS[lift]["status"] = status
    return f"Lift {lift} ({_LIFTS[lift]['boat']}) {status}."
