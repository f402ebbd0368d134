"""A publisher's order desk."""

_SHOPS = {"BK-312": "Lantern Books", "BK-547": "The Reading Room", "BK-806": "Foxglove & Page"}
_BOOKS = {"QP-4417": "Winter Apiary", "QP-2093": "Nine Ferries", "QP-7758": "The Salt Cartographer"}
_ORDERS = {
    "W-60418": {"shop_code": "BK-312", "title": "Nine Ferries", "copies": 12, "status": "dispatched"},
    "W-60533": {"shop_code": "BK-312", "title": "Winter Apiary", "copies": 30, "status": "waiting"},
    "W-60571": {"shop_code": "BK-312", "title": "Nine Ferries", "copies": 8, "status": "waiting"},
    "W-60602": {"shop_code": "BK-547", "title": "Winter Apiary", "copies": 6, "status": "waiting"},
    "W-60649": {"shop_code": "BK-547", "title": "The Salt Cartographer", "copies": 45, "status": "waiting"},
    "W-60694": {"shop_code": "BK-547", "title": "Nine Ferries", "copies": 25, "status": "waiting"},
    "W-60720": {"shop_code": "BK-806", "title": "Winter Apiary", "copies": 17, "status": "waiting"},
}
_STOCK = {"QP-4417": 640, "QP-2093": 85, "QP-7758": 1210}


def look_up_shop(name: str) -> list[dict]:
    """Look up bookshops by name."""
    return [{"shop_code": code, "name": full} for code, full in _SHOPS.items() if name.lower() in full.lower()]


def shop_orders(shop_code: str) -> list[dict]:
    """List the orders of a bookshop."""
    if shop_code not in _SHOPS:
        raise ValueError(f"Unknown shop code {shop_code}.")
    return [{"order_ref": ref, **order} for ref, order in _ORDERS.items() if order["shop_code"] == shop_code]


def stock_level(title: str) -> list[dict]:
    """Show how many copies of a book are in stock."""
    return [
        {"sku": sku, "title": full, "in_stock": _STOCK[sku]}
        for sku, full in _BOOKS.items()
        if title.lower() in full.lower()
    ]


def cancel_order(order_ref: str) -> str:
    """Cancel an order."""
    _waiting(order_ref)["status"] = "cancelled"
    return "Cancelled."


def dispatch_order(order_ref: str) -> str:
    """Dispatch an order."""
    _waiting(order_ref)["status"] = "dispatched"
    return "Dispatched."


def request_reprint(sku: str, copies: int) -> str:
    """Request a reprint of a book."""
    if sku not in _BOOKS:
        raise ValueError(f"Unknown SKU {sku}.")
    return f"Requested {copies} copies."


def _waiting(order_ref):
    if order_ref not in _ORDERS:
        raise ValueError(f"Unknown order {order_ref}.")
    if (status := _ORDERS[order_ref]["status"]) != "waiting":
        raise ValueError(f"Order {order_ref} is already {status}.")
    return _ORDERS[order_ref]
