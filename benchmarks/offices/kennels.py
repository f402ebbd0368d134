"""Boarding kennels, in English: numeric ids, linked records and short docstrings.

Model-written. The people and firms are made up.
"""

from datetime import date
from typing import Literal

OWNERS = {31: "Helen Garside", 32: "Raj Malhotra", 33: "Colin Whitby", 34: "Bev Oduya", 35: "Fiona Strachan"}
DOGS = [
    (204, "Bella", "labrador", 31, "2026-11-02"),
    (207, "Moss", "border collie", 31, "2026-09-14"),
    (211, "Bella", "cockapoo", 32, "2027-01-20"),
    (215, "Tank", "bulldog", 33, "2026-06-30"),
    (218, "Pickle", "dachshund", 34, "2026-12-05"),
    (222, "Juno", "lurcher", 35, "2027-03-11"),
    (226, "Haggis", "westie", 35, "2026-10-08"),
]
STAYS = [
    (8790, 218, "2026-05-02", "2026-05-06", "A1", 24.0, "gone_home"),
    (8801, 204, "2026-07-03", "2026-07-10", "B1", 29.0, "staying"),
    (8802, 207, "2026-07-03", "2026-07-10", "B2", 29.0, "staying"),
    (8805, 218, "2026-07-04", "2026-07-09", "A1", 24.0, "staying"),
    (8809, 211, "2026-07-07", "2026-07-13", "A2", 26.5, "booked"),
    (8812, 215, "2026-07-18", "2026-07-25", "B3", 29.0, "booked"),
    (8816, 222, "2026-08-01", "2026-08-12", "B1", 31.5, "booked"),
    (8817, 226, "2026-08-01", "2026-08-12", "A3", 24.0, "booked"),
    (8823, 222, "2026-10-23", "2026-10-27", "B2", 29.0, "booked"),
    (8826, 204, "2026-12-22", "2026-12-28", "B1", 35.0, "booked"),
]
CHANGING = ["set_stay_status", "change_departure", "book_stay", "add_extra", "take_payment"]


def build(folder):
    def task(text, *changes, **rest):
        today = "Today is Tuesday 7 July 2026."
        return {"kind": "act", "say": [text], "changes": list(changes), "instructions": today, **rest}

    return [
        task("mr malhotra just dropped bella off, check her in pls", ["set_stay_status", 8809, "staying"]),
        task(
            "Fiona Strachan's august holiday is off, cancel both dogs. she still wants october",
            ["set_stay_status", 8816, "cancelled"],
            ["set_stay_status", 8817, "cancelled"],
        ),
        task(
            "can u book Pickle in, arriving 11 sept going home 14 sept", ["book_stay", 218, "2026-09-11", "2026-09-14"]
        ),
        task(
            "Bev rang from the airport, flights a mess. Pickle's with us 3 more nights than planned",
            ["change_departure", 8805, "2026-07-12"],
        ),
        task(
            "if Tanks jabs run out before he comes in then cancel his stay, if not put a bath on it",
            ["set_stay_status", 8812, "cancelled"],
        ),
        task("what do Juno's nights in august come to, in pounds?", answer=346.5),
        task("nail clip for Biscuit, Helen Garside's spaniel, stick it on his stay"),
        task(
            "Raj has paid half the boarding for his dogs july stay by card, log it",
            ["take_payment", 8809, 79.5, "card"],
        ),
    ]


def system():
    """The kennels' functions, and the list in which they record their changes."""
    dogs = {
        row[0]: dict(zip(["dog_id", "name", "breed", "owner_id", "vaccinated_until"], row, strict=True)) for row in DOGS
    }
    fields = ["stay_id", "dog_id", "arrives", "departs", "pen", "nightly_rate", "status"]
    stays = {row[0]: dict(zip(fields, row, strict=True), extras=(), paid=0.0) for row in STAYS}
    changes = []

    def get(table, key):
        if not str(key).isdigit() or int(key) not in table:
            raise LookupError(f"no record with id {key}")
        return table[int(key)]

    def check(value, *choices):
        if value not in choices:
            raise ValueError(f"expected {' / '.join(choices)}")

    def nights(arrives, departs):
        first, last = date.fromisoformat(arrives), date.fromisoformat(departs)
        if last <= first:
            raise ValueError("departure must be after arrival")
        return first.isoformat(), last.isoformat()

    def find_owner(name: str) -> list[dict]:
        """Customers by first name, surname or both."""
        return [{"owner_id": key, "name": full} for key, full in OWNERS.items() if name.lower() in full.lower()]

    def find_dogs(name: str = "", owner_id: int | None = None) -> list[dict]:
        """Dogs on our books, by the dog's name and/or its owner."""
        if owner_id:
            get(OWNERS, owner_id)
        named = [dict(dog) for dog in dogs.values() if (name or "").lower() in dog["name"].lower()]
        return [dog for dog in named if not owner_id or dog["owner_id"] == int(owner_id)]

    def stays_for_dog(dog_id: int) -> list[dict]:
        """Past, current and future stays of one dog."""
        return [dict(stay) for stay in stays.values() if stay["dog_id"] == get(dogs, dog_id)["dog_id"]]

    def whiteboard() -> list[str]:
        """Who is in right now."""
        here = [stay for stay in stays.values() if stay["status"] == "staying"]
        return [f"pen {stay['pen']}: {dogs[stay['dog_id']]['name']} (stay {stay['stay_id']})" for stay in here]

    def set_stay_status(stay_id: int, status: Literal["booked", "staying", "gone_home", "cancelled"]) -> dict:
        """Check in (staying), check out (gone_home) or cancel."""
        stay = get(stays, stay_id)
        check(status, "booked", "staying", "gone_home", "cancelled")
        stay["status"] = status
        changes.append(["set_stay_status", stay["stay_id"], status])
        return dict(stay)

    def change_departure(stay_id: int, departs: str) -> dict:
        """New going-home date, YYYY-MM-DD."""
        stay = get(stays, stay_id)
        stay["departs"] = nights(stay["arrives"], departs)[1]
        changes.append(["change_departure", stay["stay_id"], stay["departs"]])
        return dict(stay)

    def book_stay(dog_id: int, arrives: str, departs: str) -> dict:
        """Dates as YYYY-MM-DD. The pen is given out later."""
        row = [get(dogs, dog_id)["dog_id"], *nights(arrives, departs)]
        key = max(stays) + 1
        stays[key] = dict(zip(fields, [key, *row, None, 24.0, "booked"], strict=True), extras=(), paid=0.0)
        changes.append(["book_stay", *row])
        return dict(stays[key])

    def add_extra(stay_id: int, extra: Literal["bath", "nail_clip", "long_walk"]) -> str:
        stay = get(stays, stay_id)
        check(extra, "bath", "nail_clip", "long_walk")
        stay["extras"] += (extra,)
        changes.append(["add_extra", stay["stay_id"], extra])
        return "added"

    def take_payment(stay_id: int, pounds: float, method: Literal["cash", "card", "transfer"]) -> str:
        """Record money received against a stay."""
        stay, pounds = get(stays, stay_id), round(float(pounds), 2)
        check(method, "cash", "card", "transfer")
        stay["paid"] += pounds
        changes.append(["take_payment", stay["stay_id"], pounds, method])
        return f"paid so far: {stay['paid']:.2f}"

    lookups = [find_owner, find_dogs, stays_for_dog, whiteboard]
    return [*lookups, set_stay_status, change_departure, book_stay, add_extra, take_payment], changes
