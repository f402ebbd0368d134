# ruff: noqa: E501
"""A family funeral director: its shared folder, its diary and accounts system, and everyday tasks on them.

The world and its tasks are model-written. Everything in it is invented; expected values are computed.
"""

import json
import random
import re
from collections import Counter
from datetime import date, timedelta
from email.message import EmailMessage
from pathlib import Path
from typing import Literal

from office_files import pdf, word, workbook

TODAY = "Today is Tuesday 12 May 2026."
ASHES_MONTHS, BEARER_PAY, DONATION_DAYS, PROMPT_PERCENT = 18, 47, 45, 4
FREE_MILES, PER_MILE, RESIDENT_GRAVE, INTERMENT, WILLOW, BANANA_LEAF = 25, 2.4, 940, 615, 865, 790

HANDBOOK = f"""
# 1. Before you start
Families remember very little of what we say and almost everything about how we said it. This handbook covers the part of the work that can be written down. It was last revised in October 2025; where Judith has since sent round an e-mail, the e-mail stands. Charges to families are in the price list and nowhere else.
# 2. The first call
## 2.1 What to ask
Take the caller's name and number before anything else, in case the line drops. Then ask who has died, where they are now and whether a doctor or nurse has verified the death. Ask about stairs, parking and anything else that will affect the crew. Do not discuss money on a first call unless the caller raises it.
## 2.2 Attending
We aim to reach a private house within 90 minutes and a care home within 2 hours. Two people always attend, in dark suits, with the unmarked vehicle. Hospital mortuaries release only on weekdays and only against the signed form. A death that has been referred to the coroner is not ours to attend until the coroner's officer says so.
## 2.3 Identity and valuables
A wristband goes on before we leave the room, and is checked by two people at every later move. Jewellery is described by colour and never by material: a yellow ring with a clear stone, not a gold ring with a diamond. Valuables go in the safe in a sealed bag, and the number of the seal goes on the care sheet.
# 3. Arranging
## 3.1 The meeting
Allow an hour and a half and offer to go to the house. Establish who the client is, because the person who signs is the person who pays, and only the client can change the arrangements. Where relatives disagree, stay out of it and ask them to come back with one answer. A written estimate goes out within 2 working days of the meeting.
## 3.2 Booking the day
Confirm the crematorium or cemetery first, then the minister, then our own vehicles, and only then tell the family. Never let a notice go to the newspaper on a provisional time. Cremation papers must be at the crematorium 3 working days ahead, and the size of the coffin must be sent to the cemetery in writing before the grave is dug.
## 3.3 Music and printing
Ask which recording the family means, since there may be forty versions of one song. The client signs off a proof of the order of service, and a second member of staff reads the names and dates aloud against the file. Photographs are scanned while the family waits and handed straight back.
# 4. The chapel of rest
Visits are by appointment between ten and four, and last up to 40 minutes. Check the room and the nameplate yourself immediately beforehand. Only people named by the client may visit. Letters and drawings may be placed in the coffin, but for a cremation there must be no glass, no batteries and no shoes with rubber soles.
# 5. On the day
## 5.1 The conductor
The conductor is in charge from the moment the hearse leaves the yard. Drive the route the day before if there are roadworks. Arrive at the house 10 minutes early and wait round the corner. The conductor walks in front for the first hundred yards unless the family has asked otherwise.
## 5.2 Bearers
Four bearers are usual, and six are needed where the coffin and its occupant together exceed 115 kg. Relatives who wish to carry are shown how in the car park and must sign the disclaimer. Casual bearers are paid £42 for each funeral, through the payroll at the end of the month.
## 5.3 Flowers
List every tribute as it arrives and photograph them together. The cards are taken off after the service and posted to the client. Ask beforehand whether the flowers are to stay, go home or go to the hospice, which does not accept lettered tributes.
# 6. Afterwards
## 6.1 Cremated remains
Remains are fetched from the crematorium on Tuesdays and Fridays and entered in the register. They are released only to the client, or to someone with the client's written authority. We write at 3 months and again at 12 months to anyone who has not called. Cremated remains that are still unclaimed are retained for {ASHES_MONTHS} months in all, after which they are strewn in the garden of remembrance.
## 6.2 Gifts in memory
Collection boxes are opened by two people and banked in the separate donations account. A collection stays open for {DONATION_DAYS} calendar days after the date of the funeral, and is then closed and sent to the charity. The family gets a list of names and the total, but never the individual amounts.
## 6.3 Memorials
A new grave needs at least 9 months to settle before a headstone goes up. We supply a wooden marker in the meantime. We do not sell stones ourselves and take no commission from the mason.
# 7. Money
Third-party fees are asked for before the funeral. The final account is posted a week after it and is due in 28 days. A client who settles within 10 days is allowed {PROMPT_PERCENT}% off our own charges, but nothing off third-party fees, which we pass on at cost. Where a solicitor is dealing with the estate, send the account there and stop the reminders. Nobody is ever chased by telephone in the week of an anniversary or of Christmas.
# 8. Vehicles
Cars are washed before every funeral and never go out with less than half a tank. Nothing is eaten in them and the radio stays off. Report every scratch. If a hearse is off the road, ring Judith before hiring one from another firm.
# 9. Looking after ourselves
Some funerals stay with you, particularly those of children and of people you knew. Anyone may ask to be taken off one without giving a reason. After a night call-out you are not expected in before eleven. Never talk about a family outside this building, even kindly.
"""

PRICES = f"""Tolhurst & Wray: price list from 1 April 2026
Attended funeral, our own charges, including the hearse and four bearers: £2,395. Unattended cremation, all in: £1,290.
Bringing the person into our care is included within {FREE_MILES} miles of our premises. Beyond that we charge £{PER_MILE:.2f} for each further mile, measured one way only.
Limousine £235 each. Embalming £160. Orders of service £1.60 a copy. Saturday supplement £310.

Coffins and urns
The Denby, oak veneer, £520. The Harlow, solid oak, £1,480. The Meadow, woven willow, £{WILLOW}. The Kerala, banana leaf, £{BANANA_LEAF}. Plain cardboard, £340.
Oak casket for ashes £115. Scatter tube £28. Keepsake urn £44.

Fees paid to others
Crematorium, cemetery, minister, florist and newspaper fees are passed on at cost and are shown separately on your estimate.
A horse-drawn hearse, a piper or a dove release can be arranged. Please ask for a quotation."""

CEMETERY = f"""Elmstead Borough Council: cemetery charges 2026/27
Exclusive right of burial for 75 years (purchase of a new grave): adult £{RESIDENT_GRAVE}; cremated remains plot £385.
Interment: single depth £{INTERMENT}; double depth £760; cremated remains £190. The interment fee is payable in addition to the purchase of the grave.
Use of the cemetery chapel: £130. Permit for a headstone: £175.

Conditions
Where the deceased lived outside the borough, the fee for the exclusive right of burial is doubled. Interment fees are the same for everyone.
Notice of interment must reach the office 4 working days ahead. The last burial is at 2.30pm in winter and 3.30pm in summer."""

TEXTS = {
    "Prices/superseded/prices 2025.txt": "PRICE LIST April 2025 to March 2026\n\nAttended funeral £2,250. Limousine £220. Collection free within 20 miles, then £2.10 a mile.\nCoffins: Denby £495, Harlow £1,390, Meadow willow £810, Kerala banana leaf £745.\n",
    "Office/useful numbers.md": """# People we use

| Who | What | Phone |
|---|---|---|
| Rev. Anil Thomas | St Bride's | 07700 900318 |
| Fr Declan Moy | Sacred Heart | 07700 900741 |
| Corinne Abbey | civil celebrant | 07700 900526 |
| Hugh Latimer-Ross | humanist celebrant | 07700 900164 |
| Foxglove & Fern | florist | 07700 900837 |
| Petal Yard | florist | 07700 900209 |
| Garrick Memorials | mason | 07700 900473 |
| Ewan Strachan | piper | 07700 900692 |
| Blackthorn Carriages | horses | 07700 900955 |
""",
    "Office/partners 7 April.md": "# Partners' meeting, 7 April 2026\n\nThe new price list is in the window. The cold room is to be serviced in June.\n\nWestleigh crematorium will be shut for all of August to have its cremators relined. Hollin Park has offered us two extra slots a day.\n\nJudith will look at what the casual bearers get, as we lost two to another firm over the winter.\n",
    "Register/key to the register.txt": "One row for each funeral in 2025.\nTyp: CR = attended cremation, BU = burial, DC = direct (unattended) cremation\nVenue: WL = Westleigh crematorium, HP = Hollin Park crematorium, EC = Elmstead cemetery, CY = a churchyard\nCond = the conductor's initials. Own = our own charges in pounds. Disb = third-party fees in pounds.\nPlan: Y = paid from a prepaid plan\n",
    "Families/Pickering, Edna/arrangement notes.txt": "Edna Pickering, 91. Client is her son Graham. Cremation at Hollin Park.\nNot church people. Corinne is taking the service and will ring Graham. Flowers from Petal Yard, yellow, no lilies.\nDenby coffin. Glasses to go back to the family. Donations to the lifeboats.\n",
    "Families/Oduya, Samuel/arrangement notes.txt": "Samuel Oduya, 74. Client is his wife Comfort. Burial at Elmstead cemetery after a service at St Bride's, Rev. Thomas.\nAbout 200 expected. Sons and nephews will carry. Harlow coffin. Family will fill in the grave themselves, so take shovels.\n",
    "Families/Brandt, Ilse/arrangement notes.txt": "Ilse Brandt, 83. Client is her niece Katrin Vogel. Cremation at Westleigh, Hugh to lead.\nDonations to the dog rescue. Orders of service: niece thinks 40, will confirm.\n",
    "Families/McAllister, Roy/arrangement notes.txt": "Roy McAllister, 68. Client is his daughter Fiona. Cremation at Hollin Park, Fr Moy.\nPiper to play them in. Flowers from Foxglove & Fern, thistles if they can get them. Regimental tie to be worn.\n",
}

EMAILS = {
    "RE casuals": ("judith", "Mon, 20 Apr 2026 09:14:00 +0100", f"Not quite. From 1 May casual bearers get £{BEARER_PAY} a funeral. The handbook will catch up eventually.\n\nJudith\n\n> We keep losing casuals. Could we go from £42 to £50? Neil"),
    "FW Aunt Ilse booklets": ("bev", "Mon, 11 May 2026 16:40:00 +0100", "From the niece, not on the system yet.\n\n> I know I said 40, and then 55 on the phone, but her whole choir is coming. Please print 70. Katrin Vogel"),
    "limousine tyres": ("neil", "Thu, 07 May 2026 08:02:00 +0100", "Both limousines have had new front tyres, £612 altogether. The invoice is in Bev's tray."),
}  # fmt: skip

FUNERALS = """
F-2611|Harold Finch|Susan Finch|2026-04-28|11:00|Westleigh|S2
F-2614|Mavis Cole|Peter Dunn|2026-05-01|14:00|Hollin Park|S1
F-2615|Arthur Dunn|Linda Shaw|2026-05-06|10:30|Elmstead cemetery|S3
F-2618|Edna Pickering|Graham Pickering|2026-05-14|10:00|Hollin Park|S2
F-2619|Samuel Oduya|Comfort Oduya|2026-05-15|12:00|Elmstead cemetery|S1
F-2620|Joan Whitlock|Carl Whitlock|2026-05-15|15:30|Westleigh|S2
F-2622|Ilse Brandt|Katrin Vogel|2026-05-19|11:30|Westleigh|S3
F-2623|Roy McAllister|Fiona Reid|2026-05-20|13:00|Hollin Park|S2
F-2625|Dennis Pickford|Amy Pickford|2026-05-21|09:30|Hollin Park|S1
"""
INVOICES = """
8790|F-2611|2860|1185|4045
8794|F-2614|3150|1240|1240
8797|F-2615|3875|1730|2500
"""
ASHES = """
A71|Winifred Oakes|Tom Oakes|held
A74|Leonard Oakes|Tom Oakes|released
A75|George Oakley|Jean Oakley|held
A78|Stanley Oakes|Tom Oakes|held
A80|Harold Finch|Susan Finch|held
A81|Mavis Cole|Peter Dunn|held
"""
STAFF = {"S1": "Judith Wray", "S2": "Neil Tolhurst", "S3": "Marcus Bell", "S4": "Bev Tranter"}
ITEMS = {"LIM": "Limousine", "EMB": "Embalming", "OOS": "Order of service, per copy", "URN-K": "Keepsake urn", "URN-O": "Oak casket"}  # fmt: skip
EXTRAS = [(1, "F-2618", "LIM"), (2, "F-2618", "EMB"), (3, "F-2620", "EMB"), (4, "F-2620", "LIM"), (5, "F-2623", "LIM")]


def records(columns, text):
    rows = [[int(cell) if cell.isdigit() else cell for cell in line.split("|")] for line in text.strip().splitlines()]
    return {row[0]: dict(zip(columns.split(), row, strict=True)) for row in rows}


def state():
    return (
        records("ref deceased client date time venue conductor_id", FUNERALS),
        records("invoice_no ref own_charges third_party paid", INVOICES),
        records("id deceased client status", ASHES),
    )


def balance(invoice):
    return round(invoice["own_charges"] + invoice["third_party"] - invoice["paid"], 2)


def register():
    dice, rows = random.Random(17), []
    for n, day in enumerate(sorted(date(2025, 1, 2) + timedelta(dice.randrange(362)) for _ in range(520))):
        kind = dice.choices(["CR", "BU", "DC"], [6, 2, 2])[0]
        row = {
            "No": 1900 + n,
            "Date": day,
            "Typ": kind,
            "Venue": dice.choice(["EC", "EC", "CY"] if kind == "BU" else ["WL", "HP"]),
        }
        row["Cond"] = "" if kind == "DC" else dice.choice(["JW", "NT", "MB"])
        row["Own"] = 790 if kind == "DC" else dice.randrange(2600, 4300, 5)
        row["Disb"] = 450 if kind == "DC" else dice.randrange(950, 2400, 5)
        rows.append({**row, "Plan": dice.choice("YNNNN")})
    return rows


def build(folder):
    """Writes the files, and returns the tasks."""
    rows = register()
    files = {name: text.encode() for name, text in TEXTS.items()}
    files["Office/Staff handbook Oct25.docx"] = word(HANDBOOK)
    files["Prices/price list April 26 WINDOW COPY.pdf"] = pdf(PRICES)
    files["Prices/council cem fees.pdf"] = pdf(CEMETERY)
    sheet = [["Funeral register 2025"], [], list(rows[0]), *[list(row.values()) for row in rows]]
    files["Register/register 2025 (Bev).xlsx"] = workbook({"2025": sheet})
    for subject, (sender, sent, body) in EMAILS.items():
        message = EmailMessage()
        message["From"], message["To"] = f"{sender}@tolhurstwray.example", "office@tolhurstwray.example"
        message["Date"], message["Subject"] = sent, subject
        message.set_content(body, cte="quoted-printable")
        files[f"Mail/{subject}.eml"] = bytes(message)
    for name, data in files.items():
        path = Path(folder) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)

    funerals, invoices, ashes = state()
    venues = Counter(row["Venue"] for row in rows if row["Date"].month == 8)
    neils = [ref for ref, f in funerals.items() if f["conductor_id"] == "S2" and "2026-05-12" <= f["date"] <= "2026-05-17"]  # fmt: skip
    oakes = [key for key, urn in ashes.items() if urn["client"] == "Tom Oakes" and urn["status"] == "held"]
    closes = date.fromisoformat(funerals["F-2611"]["date"]) + timedelta(DONATION_DAYS)
    tasks = []

    def task(kind, *say, **outcome):
        tasks.append({"kind": kind, "say": list(say), **outcome})

    def act(say, *changes, kind="act", **outcome):
        task(kind, say, changes=list(changes), instructions=TODAY, **outcome)

    task("fact", "there's an urn on the shelf nobody has ever come for. how many months do we keep ashes before we scatter them ourselves", answer=ASHES_MONTHS)  # fmt: skip
    task("fact", "Lad from the rugby club wants to do some carrying for us as a casual. What's the pay per funeral now?", answer=BEARER_PAY, instructions=TODAY)  # fmt: skip
    task("hops", "need to ring whoever's taking Mrs Pickering's service, whats the number", answer="900526")
    task("working", "Gentleman has died at a hospice 68 miles from us. How much extra do we charge the family to fetch him?", answer=round((68 - FREE_MILES) * PER_MILE, 2), instructions=TODAY)  # fmt: skip
    task("working", "Family want a new single depth grave at Elmstead cemetery for their mum, she lived outside the borough. No chapel, no stone yet. What will the council's fees come to?", answer=2 * RESIDENT_GRAVE + INTERMENT)  # fmt: skip
    task("table", "accountant is asking what our own charges added up to on burials in 2025, leaving out the prepaid plan ones", answer=sum(row["Own"] for row in rows if row["Typ"] == "BU" and row["Plan"] == "N"))  # fmt: skip
    task("both", "That crem that's shutting for a month this summer - how many funerals did we have there in the same month of 2025? Count the unattended ones too.", answer=venues["WL"])  # fmt: skip
    task("absent", "how much do Blackthorn charge for the carriage with a pair of horses", answer=None)
    task("write", "Neil wants the names and numbers of the priest and the florist for the McAllister funeral, put them in mcallister.txt", file="mcallister.txt", holds=["Moy", "900741", "Foxglove", "900837"])  # fmt: skip
    task("chat", "How much is the willow coffin these days?", "and how much would they save with the banana leaf one?", answer=WILLOW - BANANA_LEAF)  # fmt: skip

    act("Crem have rung, Mrs Brandt has to be a day later. Same time.", ["reschedule", "F-2622", (date.fromisoformat(funerals["F-2622"]["date"]) + timedelta(1)).isoformat(), funerals["F-2622"]["time"]])  # fmt: skip
    act("Neil's lost his voice. Give Marcus the funerals he's conducting for the rest of this week, next week's can stay", *[["setConductor", ref, "S3"] for ref in neils])  # fmt: skip
    act("Peter Dunn popped in with a tin of shortbread for us, bless him, and paid everything left on his mum's bill by card", ["take_payment", 8794, float(balance(invoices[8794])), "card"])  # fmt: skip
    act("whitlock family are driving themselves now so take the limo off", ["remove_extra", 4])
    act("Tom Oakes has just collected all the ashes we still had for him, sign them out pls", *[["release_ashes", key] for key in oakes])  # fmt: skip
    act("Fiona Reid wants a limousine for her dad's funeral. Add one if there isn't one on there already.")
    act("how much are we still owed altogether on the invoices that have gone out?", answer=sum(map(balance, invoices.values())))  # fmt: skip
    act("Mrs Oduya would like 3 of the keepsake urns for the grandchildren's locks of hair, and 2 limousines. Put them on.", ["add_extra", "F-2619", "URN-K", 3], ["add_extra", "F-2619", "LIM", 2])  # fmt: skip

    act("Put the orders of service on Ilse Brandt's funeral, however many the niece finally settled on", ["add_extra", "F-2622", "OOS", 70], kind="mixed")  # fmt: skip
    act("Set the closing date on Harold Finch's donations, going by what the handbook says", ["close_donations_on", "F-2611", closes.isoformat()], kind="mixed")  # fmt: skip
    return tasks


CHANGING = ["reschedule", "setConductor", "take_payment", "add_extra", "remove_extra", "release_ashes", "close_donations_on"]  # fmt: skip


def system():
    """The user's own functions, and the list in which they record what they change."""
    funerals, invoices, ashes = state()
    extras = {n: {"line_id": n, "ref": ref, "code": code, "qty": 1} for n, ref, code in EXTRAS}
    changes = []

    def one(known, key, what):
        for each in known:
            if str(each).lower() == str(key).lower():
                return each
        raise ValueError(f"Unknown {what}: {key!r}")

    def named(row, name):
        words = [w for w in re.findall(r"\w+", (name or "").lower()) if w not in ("mr", "mrs", "ms", "miss")]
        return all(w in f"{row['deceased']} {row['client']}".lower() for w in words)

    def find_funerals(name: str = "", date_from: str | None = None, date_to: str | None = None) -> list[dict]:
        """Funerals on the books. name matches the deceased or the client. Dates are YYYY-MM-DD, inclusive."""
        first, last = (
            date.fromisoformat(day).isoformat() for day in (date_from or "2000-01-01", date_to or "2100-01-01")
        )
        return [dict(f) for f in funerals.values() if named(f, name) and first <= f["date"] <= last]

    def staffList() -> dict:
        return dict(STAFF)

    def item_codes() -> str:
        """what can go on a funeral as an extra"""
        return "\n".join(f"{code}\t{name}" for code, name in ITEMS.items())

    def get_extras(ref: str) -> list[dict]:
        """Extras already on a funeral, by funeral ref."""
        ref = one(funerals, ref, "funeral ref")
        return [{**line, "item": ITEMS[line["code"]]} for line in extras.values() if line["ref"] == ref]

    def salesLedger() -> str:
        """All issued invoices, as JSON. Pounds."""
        return json.dumps({"invoices": [{**invoice, "balance": balance(invoice)} for invoice in invoices.values()]})

    def ashes_register(name: str = "") -> list[dict]:
        """Cremated remains, held or released. name matches the deceased or the client."""
        return [dict(urn) for urn in ashes.values() if named(urn, name)]

    def reschedule(ref: str, day: str, time: str) -> dict:
        """Move a funeral. day is YYYY-MM-DD, time is HH:MM."""
        ref, day = one(funerals, ref, "funeral ref"), date.fromisoformat(day).isoformat()
        if not re.fullmatch(r"([01]\d|2[0-3]):[0-5]\d", time):
            raise ValueError("time must be HH:MM")
        funerals[ref].update(date=day, time=time)
        changes.append(["reschedule", ref, day, time])
        return dict(funerals[ref])

    def setConductor(funeralRef: str, staffId: str) -> str:
        """Replaces the conductor of a funeral."""
        ref, who = one(funerals, funeralRef, "funeral ref"), one(STAFF, staffId, "staff id")
        funerals[ref]["conductor_id"] = who
        changes.append(["setConductor", ref, who])
        return "OK"

    def take_payment(invoice_no: int, amount: float, method: Literal["card", "cheque", "transfer", "cash"]) -> str:
        """Record money received against an invoice."""
        number, amount = one(invoices, invoice_no, "invoice"), round(float(amount), 2)
        method = one(["card", "cheque", "transfer", "cash"], method, "method")
        invoices[number]["paid"] += amount
        changes.append(["take_payment", number, amount, method])
        return f"Received. Balance {balance(invoices[number]):.2f}"

    def add_extra(ref: str, code: str, qty: int = 1) -> dict:
        """Add an extra to a funeral. See item_codes."""
        ref, code, n = one(funerals, ref, "funeral ref"), one(ITEMS, code, "item code"), max(extras, default=0) + 1
        extras[n] = {"line_id": n, "ref": ref, "code": code, "qty": int(qty)}
        changes.append(["add_extra", ref, code, int(qty)])
        return dict(extras[n])

    def remove_extra(line_id: int) -> bool:
        line_id = one(extras, line_id, "line id")
        del extras[line_id]
        changes.append(["remove_extra", line_id])
        return True

    def release_ashes(ashes_id: str) -> str:
        """Sign one set of remains out to the client."""
        key = one(ashes, ashes_id, "ashes id")
        if ashes[key]["status"] != "held":
            raise ValueError(f"{key} has already been released")
        ashes[key]["status"] = "released"
        changes.append(["release_ashes", key])
        return "Released"

    def close_donations_on(ref: str, day: str) -> str:
        """Set the date (YYYY-MM-DD) on which a funeral's collection closes."""
        ref, day = one(funerals, ref, "funeral ref"), date.fromisoformat(day).isoformat()
        funerals[ref]["donations_close"] = day
        changes.append(["close_donations_on", ref, day])
        return "Saved"

    reading = [find_funerals, staffList, item_codes, get_extras, salesLedger, ashes_register]
    return [*reading, reschedule, setConductor, take_payment, add_extra, remove_extra, release_ashes, close_donations_on], changes  # fmt: skip
