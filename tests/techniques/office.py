"""A small folder and a few functions, as a user might have them."""

from pathlib import Path

from planact import Agent

YARDS = {"pier": 910, "dock": 720, "mill": 650, "ford": 480, "lock": 530}
FILES = {
    **{f"yards/{name}.md": f"# Yard {name}\n\nThe rent is {rent} euros." for name, rent in YARDS.items()},
    "yards/pier.md": "# Yard pier\n\nThe rent is 910 euros. Its head is Mira Holt.",
    "phones.md": "Mira Holt: 4410",
    "东仓库.md": "东仓库在苏州，面积 860 平方米。",
    "vans.csv": "site,km\n" + "".join(f"{'Pier' if n % 2 else 'Dock'},{n}\n" for n in range(40)),
}
FERRY_QUESTION = "Who founded the company that built the ferry Petrel?"
FERRY = {
    "Petrel.txt": "The ferry Petrel was built in 1962 by Oster Yards.",
    "Vik Marine.txt": "Ingrid Vik founded Oster Yards, and later sold it.",
    "Bakery.txt": "This company was founded by a baker, who built its ovens.",
    "Tram.txt": "A mayor founded the tram company, and built a line to the ferry.",
    **{f"note {n}.txt": f"Nothing happened in week {n}." for n in range(30)},
}


def found_for(server, question, files, **settings):
    """The files that the opening search quotes."""
    for name, text in files.items():
        Path(name).write_text(text, encoding="utf-8")
    server.replies = ["So it is."]
    output = Agent(docs=".", **settings).run(question).calls[0].output
    return [name for name in files if f"] {name}" in output]


def prompt_of(request):
    return "\n".join(message.get("content", "") for message in request["messages"])


def last_said(server, request):
    return server.requests[request]["messages"][-1]["content"]


class Loans:
    """None of its functions is marked as changing things."""

    def __init__(self):
        self.renewed = []
        self.tools = [self.list_loans, self.renew_loan]

    def list_loans(self, member: str) -> list[dict]:
        """List a member's loans."""
        return [
            {"id": 71, "title": "Sea atlas", "state": "overdue"},
            {"id": 85, "title": "Knots", "state": "returned"},
            {"id": 93, "title": "Tides", "state": "overdue"},
            {"id": 97, "title": "Gulls", "state": "overdue"},
        ]

    def renew_loan(self, loan_id: int) -> str:
        """Renew a loan."""
        self.renewed.append(loan_id)
        return "Renewed."


def list_parts() -> list[dict]:
    """List the parts."""
    return [{"part_code": "B-2", "name": "Bolt"}, {"part_code": "H-4", "name": "Brass hinge"}]


def order_part(part_code: str) -> str:
    """Order a part."""
    return f"Ordered {part_code}."


class Laundry:
    """Its look-ups are named for what they give, and its change has another verb than its description."""

    def __init__(self):
        self.accounts, self.held = {"The Pier Inn": "A4", "Dock Cafe": "A7"}, []
        self.tools = [self.account_codes, self.loads_on_account, self.pause_load]

    def account_codes(self) -> dict | list:
        """Give each customer's account code."""
        return self.accounts

    def loads_on_account(self, account_code: str) -> list[dict]:
        """Everything that a customer has sent in."""
        if account_code != "A4":
            raise ValueError("No such account.")
        loads = [("L1", "towels", 34, "sorted"), ("L2", "jackets", 16, "sorted"), ("L3", "sheets", 52, "finished")]
        return [dict(zip(("load_ref", "contents", "kg", "stage"), load, strict=True)) for load in loads]

    def pause_load(self, load_ref: str) -> str:
        """Put a load on hold."""
        self.held.append(load_ref)
        return "Held."


class Garden:
    def __init__(self):
        self.changes = []
        self.tools = [self.find_members, self.list_plots, self.let_plot, self.end_tenancy]

    def find_members(self, name: str) -> list[dict]:
        """Find members by name."""
        return [{"member_id": "M-2", "name": "Ada Lund"}]

    def list_plots(self, site: str = "") -> list[dict]:
        """List the plots."""
        rows = [(411, 165, "M-1", 1), (417, 85, None, 2), (423, 140, None, 9), (436, 60, None, 5)]
        plots = [
            {"plot": plot, "site": "Kiln Lane", "area": area, "member_id": member, "since": f"2026-0{month}-01"}
            for plot, area, member, month in rows
        ]
        return [plot for plot in plots if site in plot["site"]]

    def let_plot(self, plot: int, member_id: str) -> str:
        """Let a plot to a member."""
        self.changes.append(("let", plot, member_id))
        return "Let."

    def end_tenancy(self, plot: int) -> str:
        """End the tenancy of a plot."""
        self.changes.append(("end", plot))
        return "Ended."
