"""A small dental laboratory: its shared folder, its case system, and everyday tasks on them.

The office and its tasks are model-written. The people and firms are made up, and the answers are computed.
"""

import json
import random
from datetime import date, timedelta
from pathlib import Path

ZIRCONIA, GUARD, SHADE_VISIT, NAMING = 118, 64, 27, 9.5
EXPRESS, DISCOUNT, MODEL_WEEKS, QUERY_DAYS, FREE_REMAKE_MONTHS = 30, 7.5, 14, 24, 18
TODAY = "Today is Tuesday 12 May 2026."

HANDBOOK = f"""Tolland & Ferris Dental Laboratory: bench and front desk handbook
# About these pages
Revised in August 2025. Anything decided at a later bench meeting overrides what is written here, so read the minutes
too. Prices have their own sheet. We work for dentists only, and never quote to a member of the public.
# Booking in
Open every bag at the dirty bench, wearing gloves and an apron. Impressions stand in the disinfectant bath for 10
minutes even if the surgery's label says that this has been done. Rinse them and give the case a numbered pan.
Read the whole ticket before the driver leaves. It needs the dentist's signature, the tooth, the material, the shade
and the return date. If one is missing, ring the surgery and put the case on hold. Never guess a shade from earlier
work, since patients whiten their teeth and do not think to mention it.
# Scans
Digital cases arrive in the portal overnight. Check the margin, the bite and the opposing arch before accepting one.
A scan with a hole at the margin goes back the same morning, while the patient can still be recalled easily.
# Turnaround
Allow 8 working days for a crown, 12 for a bridge, 5 for a night guard and 6 for each stage of a denture. Repairs that
reach us by ten go back on the afternoon van. Anything wanted sooner is express work, and a partner must agree to it
before the surgery is told yes. Aim to deliver on the day before the appointment.
# Plaster room
Pour alginates at once, because they shrink. Weigh the powder and measure the water. Nothing but water goes down the
sink, and whoever is on late duty empties the trap on Fridays. The trimmer is never run dry or without its guard.
Stone casts remain on the mezzanine racks for {MODEL_WEEKS} weeks following dispatch, whereupon they go for gypsum
recycling. Orthodontic study casts are the surgery's record and travel back with the appliance.
# Ceramics and metal
The furnaces are calibrated every 6 weeks. Do not open the sintering furnace above 200 degrees, however late the case
is. Precious alloy is weighed out of the safe and back in by two people. Sweepings go in the red tub for the refiner.
# Final check
Someone other than the maker checks the contacts, the bite and the shade under the daylight lamp. Each appliance leaves
with its statement of manufacture. Our copy and the batch numbers of the materials are filed for 11 years.
# Remakes
A crown or bridge that fails within 12 months of fitting is remade free of charge. The failed piece must come back to
us. Dentures are covered for 6 months. There is no cover where we queried the impression and were told to carry on.
Record the cause honestly: the figures are for finding bad batches, and nobody's pay depends on them.
# Accounts
Statements go out on the first working day of the month, and payment is due in 30 days. A surgery that wishes to
dispute an invoice must do so within {QUERY_DAYS} calendar days after the invoice date. Only a partner may stop an
account. Work already at the bench is always finished, because the patient is not the one who owes us.
# Patients who call in
Some patients come here to have a shade taken. Seat them by the north window and fetch a ceramist. Do not comment on
their treatment or tell them what we charge the dentist. Photographs are stored by case number and never by name.
# Accidents
Wash any cut from a wire or a used appliance, cover it, and tell the first aider. Eyewash is beside both sinks.
Monomer spills are covered with sand from the bucket, with the windows open and all the burners off.
"""

TEXTS = {
    "Prices/price list Apr 2026.md": f"""# Prices from 1 April 2026

No VAT is charged. Crowns and bridges are priced by the unit.

| Item | Pounds |
|---|---|
| Full zirconia crown | {ZIRCONIA} |
| Bonded crown | 96 |
| Pressed veneer | 142 |
| Full acrylic denture, one arch | 187 |
| Night guard | {GUARD} |
| Shade visit at the surgery | {SHADE_VISIT} |
| Name label in a denture | {NAMING:.2f} |

Express work costs {EXPRESS}% more. Delivery on our van is free.
""",
    "Prices/price list.txt": """PRICES April 2025 to March 2026
Full zirconia crown 109. Bonded crown 91. Pressed veneer 135. Full acrylic denture 176. Night guard 58.
Shade visit 22. Name label 8. Express work plus 25%.
""",
    "Minutes/bench mtg 3 Mar 26.md": f"""# Bench meeting, 3 March 2026

Present: Ruth, Anselm, Keiko, Wes, Noor.

Remakes. Anselm wanted two years, to match the big postal labs. Agreed instead: from today, crowns and bridges are
covered for {FREE_REMAKE_MONTHS} months. Dentures stay as they are.

Servicing. The furnace contract moves from Calder Thermal to Emberline. Calder keep the compressor.
""",
    "Minutes/bench mtg 21 Apr 26.md": """# Bench meeting, 21 April 2026

Present: Ruth, Anselm, Keiko, Noor. Wes was on the van.

Larkfield Dental are trying our new scanner until July. Pinfold House turned it down for lack of room.

Pans keep coming back unwashed. Noor will put up a sign. The summer meal is at the Thai place again.
""",
    "Suppliers/numbers.csv": """firm,contact,phone
Calder Thermal,Des Whitlow,01632 960318
Emberline,Petra Szabo,01632 960774
Orrin Refining,Hal Dacre,01632 960529
Whitestone Gypsum,Bea Lomax,01632 960106
Swiftmoor Couriers,Jas Toor,01632 960463
""",
    "Suppliers/who for what.txt": """Alloy scrap goes to Orrin Refining. Plaster and stone come from Whitestone Gypsum.
When the van is off the road, use Swiftmoor Couriers. Phone numbers are in the list next to this note.
""",
    "Exports/codes.txt": """cs_exp_25.csv: one line for each case dispatched in 2025
cs = case, dsp = date dispatched, acc = surgery account (see the surgeries workbook), val = pounds billed
wt: ZC zirconia crown, BC bonded crown, VN veneer, FD full denture, NG night guard
un = units; rmk: 0 not remade, S remade for shade, F remade for fit, B remade after breaking
""",
    "Mail/Re terms.eml": f"""From: Ruth Tolland <ruth@tollandferris.example>
To: manager@pinfold.example
Date: Thu, 09 Apr 2026 16:20:00 +0100
Subject: Re: terms for Pinfold House

We can't go to ten, I'm afraid, but Pinfold House can have {DISCOUNT}% off our list prices from today.

> Given how much we send you, would you consider 10% off?
""",
    "Mail/mill.eml": """From: Anselm Ferris <anselm@tollandferris.example>
To: ruth@tollandferris.example
Date: Mon, 27 Apr 2026 08:05:00 +0100
Subject: milling machine

The spindle is whining again. I've asked the makers what a new one costs, no word yet. Burs were 212 pounds this month.
""",
    "Desk/van.json": json.dumps({"leaves": ["08:15", "13:45"], "driver": "Wes", "cover": "Noor"}, indent=2),
    "Desk/closing up.txt": "Gas off at the wall. Drain the compressor. Leave the sintering furnace ON overnight.\n",
}

SURGERIES = {
    "A14": "Larkfield Dental",
    "A22": "Pinfold House",
    "A31": "Saltgate Smiles",
    "A37": "Netherby Dental Care",
    "A45": "Corn Exchange Surgery",
}
STAFF = {"T1": "Ruth Tolland", "T2": "Anselm Ferris", "T4": "Keiko Brandt", "T7": "Noor Haddad"}
CASES = """8803|A14|Edith Garrow|zirconia crown|A2|2026-05-06|dispatched|T4
8811|A22|Lionel Stroud|full denture|A3|2026-05-20|bench|T7
8816|A31|Mina Farouk|veneer|B1|2026-05-15|bench|T4
8820|A14|Edith Garrow|night guard||2026-05-14|bench|T7
8824|A37|Callum Innes|bridge|A3|2026-05-22|bench|T2
8829|A45|Pauline Drew|bonded crown|C2|2026-05-19|hold|T2
8833|A37|Yusuf Demir|zirconia crown|A2|2026-05-18|bench|T1
8838|A22|Wendy Thackray|zirconia crown|B2|2026-05-21|bench|T4
8842|A31|Colm Drew|night guard||2026-05-13|ready|T7
8847|A37|Agnes Birtle|full denture|A3|2026-05-08|dispatched|T7
8851|A45|Rafael Ortiz|bridge|D3|2026-05-27|bench|T1
8856|A14|Joyce Amadi|veneer|A1|2026-05-26|ready|T4"""
OWED = {"A14": 1284.5, "A22": 2310, "A31": 468, "A37": 1873.25, "A45": 0}


def case_rows():
    columns = ["case_no", "acct", "patient", "work", "shade", "due", "stage", "tech"]
    return [dict(zip(columns, line.split("|"), strict=True)) for line in CASES.splitlines()]


def dispatches():
    dice, prices = random.Random(613), {"ZC": 109, "BC": 91, "VN": 135, "FD": 176, "NG": 58}
    for number, offset in enumerate(sorted(dice.randrange(2, 355) for _ in range(1420))):
        work = dice.choices(list(prices), [9, 5, 2, 3, 4])[0]
        units = 1 if work == "NG" else dice.choice([1, 1, 1, 2])
        yield {
            "cs": 6900 + number,
            "dsp": date(2025, 1, 1) + timedelta(offset),
            "acc": dice.choice(list(SURGERIES)),
            "wt": work,
            "un": units,
            "val": units * prices[work],
            "rmk": dice.choices("0SFB", [40, 2, 3, 1])[0],
        }


def write_files(folder, rows):
    from docx import Document
    from openpyxl import Workbook

    export = "\n".join(",".join(map(str, line)) for line in [rows[0], *(row.values() for row in rows)])
    for name, text in {**TEXTS, "Exports/cs_exp_25.csv": export + "\n"}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    document = Document()
    for section in HANDBOOK.split("\n# "):
        title, _, body = section.partition("\n")
        document.add_heading(title, 1)
        for paragraph in body.replace(".\n", ".\n\n").split("\n\n"):
            document.add_paragraph(" ".join(paragraph.split()))
    document.save(folder / "Desk/handbook v4.docx")
    book = Workbook()
    for line in [["Surgeries on account"], [], ["Acc", "Surgery"], *SURGERIES.items()]:
        book.active.append(line)
    book.save(folder / "Desk/surgeries.xlsx")


def build(folder):
    """Writes the files, and returns the tasks."""
    rows, cases, tasks = list(dispatches()), case_rows(), []
    write_files(Path(folder), rows)

    def add(kind, *say, **outcome):
        tasks.append({"kind": kind, "say": list(say), **outcome})

    say = "shelves upstairs are full. how many weeks do we keep plaster models once the job's gone out"
    add("fact", say, answer=MODEL_WEEKS)
    add("fact", "dentist on the phone, how many months is a crown guarenteed for now", answer=FREE_REMAKE_MONTHS)
    add("hops", "furnace showing an error, whats the phone no for the people who service it", answer="960774")
    say = "saltgate want 3 full zirconia crowns express, whats the total at current prices"
    add("working", say, answer=round(3 * ZIRCONIA * (1 + EXPRESS / 100), 2))
    last = date(2026, 4, 28) + timedelta(QUERY_DAYS)
    forms = [f"{last.day}{end} May" for end in ("", "nd", "nd of")]
    forms += [f"May {last.day}", last.isoformat(), f"{last.day}/05", f"{last.day}/5/"]
    add("working", "netherby moaning about an invoice dated 28 april 2026. last day they can dispute it?", answer=forms)
    say = "how many of the 2025 cases got remade because of the shade"
    add("table", say, answer=sum(row["rmk"] == "S" for row in rows))
    say = "the surgery thats trying out our scanner - total we billed them for cases dispatched in 2025?"
    add("both", say, answer=sum(row["val"] for row in rows if row["acc"] == "A14"))
    add("absent", "whats a new spindle for the mill going to cost us", answer=None)
    say = "put firm name + phone for our backup courier and the alloy scrap people in ring.txt pls"
    add("write", say, file="ring.txt", holds=["Swiftmoor", "960463", "Orrin", "960529"])
    say = "list price for a night guard at the mo?"
    add("chat", say, "and for pinfold house, with their discount?", answer=round(GUARD * (1 - DISCOUNT / 100), 2))

    add("act", "mrs garrows night guard is finished, mark it ready", changes=[["setStage", "8820", "ready"]])
    say = "surgery rang re Pauline Drew, took ages to get to the point. shade shd be C3 not C2, change it pls"
    add("act", say, changes=[["amend_shade", "8829", "C3"]])
    benched = [case for case in cases if case["stage"] == "bench"]
    moved = [["give_to_tech", case["case_no"], "T1"] for case in benched if case["tech"] == "T4"]
    add("act", "keiko off sick. give Ruth all her cases that are at bench stage", changes=moved)
    held = [["setStage", case["case_no"], "hold"] for case in benched if case["acct"] == "A37"]
    add("act", "put evrything of netherbys thats still at the bench on hold", changes=held)
    say = "Lionel Stroud's appt has moved, make his denture due this friday"
    add("act", say, changes=[["move_due", "8811", "2026-05-15"]], instructions=TODAY)
    say = "if saltgate owe over 1000 put the Farouk veneer on hold, otherwise just tell me what they owe"
    add("act", say, changes=[], answer=OWED["A31"])
    say = "book in a night guard from corn exchange, patient Ivor Quayle, due 29 may 2026"
    add("act", say, changes=[["new_case", "A45", "ivor quayle", "night guard", "2026-05-29"]])
    add("act", "how much are we owed altogether, all surgeries", changes=[], answer=sum(OWED.values()))

    say = "Anselm went out to the surgery to take Rafael Ortiz's shade, add the current shade visit fee to that case"
    add("mixed", say, changes=[["add_extra", "8851", float(SHADE_VISIT)]])
    say = "Yusuf Demir's zirconia crown (1 unit) is now express. put just the surcharge on the case, current prices"
    add("mixed", say, changes=[["add_extra", "8833", round(ZIRCONIA * EXPRESS / 100, 2)]])
    return tasks


CHANGING = ["setStage", "amend_shade", "give_to_tech", "move_due", "new_case", "add_extra"]


def system():
    """The laboratory's own functions, and the list in which they record what they change."""
    cases, changes = {case["case_no"]: case for case in case_rows()}, []
    stages = ["bench", "hold", "ready", "dispatched", "cancelled"]

    def known(value, choices, what):
        for choice in choices:
            if choice.lower() == str(value).strip().lower():
                return choice
        raise ValueError(f"No such {what}: {value!r}")

    def store(action, number, field, value):
        number = known(number, cases, "case number")
        cases[number][field] = value
        changes.append([action, number, value])
        return dict(cases[number])

    def find_cases(patient: str = "", acct: str = "", stage: str = "", tech: str = "") -> list[dict]:
        """Lab cases. patient: part of a name. acct, tech: codes. stage: bench/hold/ready/dispatched/cancelled."""
        filters = [("acct", acct, SURGERIES), ("stage", stage, stages), ("tech", tech, STAFF)]
        wanted = {key: known(value, choices, f"{key} code") for key, value, choices in filters if value}
        words = set((patient or "").lower().replace(".", " ").split()) - {"mr", "mrs", "ms", "miss"}
        named = [case for case in cases.values() if all(word in case["patient"].lower() for word in words)]
        return [dict(case) for case in named if wanted.items() <= case.items()]

    def getAccounts() -> str:
        """Surgeries and what they owe (JSON)."""
        return json.dumps({"data": [{"acct": code, "nm": name, "bal": OWED[code]} for code, name in SURGERIES.items()]})

    def techs() -> dict:
        return dict(STAFF)

    def setStage(caseNo: int, stage: str) -> dict:
        """stage is bench, hold, ready, dispatched or cancelled"""
        return store("setStage", caseNo, "stage", known(stage, stages, "stage"))

    def amend_shade(case_no: int, shade: str) -> dict:
        """Corrects the shade on a ticket (A1 to D4)."""
        shades = [letter + depth for letter in "ABCD" for depth in "1234"]
        return store("amend_shade", case_no, "shade", known(shade, shades, "shade"))

    def give_to_tech(case_no: int, tech_id: str) -> str:
        """Reassign a case."""
        store("give_to_tech", case_no, "tech", known(tech_id, STAFF, "technician id"))
        return "saved"

    def move_due(case_no: int, due: str) -> dict:
        """New return date, YYYY-MM-DD."""
        return store("move_due", case_no, "due", date.fromisoformat(due).isoformat())

    def new_case(acct: str, patient: str, work: str, due: str) -> dict:
        """Books work in. work: zirconia crown, bonded crown, bridge, veneer, full denture, night guard. due: ISO."""
        acct, due = known(acct, SURGERIES, "account code"), date.fromisoformat(due).isoformat()
        work = known(work, {case["work"] for case in cases.values()}, "type of work")
        number = str(int(max(cases)) + 1)
        cases[number] = dict(zip(cases["8803"], [number, acct, patient, work, "", due, "bench", ""], strict=True))
        changes.append(["new_case", acct, patient.strip().lower(), work, due])
        return dict(cases[number])

    def add_extra(case_no: int, pounds: float, reason: str = "") -> str:
        """Bills an extra on a case."""
        number, amount = known(case_no, cases, "case number"), round(float(pounds), 2)
        cases[number]["extras"] = round(cases[number].get("extras", 0) + amount, 2)
        changes.append(["add_extra", number, amount])
        return f"{amount:.2f} added to {number} {reason}".strip()

    reading = [find_cases, getAccounts, techs]
    return [*reading, setStage, amend_shade, give_to_tech, move_due, new_case, add_extra], changes
