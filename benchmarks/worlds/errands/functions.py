"""A catering company's store room and delivery orders. Model-written."""

STOCK = {
    314: {"name": "Linen napkins", "quantity": 265},
    327: {"name": "Paper napkins", "quantity": 1900},
    352: {"name": "Champagne flutes", "quantity": 148},
    368: {"name": "Chafing dishes", "quantity": 17},
}
ORDERS = {
    5106: {"customer": "Pryce Legal", "dish": "Sandwich platter", "portions": 35, "state": "open"},
    5119: {"customer": "Pryce Legal", "dish": "Fruit salad", "portions": 22, "state": "open"},
    5133: {"customer": "Pryce Legal", "dish": "Leek soup", "portions": 40, "state": "delivered"},
    5148: {"customer": "Tamber Studios", "dish": "Vegetable curry", "portions": 30, "state": "open"},
    5162: {"customer": "Tamber Studios", "dish": "Lemon tart", "portions": 26, "state": "open"},
    5177: {"customer": "Corran Bank", "dish": "Chicken wraps", "portions": 48, "state": "open"},
}


def _order(number):
    if number not in ORDERS:
        raise ValueError(f"There is no order {number}.")
    return ORDERS[number]


def list_stock() -> list[dict]:
    """List the items in the store room, with how many we have of each."""
    return [{"item_id": key, **item} for key, item in STOCK.items()]


def find_orders(customer: str) -> list[dict]:
    """List a customer's orders."""
    return [{"number": n, **order} for n, order in ORDERS.items() if customer.lower() in order["customer"].lower()]


def set_stock(item_id: int, quantity: int) -> str:
    """Set how many of an item we have in total."""
    if item_id not in STOCK:
        raise ValueError(f"There is no item {item_id}.")
    if quantity < 0:
        raise ValueError("The quantity cannot be negative.")
    STOCK[item_id]["quantity"] = quantity
    return "Saved."


def set_portions(number: int, portions: int) -> str:
    """Set the number of portions in an order."""
    if portions < 1:
        raise ValueError("An order needs at least one portion.")
    _order(number)["portions"] = portions
    return "Saved."


def cancel_order(number: int) -> str:
    """Cancel an order."""
    _order(number)["state"] = "cancelled"
    return "Cancelled."
