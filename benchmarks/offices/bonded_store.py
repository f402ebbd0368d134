"""A bonded whisky warehouse in Scotland: its cask stock system, and everyday tasks on it.

The office and its tasks are invented and model-written.
"""

from datetime import datetime

CHANGING = ["moveCask", "setCaskStatus", "raiseTicket", "amendTicket", "setRentRate"]

CODES = {
    "status": {"IB": "in bond", "HD": "on hold", "RL": "released"},
    "wood": {"BRL": "barrel", "HHD": "hogshead", "BUT": "butt"},
    "work": {"SMP": "draw sample", "RGG": "regauge", "COO": "cooperage repair", "DSP": "despatch"},
    "location": {"W1": "Warehouse 1", "W2": "Warehouse 2", "W3": "Warehouse 3", "CP": "Cooperage", "LB": "Loading bay"},
}
STAFF = {"amcleod": "Ailsa McLeod", "dgrant": "Dougie Grant", "ewojcik": "Ewa Wojcik", "fross": "Fraser Ross"}
ACCOUNTS = [
    ("ABE01", "Abernethy & Daughters Ltd", "Kirsty Abernethy", 0.85),
    ("BRA01", "Braeside Bottlers", "Colin Tait", 0.72),
    ("CAL01", "Calder Cask Synd.", "Moira Innes", 0.9),
    ("DRU01", "Drummond, Mr A", "Alasdair Drummond", 1.1),
    ("DRU02", "Drummond, Mrs F", "Fiona Drummond", 1.1),
    ("FIR01", "Firth Blending Co", "Raj Menon", 0.6),
    ("HAL01", "Halvorsen Import AS", "Nils Halvorsen", 0.95),
    ("KES01", "Kessock Arms Hotel", "Jean Baird", 1.05),
    ("LIN01", "Lindqvist, Dr E", "Elin Lindqvist", 1.15),
    ("MOR01", "Moray Malt Soc.", "Hamish Duff", 0.8),
    ("NAK01", "Nakamura Trading KK", "Yui Nakamura", 0.88),
    ("OLD01", "Old Quay Spirits", "Sam Petrie", 0.78),
    ("PEN01", "Pentland Wines Ltd", "Gail Muir", 0.82),
    ("SIN01", "Sinclair, Exors of J", "Peter Lyall", 1.1),
    ("THI01", "Thistle Row Whisky Club", "Owen Rennie", 1.0),
]
CASKS = [
    (3102, "ABE01", "Glen Orrach", "HHD", "14/05/2012", 131.4, "W1", "IB"),
    (3107, "ABE01", "Balnacroy", "BUT", "02/11/2015", 287.9, "W2", "IB"),
    (3115, "BRA01", "Inverlair", "BRL", "23/03/2018", 108.2, "W3", "IB"),
    (3116, "BRA01", "Inverlair", "BRL", "23/03/2018", 106.7, "W3", "IB"),
    (3121, "BRA01", "Kilmorrie", "HHD", "09/08/2014", 139.5, "W1", "IB"),
    (3124, "BRA01", "Balnacroy", "BUT", "17/01/2011", 251.0, "W3", "IB"),
    (3130, "CAL01", "Glen Orrach", "HHD", "28/02/2013", 134.8, "W1", "IB"),
    (3133, "CAL01", "Kilmorrie", "HHD", "06/10/2008", 112.3, "W1", "IB"),
    (3138, "CAL01", "Port Skerra", "BRL", "01/06/2019", 114.6, "W2", "IB"),
    (3142, "DRU01", "Port Skerra", "HHD", "12/09/2016", 143.1, "W2", "IB"),
    (3145, "DRU02", "Port Skerra", "HHD", "12/09/2016", 141.9, "W2", "IB"),
    (3151, "FIR01", "Inverlair", "BUT", "20/04/2020", 305.2, "W3", "IB"),
    (3152, "FIR01", "Balnacroy", "BUT", "15/07/2021", 311.8, "W3", "IB"),
    (3156, "FIR01", "Kilmorrie", "BRL", "03/12/2017", 104.4, "LB", "RL"),
    (3160, "HAL01", "Glen Orrach", "BRL", "19/06/2017", 103.6, "W1", "HD"),
    (3163, "HAL01", "Port Skerra", "HHD", "25/10/2014", 136.2, "W2", "HD"),
    (3168, "KES01", "Balnacroy", "HHD", "08/03/2010", 118.7, "W1", "IB"),
    (3171, "LIN01", "Kilmorrie", "BRL", "30/08/2019", 115.3, "W2", "IB"),
    (3175, "MOR01", "Glen Orrach", "BUT", "11/11/2009", 238.5, "W1", "IB"),
    (3178, "MOR01", "Inverlair", "HHD", "27/05/2016", 142.0, "W3", "IB"),
    (3182, "NAK01", "Port Skerra", "BUT", "16/02/2007", 221.6, "W2", "IB"),
    (3185, "NAK01", "Glen Orrach", "HHD", "04/07/2013", 133.9, "W1", "IB"),
    (3186, "NAK01", "Kilmorrie", "BRL", "21/09/2018", 109.8, "W2", "IB"),
    (3190, "OLD01", "Inverlair", "HHD", "13/01/2015", 137.7, "W3", "IB"),
    (3193, "PEN01", "Balnacroy", "BRL", "07/04/2016", 99.1, "CP", "HD"),
    (3196, "SIN01", "Glen Orrach", "HHD", "22/10/2003", 96.4, "W1", "IB"),
    (3197, "SIN01", "Kilmorrie", "BUT", "18/05/2005", 209.3, "W2", "IB"),
    (3199, "THI01", "Port Skerra", "BRL", "10/12/2020", 119.5, "W3", "IB"),
]
TICKETS = [
    ("T801", 3168, "RGG", "03/09/2026", "dgrant", True),
    ("T802", 3156, "DSP", "11/09/2026", "fross", True),
    ("T803", 3175, "SMP", "18/09/2026", "amcleod", True),
    ("T804", 3102, "SMP", "25/09/2026", "dgrant", True),
    ("T805", 3193, "COO", "08/10/2026", "fross", False),
    ("T806", 3182, "RGG", "09/10/2026", "dgrant", False),
    ("T807", 3185, "SMP", "09/10/2026", "amcleod", False),
    ("T808", 3121, "SMP", "12/10/2026", "dgrant", False),
    ("T809", 3175, "RGG", "13/10/2026", "ewojcik", False),
    ("T810", 3151, "RGG", "14/10/2026", "dgrant", False),
    ("T811", 3190, "DSP", "15/10/2026", "fross", False),
    ("T812", 3171, "SMP", "16/10/2026", "amcleod", False),
    ("T813", 3199, "SMP", "20/10/2026", "ewojcik", False),
    ("T814", 3107, "RGG", "22/10/2026", "amcleod", False),
    ("T815", 3168, "DSP", "27/10/2026", "fross", False),
]


def system():
    """The firm's functions, and the list in which they record what they change."""

    def table(columns, rows):
        return {str(row[0]): dict(zip(columns.split(), row, strict=True)) for row in rows}

    accounts = table("acct name contact rentRate", ACCOUNTS)
    casks = table("caskNo acct make wood filled lpa loc status", CASKS)
    tickets = table("ticket caskNo work due user done", TICKETS)
    changes = []

    def known(value, options, what):
        for option in options:
            if option.lower() == str(value).strip().lower():
                return option
        raise ValueError(f"No such {what}: {value!r}")

    def day(text):
        try:
            return f"{datetime.strptime(str(text).strip(), '%d/%m/%Y'):%d/%m/%Y}"
        except ValueError:
            raise ValueError("Dates must be DD/MM/YYYY") from None

    def listAccounts() -> list[dict]:
        """All cask owners' accounts. rentRate is pounds per cask per week."""
        return [dict(account) for account in accounts.values()]

    def stockEnquiry(acct: str = "", loc: str = "", page: int = 1) -> dict:
        """Casks, optionally for one account code or location code, 20 to a page.

        make is the distillery, filled is DD/MM/YYYY, lpa is litres of pure alcohol. See codeTables for the codes.
        """
        acct = acct and known(acct, accounts, "account code")
        loc = loc and known(loc, CODES["location"], "location code")
        rows = [dict(c) for c in casks.values() if (not acct or c["acct"] == acct) and (not loc or c["loc"] == loc)]
        page = max(int(page), 1)
        return {"page": page, "pages": max((len(rows) + 19) // 20, 1), "rows": rows[(page - 1) * 20 : page * 20]}

    def workTickets(includeDone: bool = False) -> list[dict]:
        """Outstanding work tickets, with each cask's owner and make. user is the login of whoever is to do it."""
        rows = []
        for ticket in tickets.values():
            if includeDone or not ticket["done"]:
                cask = casks[str(ticket["caskNo"])]
                rows.append({**ticket, "owner": accounts[cask["acct"]]["name"], "make": cask["make"]})
        return rows

    def codeTables() -> dict:
        """What the status, wood, work and location codes stand for."""
        return {name: dict(codes) for name, codes in CODES.items()}

    def staffList() -> list[dict]:
        """Warehouse staff and their logins."""
        return [{"user": user, "name": name} for user, name in STAFF.items()]

    def moveCask(caskNo: int, loc: str) -> str:
        """Records a cask's move. loc: W1, W2 or W3 (the warehouses), CP (cooperage) or LB (loading bay)."""
        cask, loc = casks[known(caskNo, casks, "cask")], known(loc, CODES["location"], "location code")
        cask["loc"] = loc
        changes.append(["moveCask", cask["caskNo"], loc])
        return f"Cask {cask['caskNo']} now in {loc}"

    def setCaskStatus(caskNo: int, status: str) -> str:
        """status: HD puts a cask on hold, IB is ordinary stock in bond (lifts a hold), RL is released from bond."""
        cask, status = casks[known(caskNo, casks, "cask")], known(status, CODES["status"], "status code")
        cask["status"] = status
        changes.append(["setCaskStatus", cask["caskNo"], status])
        return f"Cask {cask['caskNo']} now {status}"

    def raiseTicket(caskNo: int, work: str, due: str) -> dict:
        """New, unassigned work ticket. work: SMP sample, RGG regauge, COO repair, DSP despatch. due: DD/MM/YYYY."""
        number, work, due = int(known(caskNo, casks, "cask")), known(work, CODES["work"], "work code"), day(due)
        ref = f"T{801 + len(tickets)}"
        tickets[ref] = {"ticket": ref, "caskNo": number, "work": work, "due": due, "user": "", "done": False}
        changes.append(["raiseTicket", number, work, due])
        return dict(tickets[ref])

    def amendTicket(ticket: str, due: str = "", user: str = "") -> dict:
        """Changes a ticket's due date (DD/MM/YYYY) or who is to do it (their login). A field left blank is kept."""
        if not due and not user:
            raise ValueError("Give a due date or a user")
        row = tickets[known(ticket, tickets, "ticket")]
        row.update(due=day(due or row["due"]), user=known(user, STAFF, "login") if user else row["user"])
        changes.append(["amendTicket", row["ticket"], row["due"], row["user"]])
        return dict(row)

    def setRentRate(acct: str, rate: float) -> dict:
        """Stores an account's new rent rate, in pounds per cask per week."""
        account, rate = accounts[known(acct, accounts, "account code")], round(float(rate), 2)
        account["rentRate"] = rate
        changes.append(["setRentRate", account["acct"], rate])
        return dict(account)

    reading = [listAccounts, stockEnquiry, workTickets, codeTables, staffList]
    return [*reading, moveCask, setCaskStatus, raiseTicket, amendTicket, setRentRate], changes


def build(folder):
    """Returns the tasks. This office has no files."""

    def task(text, *changes, **answer):
        today = "Today is Wednesday 7 October 2026."
        return {"kind": "act", "say": [text], "changes": list(changes), "instructions": today, **answer}

    return [
        task("Fiona Drummond's hoggie has gone over to the cooperage, record the move pls", ["moveCask", 3145, "CP"]),
        task(
            "Halvorsen have finally paid, take the hold off their casks",
            ["setCaskStatus", 3160, "IB"],
            ["setCaskStatus", 3163, "IB"],
        ),
        task(
            "roof's leaking in warehouse 3. move everything Braeside have in there to warehouse 2, except the butt",
            ["moveCask", 3115, "W2"],
            ["moveCask", 3116, "W2"],
        ),
        task(
            "Moray Malt can't make it for their regauge, make it a week later",
            ["amendTicket", "T809", "20/10/2026", "ewojcik"],
        ),
        task(
            "Kirsty Abernethy wants a sample drawn from her Balnacroy, raise a ticket for this Friday",
            ["raiseTicket", 3107, "SMP", "09/10/2026"],
        ),
        task(
            "Dougie's off sick, give his outstanding regauges to Ewa. same dates",
            ["amendTicket", "T806", "09/10/2026", "ewojcik"],
            ["amendTicket", "T810", "14/10/2026", "ewojcik"],
        ),
        task("Calder syndicate have a buyer for their oldest cask, stick it on hold", ["setCaskStatus", 3133, "HD"]),
        task("put Old Quay's rent up 7p a cask a week", ["setRentRate", "OLD01", 0.85]),
        task("Dr Lindqvist's sample - Fraser's doing it now not Ailsa", ["amendTicket", "T812", "16/10/2026", "fross"]),
        task("insurers asking, how many litres of pure alcohol do we hold for Nakamura all in?", number=465.3),
        task("who owns the oldest cask in the place", answer=["Sinclair", "Lyall"]),
        task("what does Braeside's rent come to a week, all their casks together?", number=2.88),
    ]
