"""A wholesale plant nursery's order book. Model-written."""

_DRIVERS = {"DR-17": "Noor Haddad", "DR-42": "Callum Treece", "DR-63": "Bettina Roos"}
_FIELDS = ("customer", "goods", "placed", "status")
_ORDERS = {
    number: dict(zip(_FIELDS, values, strict=True))
    for number, values in {
        6108: ("Foxglove Garden Centre", "120 heathers", "2026-08-24", "delivered"),
        6235: ("Foxglove Garden Centre", "80 hellebores", "2026-09-14", "packed"),
        6291: ("Foxglove Garden Centre", "200 cyclamen", "2026-09-21", "packed"),
        6174: ("Quill Landscapes", "60 ferns", "2026-09-03", "waiting"),
        6252: ("Quill Landscapes", "15 Bramley apple saplings", "2026-09-16", "waiting"),
        6317: ("Quill Landscapes", "90 box plants", "2026-09-25", "packed"),
        6083: ("Denholm Borough Council", "900 marigolds", "2026-08-18", "delivered"),
        6146: ("Denholm Borough Council", "750 wallflowers", "2026-08-31", "waiting"),
        6209: ("Denholm Borough Council", "400 primroses", "2026-09-10", "waiting"),
        6340: ("Denholm Borough Council", "650 pansies", "2026-09-28", "waiting"),
    }.items()
}


def list_orders(customer: str) -> list[dict]:
    """List a customer's orders. An order is waiting, packed, delivered or cancelled."""
    return [{"order_no": key, **row} for key, row in _ORDERS.items() if customer.lower() in row["customer"].lower()]


def find_driver(name: str) -> list[dict]:
    """Find delivery drivers by name."""
    return [{"driver_id": key, "name": full} for key, full in _DRIVERS.items() if name.lower() in full.lower()]


def book_delivery(order_no: int, driver_id: str) -> str:
    """Book an order's delivery with a driver."""
    if driver_id not in _DRIVERS:
        raise ValueError(f"No driver has the id {driver_id}.")
    _order(order_no)["driver_id"] = driver_id
    return "Booked."


def cancel_order(order_no: int) -> str:
    """Cancel an order."""
    _order(order_no)["status"] = "cancelled"
    return "Cancelled."


def _order(order_no):
    if order_no not in _ORDERS:
        raise ValueError(f"No order has the number {order_no}.")
    return _ORDERS[order_no]
