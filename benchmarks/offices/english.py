"""An office that works in English.

A commercial printer: its shared folder, its job system, and everyday tasks on them. The world and its tasks are
model-written. Every person and firm is invented; numeric answers are computed.
"""

# ruff: noqa: E501

import csv
import io
import json
import random
import re
from datetime import date, timedelta
from email.message import EmailMessage
from pathlib import Path
from typing import Literal
from xml.sax.saxutils import escape

PLATE_WEEKS, OLD_UPFRONT, NEW_UPFRONT, CLAIM_DAYS, VAN_LEAD_DAYS = 14, 400, 650, 18, 4
GLOSS_SETUP, GLOSS_SHEET, VELVET_SETUP, VELVET_SHEET = 22, 0.07, 37, 0.16
HARD_PROOF, BANNER_METRE, HEM_AND_EYELETS, CARDS_500, ROUND_CORNERS = 27.5, 21, 18, 62, 17

HANDBOOK = f"""
# 1. Before you start
This handbook describes how work goes through Thackray & Lowe, from the first telephone call to the signature on the delivery note. Most of it was written after a job went wrong, and the older hands can tell you which job. Read it once in your first fortnight and afterwards use it to settle arguments.
It was last gone through in October 2025. Anything Judith sends round by e-mail after that date overrides these pages. Selling prices are not given here, as they move with the price of paper; look in the Prices folder. Where a customer has a signed contract with us, the contract comes first.
# 2. The building
## 2.1 Hours
The front counter opens at half past eight and shuts at five. The pressroom works two shifts, six until two and two until ten, with no late shift on a Friday. The first person in switches on the compressor and the plate processor, which needs 40 minutes to come up to temperature. The last one out walks the whole floor, empties the rag bins into the steel drum outside and pulls down the shutter.
## 2.2 Visitors
Customers who come to see their job on the press sign in, wear the yellow waistcoat and stay behind the painted line. Cover or turn over other people's work before they come through, especially election leaflets and examination papers. Children and dogs stay in reception. Paper lorries reverse into the yard only with one of us watching them in.
## 2.3 Safety
Only those named on the card above the guillotine may use it, and the light beam is tested at the start of every shift. Wear ear defenders near the folder. Never wipe a turning cylinder, however slowly it is going. Blanket wash lives in the red cabinet, and no more than one can is out at a time. Every cut and near miss goes in the accident book on the day, even when a plaster was all it needed.
# 3. Estimating
## 3.1 Taking an enquiry
Get the finished size, the number of pages, the paper, the colours, the quantity and the day it is needed. Ask what the thing is for, because people often ask for what they had last time when something cheaper would suit them better. Count pages and not leaves, and check that the customer is doing the same. A stitched booklet must come to a multiple of four.
## 3.2 Estimates
An estimate holds for 21 days. Always show a run-on price, since the second thousand costs far less than the first and customers seldom know it. Short runs go on the digital presses and long ones on litho; near the crossover, cost it both ways. Anything over £5,000 is checked by a second estimator before it leaves the building. Do not match a competitor's price on the strength of a telephone call. Ask to see it, as it is usually for lighter paper.
## 3.3 New customers
A customer without an account pays in full before we print if the order comes to more than £{OLD_UPFRONT}. Below that figure they may pay on collection. An account can be opened after three paid orders and two trade references. Political parties and anyone promoting a single event pay first whatever the amount, because once the day has passed there is often nobody left to invoice.
# 4. Artwork
## 4.1 What we accept
We ask for a press-ready PDF with the fonts embedded, 3 mm of bleed and pictures at 300 dots to the inch. Every file goes through preflight on the day it arrives. The studio will quietly put right anything that takes less than ten minutes; beyond that, ring the customer and agree a charge before starting. Word processor files are accepted, with a warning that lines may break differently on our machines.
We do not correct a customer's spelling without asking, but we do mention it. Look hardest at dates, telephone numbers and the largest headline, which is the one line that nobody ever reads. Do not copy banknotes, certificates or another firm's trade mark, and take anything that makes you uneasy to a director.
## 4.2 Proofs
Nothing is printed without approval in writing. A customer who says on the telephone that it all looks fine is asked to put that in an e-mail. The first PDF proof and one round of corrections are in the price. A screen is no guide to colour, so recommend a hard-copy proof for food, fabric and faces. If a proof has been out for 5 working days, chase it and explain that the delivery date moves with it.
## 4.3 Keeping files
Approved artwork is archived under the job number for seven years. Native files made by our studio belong to us until the design has been paid for. Address lists for mailings are different: they are held on the locked drive only, and wiped 30 days after the mailing has gone. Originals lent to us, such as photographs and paintings, go back by hand or by signed-for post.
# 5. The pressroom
## 5.1 The job bag
Every job travels with its bag, which holds the ticket, the approved proof and a sample of the last printing if there was one. If the ticket and the proof disagree, stop and ask. Changes are written on the ticket in red and initialled. A change passed on by word of mouth across a running press has not been passed on.
## 5.2 Running
The minder signs the first good sheet and pulls one in every 500 to compare with it. Paper stands in the pressroom in its wrappers overnight before it is used, or it will curl and crease. Heavy solids on uncoated stock need a full day to dry before they are backed up or cut. Allow overs for each finishing process, and count the sheets before washing up, since going back on for the last hundred costs as much as the first thousand.
## 5.3 After the run
Once an order has been despatched, its lithographic plates are gummed, sleeved and hung in the rack behind the processor. They are retained for {PLATE_WEEKS} weeks in case of a repeat, and then go to the metal merchant with the rest of the aluminium. Cutting formes and foil blocks belong to the customer who paid for them and stay on the mezzanine for 3 years. Six file copies of everything go in the sample drawers.
## 5.4 Breakdowns
Tell the production manager before ringing an engineer, so that the work can be moved. Note the error code and the counter reading. Do not take off guards or covers to have a look. When a stoppage is going to make a job late, the customer hears it from us that day, along with a new date that we are sure of.
# 6. Paper and ink
House stocks are counted on Monday mornings and topped up from the merchant. Specials are ordered against a job number, and only after the order is confirmed, because they cannot be sent back. Check each pallet for crushed corners and damp before signing for it. Use the oldest first. Offcuts of a useful size are kept for the digital presses, and the rest go to the primary school or into the baler.
Certified paper is racked on its own and the certificate number goes on the ticket. The logo may be printed only if every sheet in the job, cover included, is certified. Mixed inks are labelled with the recipe and the date, and thrown out after 12 months. Waste ink and solvent leave with the licensed carrier and never go down the sink.
# 7. Finishing and outwork
We fold, crease, stitch and drill ourselves. Laminating, foiling and case binding are sent out. Work sent out goes with a purchase order, a marked sample and a count, and is counted again when it comes back. Anything heavier than 170 gsm is creased before it is folded. Make up one copy by hand and read the page numbers before running the stitcher. Outworkers do not contact our customers and do not put their own labels on our boxes.
# 8. Despatch
## 8.1 Packing
No carton weighs more than 12 kg. Each has a sample taped to the end and a label with the quantity and the job number. Work for trade customers goes in plain boxes with their delivery note and nothing that mentions us. Pallets are wrapped and given a board on top, as somebody will always stand something wet on them.
## 8.2 Deliveries
Our own van covers the town and twenty miles around it, with a morning and an afternoon run. Everything further goes by carrier. The driver gets a signature and a printed name, and does not leave boxes on a step. Programmes, tickets and other print for a dated event are booked on the morning run exactly {VAN_LEAD_DAYS} calendar days before the event, which leaves time to put a mistake right without the boxes being mislaid at the venue.
## 8.3 Collections
Ring the customer when the work is on the shelf, and again after a week. Take payment before the boxes are carried out to the car. Orders still on the shelf after two months are invoiced regardless and moved upstairs.
# 9. When it goes wrong
## 9.1 Complaints
Ask for some copies back and compare them with the signed proof and our file copies before offering an opinion. A customer must notify us of a fault within {CLAIM_DAYS} calendar days after the date of delivery, and later claims are not accepted. If the fault is ours we reprint first and hold the inquest afterwards. If it was on the proof they approved, we are sorry and will reprint at cost. A shortfall of up to 5 per cent is credited and not made up.
## 9.2 Spoilage
Every reprint gets a spoilage form that says what happened and what it cost. The form is there to find causes and not culprits, and nobody has ever been dismissed for filling one in. Spoiled work with names or prices on it is shredded. The forms are read out at the production meeting each month.
# 10. Accounts
Invoices go out the day after delivery and are due in 30 days. Books, leaflets and newsletters are mostly free of VAT, while stationery and posters are not; when in doubt ask Wendy, and do not guess in front of the customer. Extras are put on the job when they arise, since nobody remembers them at the end of the month. Postage for mailings is always paid in advance. Only a director may agree a credit note above £150.
# 11. Staff
Holidays are booked on the wall chart, and two minders from the same shift cannot be off together. Nobody takes leave in the three weeks before an election. Overtime is agreed beforehand and paid at time and a half. You may have small jobs of your own printed for the cost of the materials, provided that they have a ticket like any other. What you read on a customer's job stays in the building.
"""

LAMINATING = [
    [
        "Calder Trade Finishers: laminating prices 2026",
        "For trade customers, from 2 February 2026. Prices are for SRA2 sheets, one side, and exclude VAT.",
        f"Gloss: make-ready £{GLOSS_SETUP} a job, then {GLOSS_SHEET * 100:.0f}p a sheet.",
        "Matt: make-ready £26 a job, then 9p a sheet.",
        f"Soft-touch: make-ready £{VELVET_SETUP} a job, then {VELVET_SHEET * 100:.0f}p a sheet.",
        "The make-ready does not include any sheets. Collection and return are free on our daily round.",
    ],
    [
        "Conditions",
        "Sheets must be dry and free of excess spray powder, with a 15 mm grip edge. Tell us if the work was printed digitally, as it needs a different adhesive.",
        "The usual turnround is two working days. We also offer hot foiling and embossing, which are priced job by job from the artwork.",
        "Any claim against us must be made within 7 days of return and is limited to the value of our own work. Accounts are due at the end of the following month.",
    ],
]
SERVICE = [
    [
        "Orrell Digital Systems: service agreement 7731",
        "Customer: Thackray & Lowe Ltd. Equipment: two Varo colour presses. Term: 48 months from 1 September 2024.",
        "The agreement covers parts, labour and toner. It does not cover paper, staples, or damage from media outside the published range.",
        "Each colour impression is charged at 3.4p and each black impression at 0.6p. Meters are read remotely on the last day of the month.",
    ],
    [
        "Calling us out",
        "Telephone 0161 496 0322 with the serial number. We aim to attend within 6 working hours. Visits on a Saturday are charged at £140 each.",
        "The customer keeps the room between 18 and 25 degrees and carries out the daily cleaning described in the operator's guide.",
    ],
    [
        "Ending the agreement",
        "Either side may end the agreement at the close of the term by giving 90 days' notice in writing. Otherwise it runs on from year to year. Charges may rise once a year by no more than 5 per cent.",
    ],
]

TEXTS = {
    "Prices/counter prices 2026.md": f"""# Counter prices from 5 January 2026

Before VAT.

| Item | 250 | 500 | 1,000 |
|---|---|---|---|
| Business cards, 400 gsm | £44 | £{CARDS_500} | £88 |
| Letterheads, 120 gsm | £58 | £81 | £119 |
| Compliment slips | £36 | £49 | £72 |

Rounded corners on cards add £{ROUND_CORNERS} to the order, whatever the quantity.

## Banners

PVC is £{BANNER_METRE} a square metre and mesh is £26. Hemming with eyelets is £{HEM_AND_EYELETS} a banner.
""",
    "Prices/superseded/counter prices 2025.md": """# Counter prices 2025 (not to be used after 4 January 2026)

Business cards: 250 for £40, 500 for £56, 1,000 for £82. Rounded corners £14. Letterheads: 500 for £75.
PVC banners £19 a square metre, hem and eyelets £15. Hard-copy proof £24.
""",
    "Prices/extras - what to add.txt": f"""EXTRAS (2026, before VAT) - put them on the job in the system

Hard-copy colour proof ......... £{HARD_PROOF:.2f}
Further PDF proof .............. £8.00
Replacement plate .............. £16.50
Studio time, per hour .......... £48.00
Second delivery address ........ £13.00

No handling charge goes on top of these.
""",
    "Prices/Neil's ideas NOT AGREED.txt": """Just thinking aloud, don't quote from this

Hard proofs ought to be £35, the paper alone has doubled. Could we do 500 cards for a flat £59 to see off the internet people?
Maybe a loyalty rise of 30% on limits instead. Talk to Judith after the summer.
""",
    "Suppliers/who we use v5.md": """# Suppliers

The code is the one in the system's exports.

| Code | Firm | For | Contact | Phone |
|---|---|---|---|---|
| PEN | Pennant Paper | house papers | Rosa Quill | 07700 900318 |
| ASH | Ashgrove Boards | board, specials | Tim Adeyemi | 07700 900541 |
| INK | Marlin Inks | ink, blankets | Sunil Dara | 07700 900726 |
| CAL | Calder Trade Finishers | laminating, foil | Bev Horrocks | 07700 900184 |
| EDG | Truedge | guillotine blade grinding | Karl Ostrow | 07700 900463 |
| SWF | Swiftline | carrier | Donna Platt | 07700 900852 |
| RDK | Red Kite Freight | carrier | Yusuf Demir | 07700 900609 |
| MOR | Moorland Express | carrier | Alec Binns | 07700 900277 |
| LOO | Loopback Recycling | waste | Ingrid Falk | 07700 900935 |
| TIP | Tipton Reclaim | waste | Barry Nunn | 07700 900046 |
""",
    "Production/exports/read me first.txt": """The 2025 exports (Wendy)

jobs_2025_FULL.csv has one line for each job delivered in 2025.
  jno = job number; d_out = date despatched; acct = customer account; val = invoice value in pounds before VAT
  proc: L = litho, D = digital, W = wide format
  via = how it went: VAN = our van, COL = collected, otherwise the carrier's code from the supplier list

spoilage 2025 (2).csv has one line for each job that had to be reprinted. Match on jno.
  cost = what the reprint cost us, in pounds; why: A = artwork, P = press, F = finishing, T = damaged in transit
""",
    "Meetings/prod mtg 9 Mar 26.md": """# Production meeting, 9 March 2026

Present: Judith, Neil, Wendy, Oskar, Tasha.

Waste paper. Two firms tendered for taking the bales. Tipton offered slightly more a tonne but could only come monthly, so the
contract goes to Loopback Recycling from April.

Credit limits. Paper has gone up and good customers keep hitting their limits. Any account that passes its yearly review in 2026 has
its limit raised by 15%, with no rounding.

The folder's rollers are glazed again. Oskar to order a set.
""",
    "Meetings/prod mtg 13 Apr 26.md": """# Production meeting, 13 April 2026

Present: Judith, Wendy, Oskar, Tasha. Neil was at the trade show.

We have stopped using Moorland Express, after a second pallet was left out in the rain. Swiftline were late twice in March and have
had a warning, but stay on for now.

Three spoilage forms this month, two of them from changes that never reached the ticket. Tasha asked that jobs be marked despatched
when they leave and not at the end of the week. The yard gate needs a new padlock.
""",
    "Meetings/last year/march.txt": """Production meeting 10 March 2025

Accounts that pass their review this year go up by 10%. Tipton Reclaim keep the waste paper contract for another twelve months.
The new apprentice starts after Easter. Somebody has been leaving the baler full.
""",
    "Office/extensions.txt": """Judith Thackray, managing director, 11
Neil Lowe, sales director, 12
Wendy Achterberg, accounts, 14
Oskar Brandt, production manager, 21
Tasha Greaves, front counter and despatch, 10
""",
    "Office/FRANKING MACHINE.txt": "If it says no connection, unplug the grey lead and count to twenty. Ask Wendy before topping it up. Labels are in the second drawer.\n",
    "Customers/proof email wording.md": """Dear [name],

Your proof is attached. Please check every name, date and number, as we print exactly what you approve. Reply with the word APPROVED
or with a list of changes. The delivery date we gave you counts from your reply.

Thackray & Lowe
""",
    "Customers/Larkfield School - notes.txt": """No deliveries between 8.15 and 9 or after 3, because of the buses. Go to the bursar's door and not main reception. They need their order
number on every invoice or it comes straight back. The crest must be the green one; the blue was dropped years ago.
""",
}

EMAILS = [
    (
        "RE paying up front",
        "Judith Thackray <judith@thackraylowe.example>",
        "Tue, 21 Apr 2026 09:14:00 +0100",
        f"""Not that far, but I take the point. From today people without an account only have to pay before we print when the order is over £{NEW_UPFRONT}. Ignore the figure in the handbook. No change for elections and events.

Judith

> We lost two decent orders last week by asking for the money first. £{OLD_UPFRONT} is nothing now.
> Could we make it £800? Tasha
""",
    ),
    (
        "Re foil on the menus",
        "Bev Horrocks <bev@caldertrade.example>",
        "Thu, 30 Apr 2026 15:40:00 +0100",
        """Yes we have the copper foil in. I can't give you a price until I have seen how big the block is, so send the artwork over. The drilling you asked about would be £32.

Bev

> Bev, can you do copper foil on the Saffron Door menus? And what for drilling the swing tags, ours is in bits. Oskar
""",
    ),
    (
        "FW spring bank holiday",
        "Wendy Achterberg <wendy@thackraylowe.example>",
        "Tue, 05 May 2026 10:02:00 +0100",
        "We are shut on Monday 25 May. Pennant will not deliver on the Tuesday either, so get paper orders in by the Thursday before.\n",
    ),
    (
        "Re Re prospectus cover",
        "Helen Amory <bursar@larkfield.example>",
        "Fri, 08 May 2026 12:27:00 +0100",
        """The second one, please. The head does not like the boy with the trombone.

> Here are both covers again, a little lighter.
>> Could we see it with the science block instead?
""",
    ),
]

CUSTOMERS = [  # account, name, contact, credit limit, overdue
    ("AC0412", "Larkfield School", "Helen Amory", 4000, 0),
    ("AC0437", "Saffron Door Restaurant", "Ravi Menon", 1200, 386.4),
    ("AC0455", "Holme Valley Operatic Society", "Denise Cropper", 1500, 0),
    ("AC0468", "Bexley Stone Architects", "Martin Bexley", 2600, 912),
    ("AC0473", "Holme Brewery", "Jo Tranter", 5500, 1475.25),
    ("AC0489", "Pickard Seeds", "Alice Pickard", 7400, 0),
    ("AC0502", "Norland Museum", "Theo Vance", 3000, 228),
    ("AC0516", "Fenwick Dairies", "Colm Devlin", 2200, 640.8),
    ("AC0521", "Juniper Bridal", "Mei Lawson", 800, 0),
]
PRESSES = [
    ("M1", "Big Hartmann", "litho"),
    ("M2", "Little Hartmann", "litho"),
    ("M5", "Varo 900", "digital"),
    ("M6", "Varo 400", "digital"),
    ("M8", "Widejet", "wide format"),
]
JOBS = [  # number, account, title, quantity, stage, press, due, value
    (26311, "AC0412", "Spring newsletter", 900, "despatched", "M5", "2026-04-17", 410),
    (26318, "AC0473", "Beer mats", 20000, "despatched", "M1", "2026-04-24", 1180),
    (26324, "AC0489", "Autumn bulb catalogue", 12000, "approved", "M1", "2026-06-05", 6240),
    (26327, "AC0412", "Prospectus", 1500, "on_proof", "M1", "2026-06-12", 2870),
    (26331, "AC0437", "Dinner menus", 120, "on_proof", "M6", "2026-05-27", 295),
    (26334, "AC0473", "Pump clips", 600, "approved", "M6", "2026-05-21", 340),
    (26338, "AC0502", "Gallery guide", 5000, "approved", "M2", "2026-05-29", 965),
    (26340, "AC0455", "Show programmes", 1400, "approved", "M5", "2026-06-12", 780),
    (26343, "AC0516", "Order pads", 250, "approved", "M2", "2026-05-22", 520),
    (26347, "AC0468", "Practice brochure", 300, "on_proof", None, "2026-06-02", 690),
    (26349, "AC0473", "Festival posters", 80, "on_proof", "M8", "2026-05-28", 264),
    (26352, "AC0489", "Seed packets", 36000, "approved", "M2", "2026-06-19", 2150),
    (26356, "AC0412", "Sports day certificates", 450, "on_proof", None, "2026-06-09", 135),
    (26358, "AC0521", "Swing tags", 2000, "approved", None, "2026-05-26", 310),
    (26361, "AC0502", "Entrance banner", 2, "on_proof", "M8", "2026-06-01", 188),
    (26365, "AC0516", "Price lists", 700, "approved", None, "2026-06-03", 176),
    (26302, "AC0516", "Milk round leaflets", 8000, "despatched", "M2", "2026-04-09", 455),
]
PAPERS = [
    ("S-130", "Silk 130 gsm", 42),
    ("S-170", "Silk 170 gsm", 9),
    ("G-170", "Gloss 170 gsm", 25),
    ("U-120", "Uncoated 120 gsm", 31),
    ("R-300", "Recycled board 300 gsm", 6),
]
STAGES = ("on_proof", "approved", "despatched", "cancelled")
NOT_THERE = [
    *["not in the", "no price", "not give", "n't give", "not say", "n't say", "not list", "n't list", "no figure"],
    *["not contain", "n't contain", "no record", "not available", "unable to find", "not been quoted", "no quote"],
    *["not quoted", "not yet quoted", "not priced", "not been priced", "no fixed price", "job by job", "not known"],
]


def money(amount):
    return round(float(amount), 2)


def saved(office_file):
    out = io.BytesIO()
    office_file.save(out)
    return out.getvalue()


def handbook():
    from docx import Document

    document = Document()
    document.add_heading("Thackray & Lowe Printers: Works Handbook", 0)
    for line in HANDBOOK.strip().splitlines():
        if line.startswith("#"):
            marks, title = line.split(" ", 1)
            document.add_heading(title, len(marks))
        else:
            document.add_paragraph(line)
    return saved(document)


def pdf(pages):
    from reportlab.lib.styles import getSampleStyleSheet
    from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate

    styles, story, out = getSampleStyleSheet(), [], io.BytesIO()
    for title, *paragraphs in pages:
        story.append(Paragraph(escape(title), styles["Heading1"]))
        story += [*(Paragraph(escape(text), styles["BodyText"]) for text in paragraphs), PageBreak()]
    SimpleDocTemplate(out, invariant=1, title=pages[0][0]).build(story[:-1])
    return out.getvalue()


def workbook():
    from openpyxl import Workbook

    book = Workbook()
    accounts, plant = book.active, book.create_sheet("Plant")
    accounts.title = "Accounts"
    for row in [["Main accounts, May 2026"], [], ["Account", "Customer", "Contact", "Looked after by"]]:
        accounts.append(row)
    for n, customer in enumerate(CUSTOMERS):
        accounts.append([*customer[:3], "Tasha" if n % 3 else "Neil"])
    for row in [["Plant list"], [], ["Code", "Machine", "Process"], *PRESSES]:
        plant.append(row)
    return saved(book)


def exports():
    dice, jobs, spoiled = random.Random(73), [], []
    for n, offset in enumerate(sorted(dice.randrange(2, 357) for _ in range(1080))):
        process = dice.choices("LDW", [4, 7, 2])[0]
        job = {
            "jno": 25001 + n,
            "d_out": (date(2025, 1, 1) + timedelta(offset)).isoformat(),
            "acct": f"AC{dice.randrange(300, 522):04}",
            "proc": process,
            "val": money(40 + dice.expovariate(1 / (900 if process == "L" else 210))),
            "via": dice.choices(["VAN", "COL", "SWF", "RDK", "MOR"], [10, 5, 4, 2, 3])[0],
        }
        jobs.append(job)
        if dice.random() < 0.09:
            cost = money(job["val"] * dice.uniform(0.3, 0.7))
            spoiled.append({"form": 501 + len(spoiled), "jno": job["jno"], "why": dice.choice("APFT"), "cost": cost})
    return jobs, spoiled


def table(rows):
    out = io.StringIO()
    writer = csv.DictWriter(out, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue().encode()


def task(kind, *say, **outcome):
    if "number" in outcome:
        number = outcome["number"]
        places = 0 if number == int(number) else 2
        outcome["answer"] = sorted({f"{number:.{places}f}", f"{number:,.{places}f}"})
    return {"kind": kind, "say": list(say), **outcome}


def build(folder):
    """Writes the files, and returns the tasks."""
    jobs, spoiled = exports()
    files = {name: text.encode() for name, text in TEXTS.items()}
    files["Office/Works Handbook (Oct 25) final2.docx"] = handbook()
    files["Suppliers/Calder price list_2026.pdf"] = pdf(LAMINATING)
    files["Suppliers/Orrell agreement signed.pdf"] = pdf(SERVICE)
    files["Customers/main accounts + plant.xlsx"] = workbook()
    files["Production/exports/jobs_2025_FULL.csv"] = table(jobs)
    files["Production/exports/spoilage 2025 (2).csv"] = table(spoiled)
    for subject, sender, sent, body in EMAILS:
        message = EmailMessage()
        message["From"], message["To"] = sender, "office@thackraylowe.example"
        message["Date"], message["Subject"] = sent, subject
        message.set_content(body, cte="quoted-printable")
        files[f"kept mail/{subject}.eml"] = bytes(message)
    for name, data in files.items():
        path = Path(folder) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)

    litho = {job["jno"] for job in jobs if job["proc"] == "L"}
    last = date(2026, 5, 8) + timedelta(CLAIM_DAYS)
    overdue = {row[0]: row[4] for row in CUSTOMERS}
    quantity = {job[0]: job[3] for job in JOBS}
    soonest = min((job for job in JOBS if job[5] is None), key=lambda job: job[6])
    van_day = date(2026, 6, 16) - timedelta(VAN_LEAD_DAYS)

    return [
        task(
            "fact",
            "customer might want the same litho job again later on. how many weeks do we hang on to the plates before they get scrapped",
            number=PLATE_WEEKS,
        ),
        task(
            "fact",
            "Walk-in with no account wants letterheads. How big can the order be these days before I have to take the money first?",
            number=NEW_UPFRONT,
        ),
        task(
            "hops",
            "baler's full. whats the phone number for the lot who have the waste paper contract now",
            answer=["900935", "900 935"],
        ),
        task(
            "working",
            "What will Calder charge us to soft-touch 850 sheets, one side, ex VAT?",
            number=money(VELVET_SETUP + 850 * VELVET_SHEET),
        ),
        task(
            "working",
            "We delivered some leaflets on 8 May 2026 and the customer's muttering about the colour. What's the last date they can report a fault to us?",
            answer=[
                f"{last.day} May",
                f"{last.day}th May",
                f"{last.day}th of May",
                f"May {last.day}",
                last.isoformat(),
                f"{last.day}/05",
                f"{last.day}/5/",
            ],
        ),
        task(
            "table",
            "Judith's asking what reprints of litho jobs cost us in total in 2025",
            number=money(sum(row["cost"] for row in spoiled if row["jno"] in litho)),
        ),
        task(
            "both",
            "that carrier we dropped in April, how many of our 2025 jobs went out with them?",
            number=sum(job["via"] == "MOR" for job in jobs),
        ),
        task("absent", "how much is Calder charging for the copper foil on the menus", answer=NOT_THERE),
        task(
            "write",
            "Oskar's off next week. Put the firm name and phone number for our ink supplier and the blade grinders in cover.txt",
            file="cover.txt",
            holds=["Marlin", "900726", "Truedge", "900463"],
        ),
        task(
            "chat",
            "What do we charge for 500 business cards, before VAT?",
            "oh she wants the corners rounded too. total?",
            number=CARDS_500 + ROUND_CORNERS,
        ),
        task(
            "act",
            "Larkfield have emailed, they're happy with the prospectus proof so it's good to go",
            changes=[["job_set_stage", 26327, "approved"]],
        ),
        task(
            "act",
            "Long chat with Jo at the brewery, they've won some award for the stout and she's over the moon. Upshot is she needs 750 pump clips now, can you change it.",
            changes=[["job_amend_qty", 26334, 750]],
        ),
        task(
            "act",
            "Little Hartmann has thrown a bearing. Shift everything on it that hasn't been despatched onto the Big Hartmann",
            changes=[["job_to_press", job[0], "M1"] for job in JOBS if job[5] == "M2" and job[4] != "despatched"],
        ),
        task(
            "act",
            "pickard want 15% more seed packets pls",
            changes=[["job_amend_qty", 26352, round(quantity[26352] * 1.15)]],
        ),
        task(
            "act",
            "If Fenwick Dairies are more than £750 overdue drop their credit limit to £1,000. If not leave it and just tell me what's overdue.",
            changes=[],
            number=overdue["AC0516"],
        ),
        task(
            "act",
            "Varo 400 is standing idle. Of the jobs with no press yet, put the one that's due soonest on it.",
            changes=[["job_to_press", soonest[0], "M6"]],
        ),
        task(
            "act",
            "whats the total value of the jobs still out on proof?",
            changes=[],
            number=sum(job[7] for job in JOBS if job[4] == "on_proof"),
        ),
        task("act", "we're nearly out of the 170 silk, order 24 reams", changes=[["po_raise", "S-170", 24]]),
        task(
            "mixed",
            "Bexley Stone have asked for a hard copy proof of their brochure. Stick the usual charge on the job.",
            changes=[["job_extra", 26347, money(HARD_PROOF)]],
        ),
        task(
            "mixed",
            "The operatic society's show is on 16 June 2026. Book the van for their programmes for when the handbook says event print should go.",
            changes=[["van_book", 26340, van_day.isoformat(), "am"]],
        ),
    ]


CHANGING = ["job_set_stage", "job_to_press", "job_amend_qty", "job_extra", "cust_limit", "van_book", "po_raise"]


def system():
    """The user's own functions, and the list in which they record what they change."""
    customers = {
        row[0]: dict(zip(["acct", "name", "contact", "credit_limit"], row[:4], strict=True)) for row in CUSTOMERS
    }
    columns = ["jno", "acct", "title", "qty", "stage", "press", "due", "value"]
    jobs = {row[0]: dict(zip(columns, row, strict=True)) for row in JOBS}
    presses = {code: {"code": code, "name": name, "process": process} for code, name, process in PRESSES}
    papers = {sku: {"SKU": sku, "Desc": name, "ReamsInStock": reams} for sku, name, reams in PAPERS}
    runs = [{"jno": 26334, "day": "2026-05-21", "run": "pm"}, {"jno": 26343, "day": "2026-05-22", "run": "am"}]
    changes = []

    def one(records, key, what):
        for known in records:
            if str(known) == str(key):
                return known
        raise ValueError(f"No such {what}: {key!r}")

    def cust_find(q: str = "") -> list[dict]:
        """Customer accounts. q matches part of the firm's or the contact's name; blank gives all."""
        parts = re.findall(r"\w+", (q or "").lower())
        return [
            dict(row)
            for row in customers.values()
            if all(part in f"{row['acct']} {row['name']} {row['contact']}".lower() for part in parts)
        ]

    def job_query(acct: str | None = None, stage: str | None = None, press: str | None = None) -> list[dict]:
        """Jobs on the board.

        Args:
            acct: customer account code
            stage: on_proof, approved, despatched or cancelled
            press: machine code
        """
        wanted = {}
        if acct:
            wanted["acct"] = one(customers, acct, "account code")
        if stage:
            wanted["stage"] = one(STAGES, stage, "stage")
        if press:
            wanted["press"] = one(presses, press, "machine code")
        return [dict(job) for job in jobs.values() if all(job[key] == value for key, value in wanted.items())]

    def plant() -> list[dict]:
        return [dict(press) for press in presses.values()]

    def StockList() -> list[dict]:
        """house papers"""
        return [dict(paper) for paper in papers.values()]

    def aged_debt() -> str:
        """Accounts with overdue invoices, as JSON."""
        return json.dumps(
            {
                "as_at": "2026-05-14",
                "lines": [{"acct": row[0], "customer": row[1], "overdue": row[4]} for row in CUSTOMERS if row[4]],
            }
        )

    def van_sheet() -> list[dict]:
        """Deliveries booked on our van."""
        return [dict(run) for run in runs]

    def job_set_stage(jno: int, stage: Literal["on_proof", "approved", "despatched", "cancelled"]) -> dict:
        """Move a job to another stage."""
        jno, stage = one(jobs, jno, "job number"), one(STAGES, stage, "stage")
        jobs[jno]["stage"] = stage
        changes.append(["job_set_stage", jno, stage])
        return dict(jobs[jno])

    def job_to_press(jno: int, machine: str) -> str:
        """Plans a job on a press (machine code), taking it off any other."""
        jno, machine = one(jobs, jno, "job number"), one(presses, machine, "machine code")
        jobs[jno]["press"] = machine
        changes.append(["job_to_press", jno, machine])
        return "done"

    def job_amend_qty(jno: int, qty: int) -> dict:
        """Store a new total quantity on a job."""
        jno, qty = one(jobs, jno, "job number"), round(float(qty))
        jobs[jno]["qty"] = qty
        changes.append(["job_amend_qty", jno, qty])
        return dict(jobs[jno])

    def job_extra(jno: int, pounds: float, desc: str = "") -> str:
        """Add a chargeable extra to a job, ex VAT."""
        jno = one(jobs, jno, "job number")
        jobs[jno]["value"] = money(jobs[jno]["value"] + money(pounds))
        changes.append(["job_extra", jno, money(pounds)])
        return f"Job value now {jobs[jno]['value']:.2f}"

    def cust_limit(acct: str, new_limit: float) -> dict:
        """Set an account's credit limit."""
        acct = one(customers, acct, "account code")
        customers[acct]["credit_limit"] = money(new_limit)
        changes.append(["cust_limit", acct, money(new_limit)])
        return dict(customers[acct])

    def van_book(jno: int, day: str, run: Literal["am", "pm"] = "am") -> dict:
        """Put a job on the van. day is YYYY-MM-DD."""
        jno, run = one(jobs, jno, "job number"), one(("am", "pm"), run, "run")
        runs.append({"jno": jno, "day": date.fromisoformat(str(day)).isoformat(), "run": run})
        changes.append(["van_book", *runs[-1].values()])
        return dict(runs[-1])

    def po_raise(sku: str, reams: int) -> str:
        """Purchase order to the paper merchant."""
        sku, reams = one(papers, sku, "SKU"), round(float(reams))
        changes.append(["po_raise", sku, reams])
        return f"PO{8840 + len(changes)} sent"

    return [
        cust_find,
        job_query,
        plant,
        StockList,
        aged_debt,
        van_sheet,
        job_set_stage,
        job_to_press,
        job_amend_qty,
        job_extra,
        cust_limit,
        van_book,
        po_raise,
    ], changes
