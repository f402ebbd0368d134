# ruff: noqa: E501
"""Clerical work over many files, in the office of a wholesale plant nursery. Model-written; everything in it is invented.

"rows" lists the expected data rows of the table saved as "file": each row's values must appear in one row, in any column
order, and the table must have no other data rows. "holds" lists strings that the text of "file" must hold.
"""

import csv
import io
import random
import re
import zipfile
from datetime import date, timedelta
from email.message import EmailMessage

from docx import Document
from openpyxl import Workbook
from reportlab.pdfgen.canvas import Canvas

NURSERY = ["Sallow Fen Nurseries", "Long Drove, Upper Tydney", "Tydney TY9 2RH"]
CUSTOMERS = {
    "Hatherley": "Hatherley Garden Centre Ltd",
    "Corvane": "Corvane Landscapes",
    "Wrenfield": "Wrenfield Town Council",
    "Ambrey": "Ambrey Hall Estate",
    "Tolliver": "Tolliver Farm Shops",
}
# path, customer, number, date, carriage in pence, lines of (description, quantity, unit price in pence)
ORDERS = [
    (
        "sales/orders/hatherley feb.pdf",
        "Hatherley",
        "HG-6120",
        date(2025, 2, 17),
        4500,
        [("Primrose, tray of 12", 40, 1135), ("Hellebore, 2 litre", 60, 585)],
    ),
    (
        "scanner/img_0212.pdf",
        "Hatherley",
        "HG-6274",
        date(2025, 4, 15),
        6250,
        [("Lavender, 2 litre", 180, 395), ("Climbing rose, 4 litre", 45, 940)],
    ),
    (
        "sales/orders/CL30871.pdf",
        "Corvane",
        "CL30871",
        date(2025, 2, 25),
        8500,
        [("Yew, root ball", 64, 2150), ("Box, 3 litre", 50, 675)],
    ),
    ("sales/in tray/corvane (1).pdf", "Corvane", "CX00094", date(2025, 3, 14), -1500, [("Yew, root ball", -12, 2150)]),
    (
        "sales/orders/done/roundabouts.pdf",
        "Wrenfield",
        "WTC/1458",
        date(2025, 3, 19),
        3800,
        [("Geranium, tray of 10", 52, 1420), ("Salvia, 1 litre", 90, 265)],
    ),
    ("scanner/img_0219.pdf", "Wrenfield", "WTC/1503", date(2025, 4, 23), 2600, [("Hanging basket, planted", 22, 1785)]),
    ("sales/orders/walled garden.docx", "Ambrey", "AH-207", date(2025, 2, 20), 3200, [("Espalier pear", 9, 4875)]),
    (
        "sales/in tray/Ambrey signed v2.docx",
        "Ambrey",
        "AH-233",
        date(2025, 3, 27),
        3450,
        [("Peony, 3 litre", 35, 1095), ("Delphinium, 2 litre", 48, 455)],
    ),
    (
        "sales/orders/done/herbs.pdf",
        "Tolliver",
        "TF-90315",
        date(2025, 3, 21),
        1850,
        [("Mixed herbs, tray of 18", 14, 1665), ("Rhubarb crown", 25, 310)],
    ),
    (
        "email/for next week.eml",
        "Tolliver",
        "TF-90642",
        date(2025, 4, 28),
        2150,
        [("Tomato, tray of 18", 20, 1290), ("Mixed herbs, tray of 18", 9, 1665)],
    ),
]
# path, first name, surname, home village, hours a week, text
LETTERS = [
    (
        "staff/summer jobs/letter.docx",
        "Rosalind",
        "Achterberg",
        "Marlby",
        24,
        "Dear Sir or Madam,\nI saw your card in the post office and would like to apply for summer work. I have kept an allotment for 11 years. "
        "I live in {village} and could give you {hours} hours a week.\nYours faithfully,\n{name}",
    ),
    (
        "staff/summer jobs/from website.txt",
        "Kwame",
        "Boateng",
        "Eastry",
        35,
        "Hello,\nMy friend Danny Sugden picked for you last year and says you are taking people on. I'm {name}, from {village}, "
        "and I'm after {hours} hours a week. I can be there by 7 each morning.\nThanks",
    ),
    (
        "email/any vacancies.eml",
        "Sunniva",
        "Halvorsen",
        "Cottesham",
        16,
        "Good afternoon,\nWe left Pellworth last autumn and now live at {village}, so you are on my doorstep. Please consider me for the summer potting work. "
        "{hours} hours a week would fit around school runs.\nBest wishes,\n{name}",
    ),
    (
        "email/hello.eml",
        "Mateus",
        "Figueira",
        "Thorngate",
        40,
        "Hi,\nHave you got a job for me this summer? I did 3 seasons on a fruit farm and have a forklift ticket. "
        "I'd cycle in from home in {village} and can work {hours} hours a week.\nCheers,\n{name}",
    ),
    (
        "scanner/img_0223.pdf",
        "Judith",
        "Penhallow",
        "Wickering",
        20,
        "Dear Mrs Garrod,\nAs promised on the telephone, here is my application for one of the summer jobs.\n"
        "I used to do 37 hours at the library in Stanbury, but {hours} a week is what I can offer now.\nMy home is in {village}.\nSincerely,\n{name}",
    ),
    (
        "staff/summer jobs/Rahimi.docx",
        "Navid",
        "Rahimi",
        "Oxlode",
        30,
        "To the manager\nI am a 22-year-old horticulture student living in {village}, and I wish to apply for seasonal work. "
        "I am free for {hours} hours each week once my exams end.\n{name}",
    ),
]
PLANTS = [
    "Acanthus",
    "Achillea",
    "Agapanthus",
    "Ajuga",
    "Alchemilla",
    "Anemone",
    "Aquilegia",
    "Astilbe",
    "Astrantia",
    "Bergenia",
    "Brunnera",
    "Campanula",
    "Centaurea",
    "Coreopsis",
    "Crocosmia",
    "Dianthus",
    "Dicentra",
    "Digitalis",
    "Echinacea",
    "Epimedium",
    "Eryngium",
    "Euphorbia",
    "Gaura",
    "Helenium",
    "Heuchera",
    "Hosta",
    "Knautia",
    "Kniphofia",
    "Liatris",
    "Lupinus",
    "Monarda",
    "Nepeta",
    "Penstemon",
    "Phlox",
    "Pulmonaria",
    "Rudbeckia",
    "Scabiosa",
    "Sedum",
    "Tiarella",
    "Verbascum",
]
# in pence
PRICES = {
    "Beech whip, each": 135,
    "Hornbeam whip, each": 155,
    "Hawthorn whip, each": 85,
    "Apple tree, each": 2465,
    "Plum tree, each": 2790,
    "Tree stake, each": 345,
    "Spiral guard, each": 40,
}

CHANGING = []


def system():
    return [], []


def money(pence):
    return f"{pence / 100:,.2f}"


def sums(carriage, lines):
    """Goods, carriage and total, in pence."""
    goods = sum(count * pence for _, count, pence in lines)
    return goods, carriage, goods + carriage


def across(stops, *rows):
    return [list(zip(stops, row, strict=True)) for row in rows]


def pdf(rows):
    """Each row is a string, or a list of (x, text). A leading * makes a heading."""
    out = io.BytesIO()
    canvas = Canvas(out, invariant=1)
    y = 785
    for row in rows:
        for x, text in [(60, row)] if isinstance(row, str) else row:
            heading = text.startswith("*")
            canvas.setFont("Times-Bold" if heading else "Times-Roman", 15 if heading else 11)
            canvas.drawString(x, y, text.removeprefix("*"))
        y -= 20
    canvas.save()
    return out.getvalue()


def timeless(document):
    """An Office file's bytes, the same on every run."""
    saved, out = io.BytesIO(), io.BytesIO()
    document.save(saved)
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(out, "w") as new:
        for name in old.namelist():
            data = old.read(name)
            if name.endswith("core.xml"):
                data = re.sub(rb"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d", b"2025-05-02T08:30:00", data)
            new.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def word(blocks):
    """Each block is a paragraph, or a table as a list of rows."""
    document = Document()
    for block in blocks:
        if isinstance(block, str):
            document.add_paragraph(block)
        else:
            table = document.add_table(len(block), len(block[0]))
            for r, row in enumerate(block):
                for c, text in enumerate(row):
                    table.cell(r, c).text = text
    return timeless(document)


def mail(sender, subject, day, body, attachment=None):
    message = EmailMessage()
    message["From"] = sender
    message["To"] = "office@sallowfen.example"
    message["Subject"] = subject
    message["Date"] = f"{day:%a, %d %b %Y} 14:40:00 +0000"
    message.set_content(body)
    if attachment:
        message.add_attachment(attachment, maintype="application", subtype="pdf", filename="print.pdf")
        message.set_boundary("part-break")
    return message.as_bytes()


def order(customer, number, day, carriage, lines):
    name = CUSTOMERS[customer]
    goods, carried, total = map(money, sums(carriage, lines))
    items = [(text, str(count), money(pence), money(count * pence)) for text, count, pence in lines]
    if customer == "Hatherley":
        return pdf(
            [
                [(60, f"*{name}"), (390, "*PURCHASE ORDER")],
                "Bypass Road, Stanbury",
                "",
                *across(
                    (60, 370),
                    ("Supplier:", f"Order no: {number}"),
                    (NURSERY[0], f"Date: {day.day} {day:%B %Y}"),
                    (NURSERY[1], f"Deliver by: {day + timedelta(12):%d %B %Y}"),
                ),
                NURSERY[2],
                "",
                *across((60, 290, 370, 465), ("Plant", "Qty", "Price", "Amount"), *items),
                "",
                *across((370, 465), ("Goods", f"£{goods}"), ("Carriage", f"£{carried}"), ("Order total", f"£{total}")),
            ]
        )
    if customer == "Corvane":
        cancelled = carriage < 0
        return pdf(
            [
                "*PART CANCELLATION" if cancelled else "*PURCHASE ORDER",
                *NURSERY,
                "",
                *across((60, 200, 330), ("Document", "Raised", "Site"), (number, f"{day:%d/%m/%Y}", "Quay Gardens")),
                "",
                *across(
                    (60, 120, 360, 455), *((c, t, p, a) for t, c, p, a in [("Stock", "Units", "Each", "Value"), *items])
                ),
                "",
                *across((240, 345, 445), ("Plants", "Carriage", "Total GBP"), (goods, carried, total)),
                "",
                "Take off order CL30871. The rest of that order stands."
                if cancelled
                else "Ring the foreman before unloading.",
                "",
                f"{name}, 7 Gasworks Yard, Pellworth. Company no. 0551 8372",
            ]
        )
    if customer == "Wrenfield":
        return pdf(
            [
                [(200, f"*{name}")],
                [(200, "Parks Office, Corn Hill, Wrenfield")],
                "",
                f"To: {', '.join(NURSERY)}",
                f"Official purchase order {number}, placed {day:%d-%b-%y}",
                "",
                "Please supply:",
                *(f"{t}: {c} @ {p} = {a}" for t, c, p, a in items),
                "",
                f"Value of goods ...... {goods}",
                f"Delivery charge ...... {carried}",
                f"TOTAL AUTHORISED ...... {total}",
                "Signed: R. Mottram, Clerk.",
            ]
        )
    if customer == "Ambrey":
        return word(
            [
                name,
                "PURCHASE ORDER",
                "For the attention of Mrs Garrod\n" + "\n".join(NURSERY),
                f"{day:%A} {day.day}th {day:%B %Y}",
                f"Our ref: {number}",
                [
                    ("Wanted", "Number", "Each", "Cost"),
                    *items,
                    ("Plants in all", "", "", f"£{goods}"),
                    ("Carriage", "", "", f"£{carried}"),
                    ("Agreed sum", "", "", f"£{total}"),
                ],
                "Kindly use the stable gate.",
            ]
        )
    return pdf(
        [
            *across((60, 320), ("VENDOR", f"*{name}"), (NURSERY[0], "Head Office, Mere Lane, Astwick")),
            *NURSERY[1:],
            "",
            f"PURCHASE ORDER NUMBER {number}",
            f"ORDER DATE {day}",
            f"REQUIRED DATE {day + timedelta(8)}",
            f"ORDER VALUE GBP {total}",
            "",
            *across((60, 280, 350, 440), ("PRODUCT", "QTY", "COST", "LINE"), *items),
            "",
            f"GOODS GBP {goods}",
            f"CARRIAGE GBP {carried}",
            f"INC CARRIAGE GBP {total}",
        ]
    )


def plan_and_log():
    rng = random.Random(58)
    codes = sorted(rng.sample(range(2100, 2990), len(PLANTS)))
    plan = [
        (f"B{code}", plant, rng.choice(["9 cm", "1 litre", "2 litre"]), rng.choice([120, 180, 240, 360, 480]))
        for code, plant in zip(codes, rng.sample(PLANTS, len(PLANTS)), strict=True)
    ]
    batches = [(code, planned) for code, _, _, planned in rng.sample(plan, len(plan))]
    runs = [
        (code, planned + gap) for (code, planned), gap in zip(batches[6:10], (-24, 18, -45, -6), strict=True)
    ]  # batches[:6] are not started
    runs += [(code, planned // 3) for code, planned in batches[10:11]]
    runs += [(code, planned * thirds // 3) for code, planned in batches[11:17] for thirds in (1, 2)]
    runs += batches[17:]
    forms = [
        "Potted up {} on the machine",
        "{} potted, moved to top tunnel",
        "Hand potting batch {} with liners",
        "Potting run {} watered in",
    ]
    entries = [(rng.choice(forms).format(code), count) for code, count in runs]
    chores = [
        "Washed trays, stack {}",
        "Printed labels, roll {}",
        "Weeded pots on bed {}",
        "Compost bags in, pallet {}",
        "Bundled canes, rack {}",
    ]
    entries += [
        (rng.choice(chores).format(rng.randrange(10, 99)), rng.randrange(15, 400)) for _ in range(120 - len(entries))
    ]
    rng.shuffle(entries)
    days = sorted(date(2025, 2, 3) + timedelta(7 * rng.randrange(12) + rng.randrange(5)) for _ in entries)
    return plan, [
        (day, text, count, rng.choice(["LG", "OT", "PK", "SM"]))
        for day, (text, count) in zip(days, entries, strict=True)
    ]


def build(folder):
    files = {}
    for path, customer, number, day, carriage, lines in ORDERS:
        data = order(customer, number, day, carriage, lines)
        if path.endswith(".eml"):
            data = mail(
                "Tolliver Buying <buying@tolliver.example>",
                "For next week",
                day + timedelta(1),
                "Afternoon,\n\nOur purchase order is attached.\n\nTolliver Buying",
                data,
            )
        files[path] = data
    files["sales/in tray/hatherley autumn.pdf"] = pdf(
        [
            [(60, f"*{CUSTOMERS['Hatherley']}"), (390, "*PRICE ENQUIRY")],
            "Sent to:",
            *NURSERY,
            "Enquiry no: E-0877",
            "Date: 22 April 2025",
            "",
            "Heathers for autumn, 1,200 pots. Our budget:",
            "Goods £2,160.00",
            "Carriage £95.00",
            "Total £2,255.00",
            "This is not an order. Can you meet these prices?",
        ]
    )
    files["sales/orders/CR11206.pdf"] = pdf(
        [
            "*GOODS RECEIVED NOTE",
            *NURSERY,
            "",
            "Document CR11206",
            "Received 18/03/2025",
            "52 Yew, root ball",
            "50 Box, 3 litre",
            "6 pallets, all sound. Checked by T. Brannock",
            "",
            f"{CUSTOMERS['Corvane']}, 7 Gasworks Yard, Pellworth",
        ]
    )
    for n, (path, first, surname, village, hours, text) in enumerate(LETTERS):
        lines = text.format(name=f"{first} {surname}", village=village, hours=hours).splitlines()
        body = "\n\n".join(lines) + "\n"
        if path.endswith(".eml"):
            files[path] = mail(
                f"{first} {surname} <{first.lower()}@inbox.example>", "Summer work", date(2025, 4, 7 + n), body
            )
        elif path.endswith(".txt"):
            files[path] = body.encode()
        else:
            files[path] = (word if path.endswith(".docx") else pdf)(lines)

    plan, log = plan_and_log()
    book = Workbook()
    book.active.title = "Plan"
    for row in [
        [f"{NURSERY[0]}: potting plan, spring 2025"],
        [],
        ["Batch no", "Plant", "Pot size", "Pots planned"],
        *plan,
    ]:
        book.active.append(row)
    files["growing/potting plan 2025.xlsx"] = timeless(book)
    sheet = io.StringIO()
    csv.writer(sheet).writerows(
        [("Date", "Job", "Quantity", "Initials"), *((f"{day:%d/%m/%Y}", *rest) for day, *rest in log)]
    )
    files["growing/shed/work log feb-apr.csv"] = sheet.getvalue().encode()
    files["general/tree and hedge prices.docx"] = word(
        [
            f"{NURSERY[0]}: tree and hedge prices 2025",
            [("Item", "Price"), *((item, f"£{money(pence)}") for item, pence in PRICES.items())],
            "Prices include VAT. Local delivery is free.",
        ]
    )
    whips, apples, stakes = 265, 13, 17
    files["meetings/3 March.md"] = (
        "# Yard meeting, 3 March 2025\n\nThere: Lynne Garrod, Oskar Tindale, Petra Kavanagh, Samir Moncrieff.\n\n"
        f"1. The bowls club have reserved {whips} hornbeam whips for November, at our usual price. They want no guards or stakes.\n"
        "2. Primary school orchard: Oskar Tindale will run the planting day. About 60 children are coming.\n"
        "3. The top tunnel has a split cover. Lynne will tape it.\n"
    ).encode()
    files["meetings/typed up/April yard meeting.docx"] = word(
        [
            "Yard meeting, 7 April 2025",
            "There: Lynne Garrod, Petra Kavanagh, Samir Moncrieff. Away: Oskar Tindale.",
            "Oskar leaves us for college in the summer, so Samir Moncrieff will run the school's planting day instead.",
            f"The primary school has settled on {apples} apple trees and {stakes} tree stakes for its orchard.",
            "Petra Kavanagh has passed her trailer test and will drive all hedging deliveries from now on.",
            "Next meeting: 12 May.",
        ]
    )
    for path, data in files.items():
        target = folder / path
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(data)

    orders = [
        [customer, number, day, *(pence / 100 for pence in sums(carriage, lines))]
        for _, customer, number, day, carriage, lines in ORDERS
    ]
    potted = {code: sum(count for _, text, count, _ in log if code in text) for code, *_ in plan}
    hedge = whips * PRICES["Hornbeam whip, each"]
    orchard = apples * PRICES["Apple tree, each"] + stakes * PRICES["Tree stake, each"]
    return [
        {
            "kind": "extract",
            "file": "order book.xlsx",
            "rows": orders,
            "say": [
                "can you get all the purchase orders customers have sent us into 'order book.xlsx', a row each: customer, order no, order date, goods, carriage, total. "
                "the part cancellation gets its own row with its own number and date, as minus amounts. don't add a totals line"
            ],
        },
        {
            "kind": "extract",
            "file": "summer staff.csv",
            "rows": [[surname, village, hours] for _, _, surname, village, hours, _ in LETTERS],
            "say": [
                "Read the letters and emails from people wanting a summer job and list their name, where they live and hours a week they can do in 'summer staff.csv'"
            ],
        },
        {
            "kind": "extract",
            "file": "large orders.xlsx",
            "rows": [[customer, number, total] for customer, number, *_, total in orders if total > 1000],
            "say": [
                "bank wants to see every customer purchase order over £1000 incl carriage. only need customer, order number and the total printed on the order, in 'large orders.xlsx' ta"
            ],
        },
        {
            "kind": "match",
            "file": "not started.xlsx",
            "rows": [[code, plant] for code, plant, _, _ in plan if not potted[code]],
            "say": [
                "Which batches on the potting plan haven't had any potting done at all? Check the shed work log, they write the batch no in the job. "
                "Batch no and plant to 'not started.xlsx'"
            ],
        },
        {
            "kind": "match",
            "file": "off plan.xlsx",
            "rows": [
                [plant, planned, potted[code]] for code, plant, _, planned in plan if potted[code] not in (0, planned)
            ],
            "say": [
                "some batches got the wrong number potted. check the potting plan against the work log (a few were done in two runs, add those together) and "
                "put plant, pots planned and pots done in 'off plan.xlsx' for any that are over or short. skip batches nobody has started"
            ],
        },
        {
            "kind": "gather",
            "answer": round(sum(row[-1] for row in orders), 2),
            "say": [
                "How much are all the customers' purchase orders worth including carriage, once the part cancellation is taken off?"
            ],
        },
        {
            "kind": "parts",
            "file": "bowls club.md",
            "holds": [money(hedge), "Kavanagh"],
            "say": [
                "Look up how many hornbeam whips the bowls club reserved and our price for one, work out the cost, then write them a quick "
                "note in 'bowls club.md' giving the amount and the full name of who will be delivering their hedging."
            ],
        },
        {
            "kind": "parts",
            "file": "school letter.docx",
            "holds": [money(orchard), "Moncrieff"],
            "say": [
                "school orchard - how many trees and stakes did they settle on, and who's running the planting day now? price it all up "
                "from our tree prices, then do a short letter to the head with the total and who is running the day (full name), 'school letter.docx'"
            ],
        },
    ]
