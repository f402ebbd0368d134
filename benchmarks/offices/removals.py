"""A removals and storage firm in the Irish midlands: its shared drive, its yard system, and a day's requests.

The office and its tasks are model-written. The people and firms are made up, and the answers are computed.
"""

import csv
import io
import random
from collections import Counter
from datetime import date, timedelta
from email.message import EmailMessage
from pathlib import Path
from typing import Literal

TODAY = date(2026, 5, 13)
HOURLY, PER_KM, FREE_KM, PIANO, WARDROBE = {2: 94, 3: 128, 4: 163}, 1.35, 40, 185, 14.5
WEEKLY = {"S": 19.5, "M": 31, "L": 47.5}
CLAIM_DAYS, LOCK, LATE_CANCEL = 12, 42, 35

HANDBOOK = """
# Surveys and quotes
Anything bigger than a one-bed flat is surveyed, in person or by video. Ask about the attic, the shed and whatever is
at the mother's house, because nobody mentions them. Note the width of the lane and any low branches. A quote stands
for 28 days. Prices are on the rate card and are left out of this book on purpose.

A booking is provisional until the deposit is in. Closing dates slip all the time, so ask whether contracts are signed
before you promise a Friday. The survey sheet goes in the blue tray the same evening.
# Cancelling and postponing
A customer who cancels 8 or more days before the move pays nothing. With 3 to 7 days' notice we charge 25% of the
quoted price, and with less than that 60%. Count calendar days. The first postponement is free if we can fill the day.
Changes to these rules are made at the yard meeting and stand from the date in the minutes.
# On the day
Crews are in the yard for half seven. The driver does the walk-round check and signs the defect book before the engine
is started. The foreman goes through the house with the customer, photographs any marks on floors and walls, and puts
down runners. Beds are loaded last so that they come off first.

We do not carry gas cylinders, paint, heating oil, ammunition or livestock. Cash, jewellery and passports travel with
the customer. We do not disconnect cookers or washing machines, however nicely we are asked. If the keys of the new
house are late, ring the office after the first hour so that waiting time is written down.
# Parking and access
In the cities a bay has to be suspended with the council, and they want 10 working days. The customer pays the
council's fee at cost. Apartment blocks usually need the lift booked with the management company. Where the lorry
cannot get within 30 metres of the door, send a Luton along to shuttle.
# Breakages
The foreman writes any damage on the job sheet and admits nothing. Notice of loss or damage is dealt with under the
conditions of carriage. Pass it to the office manager on the day it arrives and keep the broken item and its carton.
No one but a director offers money, a discount or a free week in the store.
# The store
Units are let by the week in three sizes, S, M and L. We need photo ID and a recent bill before a gate fob is issued.
Nothing perishable, damp or flammable goes in, and mowers are drained first. Only the person named on the account is
let in, which includes husbands, wives and solicitors without a letter.

At 21 days overdue the unit is overlocked. At 90 days a registered letter goes out, and only a director decides what
happens after that. Check the bait boxes and the dehumidifiers every Monday and initial the sheet on the door.
# Vehicles and hours
Tachograph cards are downloaded on the last Friday of the month. Fuel cards stay with the vehicle and are for diesel
and AdBlue only. Tolls go on the tag. Report every scrape, even one that would polish out. A crew kept away overnight
gets 70 euro a head and the office books the beds. Nobody lifts a safe or a range without a manual handling cert.
"""
CONDITIONS = [
    """Conditions of carriage, 2026
    1. These conditions apply to every removal carried out by Tuohy Removals & Storage Ltd, Athlone.
    2. The price assumes clear access at both addresses and goods as they were shown at the survey.
    3. The customer declares that the goods are theirs, or that the owner has agreed to the move.
    4. The balance is due before unloading. We may hold the goods until it is paid.""",
    f"""Liability
    5. Unless extended cover is bought, our liability is limited to EUR 55 for any one article.
    6. We are not liable for cartons packed by the owner, for plants, or for flat-pack furniture.
    7. Loss or damage must be notified in writing within {CLAIM_DAYS} calendar days after the day of delivery.
    8. We are not liable for delay caused by weather, sailings or the late release of keys.
    9. These conditions are governed by the law of Ireland.""",
]
TEXTS = {
    "Prices/rate card 2026.md": f"""# Rate card from 5 January 2026

Euro, VAT included.

| Crew with vehicle | Per hour |
|---|---|
| 2 porters | {HOURLY[2]} |
| 3 porters | {HOURLY[3]} |
| 4 porters | {HOURLY[4]} |

The first {FREE_KM} km of a job are included. Each km beyond that is {PER_KM}.
Piano supplement: upright {PIANO}, grand 340. Wardrobe cartons {WARDROBE:.2f} each. Tea-chest cartons 4.20 each.

## Store

Per week: small (S) {WEEKLY["S"]:.2f}, medium (M) {WEEKLY["M"]:.2f}, large (L) {WEEKLY["L"]:.2f}.
Gate fob replaced: 25. Padlock cut off and replaced: {LOCK}.
""",
    "Prices/rate card - Copy.txt": """RATE CARD 2024 (to 31 December 2024)
Per hour: 2 porters 82, 3 porters 112, 4 porters 145. First 50 km included, then 1.10 a km.
Upright piano 150, grand 295. Wardrobe cartons 12.00.
Store per week: small 17, medium 27, large 42. Padlock cut off and replaced 30.
""",
    "Meetings/yard mtg 3 Feb.md": """# Yard meeting, 3 February 2026

Present: Declan, Bríd, Tomasz, Oisín.

Piano tuning. Customers keep asking, so from now on we refer them to Lough Ree Keyboards. We take no commission.

The Scania failed its test on a brake hose and is back on the road. Oisín wants the piano supplement put up to 220;
not agreed. The store roof is dripping over the back aisle again.
""",
    "Meetings/yard mtg 14 Apr.md": f"""# Yard meeting, 14 April 2026

Present: Declan, Bríd, Tomasz. Oisín was in Cork.

We lost four Fridays in March. From today the charge for calling off a move with 3 to 7 days' notice is {LATE_CANCEL}%
of the quote. The other bands stay. Bríd will fix the handbook at some stage.

The Iveco is to be sold in the summer, as the gearbox is not worth doing. Tomasz asked about a second tail lift.
Left over until the Iveco is gone.
""",
    "Yard/fleet.txt": """Fleet no / vehicle / reg / usual driver
V1  Scania 18t     191-WH-2204  Tomasz
V2  DAF 12t        212-WH-871   Oisín
V3  Iveco 7.5t     152-RN-1390  Fergal
V4  Transit Luton  231-WH-655   Marius
V5  Master Luton   241-WH-1018  whoever is free
""",
    "Yard/gate.txt": "The gate sticks in frost, so lift it. Customers' hours are 8 to 6, Monday to Saturday.\n",
    "Accounts/export codes.txt": """moves_2025.csv: a line for each job booked in 2025
jno job number, dt date, veh fleet number, cty county of delivery, cuft cubic feet, amt euro charged
typ: HH household, CM commercial/office, SI into store, UK Britain
st: D done, X cancelled

STORBILL_25.csv: a line for each storage invoice in 2025
inv invoice number, per month, sz unit size, eur amount
mth (how it is paid): DD direct debit, CC card, EF bank transfer
flg: P paid, U unpaid, W written off
""",
}
EMAILS = {
    "RE shipping to Perth": (
        "Gráinne Lally <grainne@westport-forwarding.example>",
        "Tue, 28 Apr 2026 10:14:00 +0100",
        "Bríd, we do Australia all right, but I can't price a container until I have the volume.\n"
        "The 20ft to Boston you asked about is 5,240 door to port.\n\nGráinne\n",
    ),
    "Fwd our move": (
        "Nuala Geraghty <nuala.g@post.example>",
        "Thu, 07 May 2026 21:02:00 +0100",
        "Thanks to the lads, who delivered everything yesterday, 6 May. We are still in boxes. I think the hall\n"
        "mirror may have taken a knock but I haven't unwrapped it. I'll write if so.\n\nNuala\n",
    ),
    "insurance renewal": (
        "Colm Feeney <colm@feeneybrokers.example>",
        "Mon, 02 Mar 2026 15:40:00 +0000",
        "Declan, goods in transit is renewed from 1 March. The new policy number is GT-774190, so stop quoting\n"
        "GT-610552. The claims line is 020 913 4471. The motor fleet is not due until October.\n\nColm\n",
    ),
}
SUPPLIERS = [
    ["Firm", "What for", "Contact", "Phone"],
    ["Midland Cartons", "boxes, tape, wrap", "Áine Costello", "020 913 2210"],
    ["Hanley Commercials", "servicing, breakdown recovery", "Mossie Hanley", "020 913 5862"],
    ["Shannonside Tyres", "tyres", "Keith Dowd", "020 913 7034"],
    ["Lough Ree Keyboards", "see Feb minutes", "Ultan Prendergast", "020 913 6648"],
    ["Clonown Pianos", "skids and covers", "Rita Moran", "020 913 1907"],
    ["HiReach Hire", "furniture hoist", "Sandra Egan", "020 913 8395"],
]
CUSTOMERS = {
    f"C{210 + 3 * n}": name
    for n, name in enumerate(
        [
            *["Siobhán Kelleher", "Pádraig Nolan", "Maeve Nolan", "Eoin Brophy", "Adaeze Obi", "Cathal Dunne"],
            *["Moate Dental", "Rasa Petraitis", "Frank Devaney", "Orla Tighe", "Niall Cusack", "Bernie Flood"],
        ]
    )
}
MOVES = [  # number, customer, day, destination, vehicle, status, quote
    (8801, "C219", "2026-05-05", "Mullingar", "V2", "DONE", 760),
    (8804, "C210", "2026-05-14", "Galway", "V1", "CONF", 1480),
    (8807, "C213", "2026-05-15", "Tullamore", "V3", "CONF", 690),
    (8809, "C225", "2026-05-18", "Sligo", "V2", "CONF", 1240),
    (8812, "C216", "2026-05-19", "Longford", "V4", "PROV", 520),
    (8815, "C222", "2026-05-20", "Dublin", "V3", "CONF", 1125),
    (8818, "C228", "2026-05-23", "Moate", "V1", "PROV", 2150),
    (8820, "C231", "2026-05-26", "Ennis", "V3", "CANC", 980),
    (8823, "C237", "2026-05-27", "Roscommon", "V4", "PROV", 445),
    (8826, "C240", "2026-05-28", "Kilkenny", "V3", "CONF", 1310),
    (8829, "C219", "2026-06-03", "Naas", "V2", "PROV", 870),
]
UNITS = [  # unit, size, customer, balance, days overdue
    ("A01", "S", "C234", 136.5, 49),
    ("A02", "S", None, 0, 0),
    ("A03", "S", "C237", 39, 14),
    ("B01", "M", "C243", 62, 12),
    ("B02", "M", "C231", 0, 0),
    ("B03", "M", None, 0, 0),
    ("C01", "L", "C228", 190, 28),
    ("C02", "L", None, 0, 0),
]
FLEET = {"V1": "Scania 18t", "V2": "DAF 12t", "V3": "Iveco 7.5t", "V4": "Transit Luton", "V5": "Master Luton"}
CHANGING = ["move_status", "reschedule", "setVehicle", "acct_debit", "let_unit"]


def exports():
    dice, moves, bills = random.Random(1916), [], []
    for n, offset in enumerate(sorted(dice.randrange(362) for _ in range(1180))):
        kind = dice.choices(["HH", "CM", "SI", "UK"], [14, 3, 4, 1])[0]
        state, volume = dice.choices("DX", [11, 1])[0], dice.randrange(120, 1900, 10)
        moves.append(
            {
                "jno": 7000 + n,
                "dt": date(2025, 1, 2) + timedelta(offset),
                "veh": dice.choice(list(FLEET)),
                "typ": kind,
                "cty": {"UK": "GB", "SI": "WH"}.get(kind, dice.choice(["WH", "RN", "OY", "LD", "G", "D"])),
                "cuft": volume,
                "amt": round(190 + volume * dice.uniform(0.6, 1.1) + 1400 * (kind == "UK")) * (state == "D"),
                "st": state,
            }
        )
    for n in range(1320):
        size = dice.choice("SML")
        bills.append(
            {
                "inv": f"ST{30100 + n}",
                "per": f"2025-{n // 110 + 1:02}",
                "sz": size,
                "eur": {"S": 18.5, "M": 29, "L": 45}[size] * dice.choice([2, 4, 4, 5]),
                "mth": dice.choices(["DD", "CC", "EF"], [5, 3, 2])[0],
                "flg": dice.choices("PUW", [30, 3, 1])[0],
            }
        )
    return moves, bills


def write_files(folder, tables):
    from docx import Document
    from openpyxl import Workbook
    from reportlab.pdfgen.canvas import Canvas

    def place(name):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        return folder / name

    for name, text in TEXTS.items():
        place(name).write_text(text, encoding="utf-8")
    for name, rows in tables.items():
        out = io.StringIO()
        csv.writer(out).writerows([rows[0], *(row.values() for row in rows)])
        place(name).write_bytes(out.getvalue().encode())
    for subject, (sender, sent, body) in EMAILS.items():
        mail = EmailMessage()
        mail["From"], mail["To"], mail["Date"], mail["Subject"] = sender, "office@tuohy.example", sent, subject
        mail.set_content(body)
        place(f"Mail/{subject}.eml").write_bytes(bytes(mail))
    handbook = Document()
    handbook.add_heading("Tuohy Removals & Storage: staff handbook, November 2025", 0)
    for section in HANDBOOK.split("\n# ")[1:]:
        title, _, body = section.partition("\n")
        handbook.add_heading(title, 1)
        for paragraph in body.split("\n\n"):
            handbook.add_paragraph(" ".join(paragraph.split()))
    handbook.save(place("Handbook v4 Nov25.docx"))
    canvas = Canvas(str(place("Customers/conditions of carriage.pdf")), invariant=1)
    for page in CONDITIONS:
        for n, line in enumerate(page.splitlines()):
            canvas.drawString(30, 790 - 24 * n, line.strip())
        canvas.showPage()
    canvas.save()
    book = Workbook()
    for row in [["Suppliers (Bríd's list)"], [], *SUPPLIERS]:
        book.active.append(row)
    book.save(place("Yard/suppliers NEW.xlsx"))


def spellings(day):
    """For a day of the month that ends in "th"."""
    number, month = day.day, f"{day:%b}"
    named = [f"{number}{link} {month}" for link in ("", "th", "th of")]
    return [*named, f"{month} {number}", day.isoformat(), f"{day:%d/%m}", f"{number}/{day.month}/"]


def build(folder):
    """Writes the files, and returns the tasks."""
    moves, bills = exports()
    write_files(Path(folder), {"Accounts/moves_2025.csv": moves, "Accounts/STORBILL_25.csv": bills})
    done = [move for move in moves if move["st"] == "D"]
    quotes = {move[0]: move[6] for move in MOVES}
    dated = {"instructions": f"Today is {TODAY:%A} {TODAY.day} {TODAY:%B %Y}."}

    def task(kind, *say, **rest):
        return {"kind": kind, "say": list(say), **rest}

    return [
        task(
            "working",
            "woman on the phone wants a price. 3 lads for 6 hrs, 110km all told, and she has an upright piano",
            answer=round(6 * HOURLY[3] + (110 - FREE_KM) * PER_KM + PIANO, 2),
        ),
        task(
            "working",
            "whats the last day Nuala Geraghty can write in about that mirror if it turns out its broke",
            answer=spellings(date(2026, 5, 6) + timedelta(CLAIM_DAYS)),
        ),
        task(
            "table",
            "accountant is asking how much storage billing we wrote off for 2025, in euro",
            answer=sum(bill["eur"] for bill in bills if bill["flg"] == "W"),
        ),
        task(
            "table",
            "how many commercial jobs did we actually do in 2025? leave out the ones that were called off",
            answer=Counter(move["typ"] for move in done)["CM"],
        ),
        task(
            "both",
            "the truck we're getting rid of this summer, what did its finished jobs bring in over 2025",
            answer=sum(move["amt"] for move in done if move["veh"] == "V3"),
        ),
        task(
            "both",
            "How many household moves did the lorry Oisín normally drives complete in 2025",
            answer=sum(move["veh"] == "V2" and move["typ"] == "HH" for move in done),
        ),
        task("hops", "who's the contact at the crowd we send people to for getting a piano tuned", answer="Ultan"),
        task("absent", "what price did Gráinne give for a container to Perth", answer=None),
        task("absent", "whats the excess on our goods in transit policy", answer=None),
        task(
            "write",
            "make cab.txt for the drivers - our goods in transit policy no and the number to ring if you break down",
            file="cab.txt",
            holds=["774190", "5862"],
        ),
        task(
            "write",
            "put the total for 9 wks in a medium unit + 6 wardrobe boxes in flood.txt, with Bernie Flood's name on it",
            file="flood.txt",
            holds=["Flood", f"{9 * WEEKLY['M'] + 6 * WARDROBE:g}"],
        ),
        task(
            "chat",
            "how much is 14 weeks in a small unit",
            "he says it'll never fit. same again for the biggest one?",
            answer=14 * WEEKLY["L"],
        ),
        task(
            "mixed",
            "Frank Devaney lost his key so we cut the lock off and gave him a new one. stick the usual on his account",
            changes=[["acct_debit", "C234", float(LOCK)]],
        ),
        task(
            "mixed",
            "Cathal Dunne just rang, sale is off. cancel his move and charge him whats due for the short notice",
            changes=[["move_status", 8809, "CANC"], ["acct_debit", "C225", quotes[8809] * LATE_CANCEL / 100]],
            **dated,
        ),
        task(
            "mixed",
            "Adaeze Obi took 8 wardrobe boxes at the counter, bill her for them pls",
            changes=[["acct_debit", "C222", 8 * WARDROBE]],
        ),
        task("act", "Maeve Nolan's deposit landed, confirm her move", changes=[["move_status", 8812, "CONF"]]),
        task(
            "act",
            "Kelleher isnt getting the keys tomorrow after all. push her out by a week",
            changes=[["reschedule", 8804, str(TODAY + timedelta(8))]],
            **dated,
        ),
        task(
            "act",
            "gearbox is gone in the Iveco. put all its confirmed jobs on the DAF",
            changes=[["setVehicle", move[0], "V2"] for move in MOVES if move[4:6] == ("V3", "CONF")],
        ),
        task(
            "act",
            "Niall Cusack needs somewhere for his stuff, give him whichever medium unit is empty",
            changes=[["let_unit", unit[0], "C240"] for unit in UNITS if unit[1:3] == ("M", None)],
        ),
        task(
            "act",
            "if Bernie Flood is over 3 weeks late on her unit add a 20 euro fee. if not just tell me her balance",
            changes=[],
            answer=next(unit[3] for unit in UNITS if unit[2] == "C243"),
        ),
    ]


def system():
    """The yard system's functions, and the list in which they record their changes."""
    columns = ["jno", "cust", "dt", "dest", "veh", "st", "quote_eur"]
    moves = {row[0]: dict(zip(columns, row, strict=True)) for row in MOVES}
    units = {row[0]: dict(zip(["unit", "sz", "cust", "bal", "days_od"], row, strict=True)) for row in UNITS}
    changes = []

    def known(value, choices, what):
        found = [choice for choice in choices if str(choice) == str(value).strip().upper()]
        if not found:
            raise ValueError(f"No such {what}: {value}")
        return found[0]

    def amend(function, jno, column, value):
        jno = known(jno, moves, "job number")
        moves[jno][column] = value
        changes.append([function, jno, value])
        return dict(moves[jno])

    def custSearch(name: str) -> list[dict]:
        """Customer accounts by name or part of a name. At most 5 hits."""
        parts = name.lower().split()
        hits = [{"cust": key, "name": who} for key, who in CUSTOMERS.items() if all(p in who.lower() for p in parts)]
        return hits[:5]

    def diary(cust: str = "", veh: str = "", page: int = 1) -> dict:
        """Booked moves, 6 to a page. cust is an account code, veh a fleet number.

        st: PROV provisional, CONF confirmed, DONE, CANC cancelled.
        """
        cust, veh = cust and known(cust, CUSTOMERS, "account code"), veh and known(veh, FLEET, "fleet number")
        rows = [dict(m) for m in moves.values() if (not cust or m["cust"] == cust) and (not veh or m["veh"] == veh)]
        page = max(int(page), 1)
        return {"page": page, "pages": max((len(rows) + 5) // 6, 1), "rows": rows[6 * page - 6 : 6 * page]}

    def fleet() -> str:
        return "\n".join(f"{number}|{vehicle}" for number, vehicle in FLEET.items())

    def store_units(sz: str = "") -> list[dict]:
        """Storage units. sz S/M/L. cust is null when vacant, bal is euro owed, days_od is days overdue."""
        sz = sz and known(sz, WEEKLY, "size (S, M or L)")
        return [dict(unit) for unit in units.values() if not sz or unit["sz"] == sz]

    def move_status(jno: int, st: Literal["PROV", "CONF", "DONE", "CANC"]) -> dict:
        """Change a move's status. Raises no charge."""
        return amend("move_status", jno, "st", known(st, ["PROV", "CONF", "DONE", "CANC"], "status"))

    def reschedule(jno: int, dt: str) -> dict:
        """New date for a move, as YYYY-MM-DD."""
        return amend("reschedule", jno, "dt", str(date.fromisoformat(str(dt))))

    def setVehicle(jno: int, veh: str) -> dict:
        """Put a move on another vehicle (fleet number)."""
        return amend("setVehicle", jno, "veh", known(veh, FLEET, "fleet number"))

    def acct_debit(cust: str, eur: float, narrative: str = "") -> str:
        """Charge a customer's account."""
        cust, eur = known(cust, CUSTOMERS, "account code"), round(float(eur), 2)
        changes.append(["acct_debit", cust, eur])
        return f"DR {eur:.2f} {cust} {narrative}".strip()

    def let_unit(unit: str, cust: str) -> dict:
        """Let a vacant storage unit to a customer account."""
        unit, cust = known(unit, units, "unit"), known(cust, CUSTOMERS, "account code")
        if units[unit]["cust"]:
            raise ValueError(f"{unit} is occupied")
        units[unit]["cust"] = cust
        changes.append(["let_unit", unit, cust])
        return dict(units[unit])

    return [custSearch, diary, fleet, store_units, move_status, reschedule, setVehicle, acct_debit, let_unit], changes
