"""A small folder and a few functions, as a user might have them."""

from planact import tool

YARDS = {"pier": 910, "dock": 720, "mill": 650, "ford": 480, "lock": 530}
FILES = {
    **{f"yards/{name}.md": f"# Yard {name}\n\nThe rent is {rent} euros." for name, rent in YARDS.items()},
    "yards/pier.md": "# Yard pier\n\nThe rent is 910 euros. Its head is Mira Holt.",
    "phones.md": "Mira Holt: 4410",
    "东仓库.md": "东仓库在苏州，面积 860 平方米。",
    "vans.csv": "site,km\n" + "".join(f"{'Pier' if n % 2 else 'Dock'},{n}\n" for n in range(40)),
}


def prompt_of(request):
    return "\n".join(message.get("content", "") for message in request["messages"])


class Loans:
    """None of its functions is marked as changing things."""

    def __init__(self):
        self.renewed = []
        self.tools = [self.list_loans, self.renew_loan]

    @tool(changes=False)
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
