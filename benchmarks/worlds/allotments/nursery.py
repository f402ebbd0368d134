"""A plant nursery's stock and its customers' reservations. Model-written."""

PLANTS = {
    "P-71": {"name": "Blackcurrant bush", "price": 8.5, "available": 43},
    "P-74": {"name": "Gooseberry bush", "price": 9.25, "available": 19},
    "P-82": {"name": "Rhubarb crown", "price": 6.0, "available": 57},
    "P-88": {"name": "Plum tree", "price": 31.0, "available": 12},
    "P-93": {"name": "Quince tree", "price": 36.0, "available": 7},
}
RESERVATIONS = {
    7015: {"customer": "Larch Road Primary", "plant_id": "P-82", "quantity": 14, "pickup": "2027-10-22"},
    7028: {"customer": "Larch Road Primary", "plant_id": "P-88", "quantity": 3, "pickup": "2027-10-08"},
    7034: {"customer": "Larch Road Primary", "plant_id": "P-71", "quantity": 9, "pickup": "2027-11-02"},
    7046: {"customer": "Wren Cafe", "plant_id": "P-74", "quantity": 6, "pickup": "2027-10-15"},
    7052: {"customer": "Wren Cafe", "plant_id": "P-93", "quantity": 2, "pickup": "2027-10-19"},
    7067: {"customer": "Hamid Osei", "plant_id": "P-71", "quantity": 5, "pickup": "2027-10-05"},
}


def _plant(plant_id):
    if plant_id not in PLANTS:
        raise ValueError(f"There is no plant {plant_id}.")
    return PLANTS[plant_id]


def list_plants() -> list[dict]:
    """List the plants on sale, with the price in pounds and how many are not yet reserved."""
    return [{"plant_id": key, **plant} for key, plant in PLANTS.items()]


def find_reservations(customer: str) -> list[dict]:
    """List the plants that a customer has reserved, with their pickup dates."""
    return [
        {"reservation": n, **held, "plant": PLANTS[held["plant_id"]]["name"]}
        for n, held in RESERVATIONS.items()
        if customer.lower() in held["customer"].lower()
    ]


def cancel_reservation(reservation: int) -> dict:
    """Cancel a reservation, which puts its plants back on sale."""
    if reservation not in RESERVATIONS:
        raise ValueError(f"There is no reservation {reservation}.")
    held = RESERVATIONS.pop(reservation)
    PLANTS[held["plant_id"]]["available"] += held["quantity"]
    return {"reservation": reservation, "cancelled": True}


def set_price(plant_id: str, price: float) -> dict:
    """Set the price of a plant, in pounds."""
    if price <= 0:
        raise ValueError("The price must be above zero.")
    _plant(plant_id)["price"] = price
    return {"plant_id": plant_id, **PLANTS[plant_id]}
