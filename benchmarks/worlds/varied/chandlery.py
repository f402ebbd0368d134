"""A marina's shop. Model-written."""

_STOCK = {
    number: {"name": name, "price": price, "on_hand": on_hand, "minimum": minimum}
    for number, name, price, on_hand, minimum in [
        (1042, "Fender, large", 35.0, 14, 6),
        (1047, "Fender, small", 22.0, 9, 6),
        (1105, "Mooring line 10 m", 28.0, 23, 10),
        (1163, "Boat hook", 19.5, 7, 4),
        (1218, "Antifouling 2.5 l", 84.0, 5, 8),
        (1274, "Zinc anode", 12.5, 31, 12),
        (1330, "Bilge pump", 46.0, 3, 2),
    ]
}


def catalogue() -> list[str]:
    return [f"{number}: {item['name']}" for number, item in _STOCK.items()]


def stock_card(item_no: int) -> dict | str:
    """Price and stock level."""
    if item_no not in _STOCK:
        return f"Error: no item {item_no}. See the catalogue."
    return {"item_no": item_no, **_STOCK[item_no]}


def reprice(item_no: int, new_price: float) -> dict:
    _item(item_no)["price"] = new_price
    return {"ok": True, "price": new_price}


def requisition(item_no: int, qty: int) -> str:
    """Order from the wholesaler."""
    return f"Ordered {qty} x {_item(item_no)['name']}."


def _item(item_no):
    if item_no not in _STOCK:
        raise ValueError(f"no item {item_no}")
    return _STOCK[item_no]
