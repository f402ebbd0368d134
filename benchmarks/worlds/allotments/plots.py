"""A community garden's register of members and plots. Model-written."""

MEMBERS = {
    "M-204": {"name": "Odile Farrant", "phone": "555-0142"},
    "M-231": {"name": "Bashir Quill", "phone": "555-0187"},
    "M-258": {"name": "Greta Sandoval", "phone": "555-0119"},
    "M-273": {"name": "Tom Ibekwe", "phone": "555-0163"},
    "M-296": {"name": "Nuala Prentice", "phone": "555-0175"},
}
PLOTS = {
    411: {"site": "Kiln Lane", "square_metres": 120, "member_id": "M-204", "rent_owed": 0.0},
    417: {"site": "Kiln Lane", "square_metres": 85, "member_id": None, "rent_owed": 0.0},
    423: {"site": "Kiln Lane", "square_metres": 140, "member_id": None, "rent_owed": 0.0},
    428: {"site": "Kiln Lane", "square_metres": 165, "member_id": "M-231", "rent_owed": 46.5},
    436: {"site": "Kiln Lane", "square_metres": 60, "member_id": None, "rent_owed": 0.0},
    502: {"site": "Heron Meadow", "square_metres": 95, "member_id": "M-258", "rent_owed": 58.0},
    509: {"site": "Heron Meadow", "square_metres": 180, "member_id": None, "rent_owed": 0.0},
    514: {"site": "Heron Meadow", "square_metres": 70, "member_id": "M-231", "rent_owed": 27.0},
    633: {"site": "Tannery Field", "square_metres": 110, "member_id": "M-273", "rent_owed": 34.0},
    640: {"site": "Tannery Field", "square_metres": 75, "member_id": "M-258", "rent_owed": 0.0},
}


def _plot(number):
    if number not in PLOTS:
        raise ValueError(f"There is no plot {number}.")
    return PLOTS[number]


def find_members(name: str) -> list[dict]:
    """Find members by name or id, with the numbers of the plots that they hold."""
    return [
        {"member_id": key, **member, "plots": [n for n, plot in PLOTS.items() if plot["member_id"] == key]}
        for key, member in MEMBERS.items()
        if name.lower() in member["name"].lower() or name.upper() == key
    ]


def list_plots(site: str = "") -> list[dict]:
    """List the plots at one site, or at all sites, with their size, holder and rent owed."""
    return [
        {"plot": n, **plot, "vacant": plot["member_id"] is None}
        for n, plot in PLOTS.items()
        if site.lower() in plot["site"].lower()
    ]


def let_plot(plot: int, member_id: str) -> dict:
    """Let a vacant plot to a member."""
    if member_id not in MEMBERS:
        raise ValueError(f"There is no member {member_id}.")
    if _plot(plot)["member_id"]:
        raise ValueError(f"Plot {plot} is already let.")
    PLOTS[plot]["member_id"] = member_id
    return {"plot": plot, **PLOTS[plot]}


def end_tenancy(plot: int) -> dict:
    """End the tenancy of a plot, which makes it vacant."""
    if not _plot(plot)["member_id"]:
        raise ValueError(f"Plot {plot} is already vacant.")
    PLOTS[plot]["member_id"] = None
    return {"plot": plot, **PLOTS[plot]}


def record_payment(plot: int, amount: float) -> dict:
    """Record a payment of rent for a plot, in pounds."""
    owed = _plot(plot)["rent_owed"]
    if not 0 < amount <= owed:
        raise ValueError(f"A payment must be above zero and at most the {owed:.2f} owed on plot {plot}.")
    PLOTS[plot]["rent_owed"] = round(owed - amount, 2)
    return {"plot": plot, **PLOTS[plot]}
