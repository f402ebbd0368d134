"""A marquee hire firm's booking diary. Model-written."""

_CUSTOMERS = {"CU-71": "Priya Nandakumar", "CU-38": "Eastwick Rowing Club", "CU-94": "Gareth Pomfret"}
_FIELDS = ("customer_id", "event", "date", "status", "owed_gbp")
_BOOKINGS = {
    number: dict(zip(_FIELDS, values, strict=True))
    for number, values in {
        5216: ("CU-71", "Engagement party", "2026-05-16", "confirmed", 0),
        5283: ("CU-71", "Wedding reception", "2026-09-12", "confirmed", 1150),
        5147: ("CU-38", "Spring open day", "2026-04-25", "confirmed", 0),
        5309: ("CU-38", "Regatta", "2026-07-04", "pencilled", 920),
        5342: ("CU-38", "Juniors' barbecue", "2026-08-08", "cancelled", 0),
        5378: ("CU-38", "Prize-giving", "2026-09-26", "pencilled", 610),
        5251: ("CU-94", "Retirement lunch", "2026-06-20", "pencilled", 365),
    }.items()
}
_EXTRAS = {"EX-14": "Patio heater", "EX-27": "Festoon lights", "EX-52": "Dance floor", "EX-66": "Uplighter"}


def find_customer(name: str) -> list[dict]:
    """Find customers by name."""
    return [{"customer_id": key, "name": full} for key, full in _CUSTOMERS.items() if name.lower() in full.lower()]


def list_bookings(customer_id: str) -> list[dict]:
    """List a customer's bookings, with what is still owed on each."""
    if customer_id not in _CUSTOMERS:
        raise ValueError(f"No customer has the id {customer_id}.")
    return [{"booking_no": key, **row} for key, row in _BOOKINGS.items() if row["customer_id"] == customer_id]


def list_extras() -> list[dict]:
    """List the extras that can be added to a booking."""
    return [{"extra_code": code, "name": name} for code, name in _EXTRAS.items()]


def add_extra(booking_no: int, extra_code: str, quantity: int) -> str:
    """Add an extra to a booking."""
    if extra_code not in _EXTRAS:
        raise ValueError(f"No extra has the code {extra_code}.")
    _live(booking_no).setdefault("extras", []).append({"extra_code": extra_code, "quantity": quantity})
    return "Added."


def confirm_booking(booking_no: int) -> str:
    """Confirm a pencilled booking."""
    booking = _live(booking_no)
    if booking["status"] == "confirmed":
        raise ValueError(f"Booking {booking_no} is already confirmed.")
    booking["status"] = "confirmed"
    return "Confirmed."


def send_payment_reminder(booking_no: int) -> str:
    """Send the customer a reminder to pay for a booking."""
    _live(booking_no)["reminded"] = True
    return "Sent."


def _live(booking_no):
    if booking_no not in _BOOKINGS:
        raise ValueError(f"No booking has the number {booking_no}.")
    if _BOOKINGS[booking_no]["status"] == "cancelled":
        raise ValueError(f"Booking {booking_no} was cancelled.")
    return _BOOKINGS[booking_no]
