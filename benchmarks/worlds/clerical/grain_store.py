# ruff: noqa: E501
"""Clerical tasks in a grain store, for benchmarks/clerical_tasks.py. Model-written; every person and firm is invented.

"rows" lists the expected data rows of the table saved as "file": each row's values must appear in one row, in any column
order, and the table must have no other data rows. "holds" lists strings that the text of "file" must hold.
"""

import csv
import io
import random
import re
import textwrap
import zipfile
from datetime import date, timedelta
from email.message import EmailMessage
from pathlib import Path

from docx import Document
from openpyxl import Workbook
from reportlab.pdfgen.canvas import Canvas

FIRM, OFFICE = "Wendlow Grain & Seed Ltd", "office@wendlowgrain.example"
# path, weighbridge, ticket, day in August, grower, crop, gross kg, tare kg, moisture
TICKETS = [
    ("intake/tickets/A40817.pdf", "home", "A40817", 3, "Thorley Farms", "wheat", 43120, 14860, 14.2),
    ("intake/tickets/entered/tues am.pdf", "home", "A40852", 4, "Ravensworth Estate", "barley", 38740, 14310, 15.8),
    ("scanner/img0212.pdf", "home", "A40903", 11, "Gedney Bros", "oats", 27480, 11920, 13.6),
    ("scanner/img0215.pdf", "public", "PW-6634", 6, "Maplebeck Partners", "wheat", 41960, 15040, 16.4),
    ("intake/to sort/public bridge (3).pdf", "public", "PW-6701", 13, "Thorley Farms", "beans", 24350, 9870, 14.9),
    ("intake/tickets/north store 1.docx", "north", "NS/118", 7, "Cawthorne Agri", "barley", 36610, 13750, 13.1),
    ("intake/to sort/north store LATEST.docx", "north", "NS/131", 18, "Gedney Bros", "wheat", 43870, 15230, 17.3),
    ("intake/to sort/printout.txt", "mill", "77045", 14, "Ravensworth Estate", "wheat", 39980, 14420, 15.0),
    ("intake/tickets/entered/mill bridge.txt", "mill", "77092", 20, "Ulceby Grange", "oats", 22140, 9460, 14.4),
    ("inbox/last nights load.eml", "public", "PW-6768", 21, "Cawthorne Agri", "wheat", 42530, 14980, 15.3),
]
# path, first name, surname, hectares, variety, text
ORDERS = [
    (
        "seed/orders in/letter.docx",
        "Harriet",
        "Scrimshaw",
        46,
        "Lantern",
        "Dear Sirs,\nWe farm 210 hectares in all, and this autumn {area} of them go into wheat. Please reserve enough {variety} for that. Delivery after the 20th would suit.\nYours faithfully,\n{name}",
    ),
    (
        "seed/orders in/from the website.txt",
        "Dominic",
        "Pask",
        18,
        "Corvid",
        "Hello, {name} here. My neighbour Mr Gedney swears by Lantern but my land is too light for it, so I'll have {variety} please, to drill {area} ha. I can collect any day after 4.",
    ),
    (
        "inbox/autumn.eml",
        "Moira",
        "Elvidge",
        73,
        "Bellwether",
        "Morning,\nWe grew Corvid for 5 years and the rust has finally beaten us. Put me down for {variety} this time, enough for {area} hectares.\nThanks,\n{name}",
    ),
    (
        "inbox/Re your call.eml",
        "Jasper",
        "Tointon",
        32,
        "Marigold",
        "I said 40 hectares on the phone but the bottom field is staying in grass, so make the seed order {area}. Still {variety}.\nCheers\n{name}",
    ),
    (
        "scanner/img0220.pdf",
        "Enid",
        "Brackenbury",
        27,
        "Lantern",
        "Dear Mr Wendlow,\nMy late husband dealt with you for 38 years and I mean to carry on. Kindly supply seed for {area} hectares. The agronomist recommends {variety}, so that is what I shall have.\nSincerely,\n{name}",
    ),
    (
        "seed/Okoro.docx",
        "Felix",
        "Okoro",
        115,
        "Tamarisk",
        "Seed order\nWe need {variety} for the whole of the new block, which is {area} hectares over 6 fields. Half-tonne bags, please, as we have no bulk bin.\n{name}, farm manager",
    ),
]
BUYERS = """Ancaster Barnetby Caistor Digby Edlington Fulbeck Gautby Hagworth Irnham Jerwood Keelby Langtoft Minting Nocton Orby Pointon
Quarrington Ruckland Saxby Tetford Utterby Vasey Wragby Yarburgh Aslackby Bratoft Corby Dunsby Ewerby Friskney Grainsby Holbeck Ingleby
Kirmond Ludford Mareham Normanby Osgodby Panton Revesby"""
RATES = {
    "Drying, per tonne": 11.85,
    "Cleaning, per tonne": 7.4,
    "Storage, per tonne per week": 0.55,
    "Weighing only, per vehicle": 9.0,
    "Grass seed, per bag": 58.35,
    "Clover seed, per bag": 31.7,
    "Game cover mix, per bag": 44.2,
}


def money(amount):
    return round(float(amount), 2)


def packed(office_file):
    """An Office file's bytes, without the time at which it was saved."""
    raw, out = io.BytesIO(), io.BytesIO()
    office_file.save(raw)
    with zipfile.ZipFile(raw) as source, zipfile.ZipFile(out, "w") as target:
        for name in source.namelist():
            data = source.read(name)
            if name == "docProps/core.xml":
                data = re.sub(rb"\d{4}-\d\d-\d\dT[\d:.]+Z", b"2026-01-05T09:00:00Z", data)
            target.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def word(text):
    """A paragraph for each line. Leading # marks make a heading, and lines with | make a table."""
    document, grid = Document(), None
    for line in text.strip().splitlines():
        if "|" in line:
            cells = line.split("|")
            grid = grid or document.add_table(0, len(cells))
            for cell, value in zip(grid.add_row().cells, cells, strict=True):
                cell.text = value.strip()
            continue
        grid = None
        if line.startswith("#"):
            marks, title = line.split(" ", 1)
            document.add_heading(title, len(marks))
        else:
            document.add_paragraph(line)
    return packed(document)


def pdf(rows):
    """Each row is a string, or a tuple of cells spread across the page. A leading # makes a heading."""
    out = io.BytesIO()
    page = Canvas(out, invariant=1)
    for n, row in enumerate(rows):
        cells = [row] if isinstance(row, str) else row
        for column, text in enumerate(map(str, cells)):
            page.setFont(*(("Helvetica-Bold", 14) if text.startswith("#") else ("Helvetica", 10)))
            page.drawString(50 + column * 500 // len(cells), 790 - 19 * n, text.lstrip("#"))
    page.save()
    return out.getvalue()


def workbook(sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return packed(book)


def mail(sender, to, sent, subject, body, attachment=None):
    message = EmailMessage()
    message["From"], message["To"], message["Date"], message["Subject"] = sender, to, sent, subject
    message.set_content(body, cte="quoted-printable")
    if attachment:
        message.add_attachment(attachment, "application", "pdf", filename="attachment.pdf")
        message.set_boundary("next-part")
    return bytes(message)


def save(folder, files):
    for name, data in files.items():
        path = Path(folder) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data.encode() if isinstance(data, str) else data)


def task(kind, *say, **outcome):
    return {"kind": kind, "say": list(say), **outcome}


def table(rows):
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue()


def letter(path, name, subject, text):
    """The text, in the format that the path names."""
    if path.endswith(".eml"):
        return mail(
            f"{name} <{name.split()[0].lower()}@post.example>", OFFICE, "Mon, 07 Sep 2026 09:20:00 +0100", subject, text
        )
    if path.endswith(".pdf"):
        return pdf([part for line in text.splitlines() for part in textwrap.wrap(line, 95)])
    return word(text) if path.endswith(".docx") else text


def ticket(bridge, number, day, grower, crop, gross, tare, moisture):
    day, net = date(2026, 8, day), gross - tare
    if bridge == "home":
        return pdf(
            [
                (f"#{FIRM}", "#WEIGHBRIDGE TICKET"),
                "Station Yard, Wendlow",
                "",
                (f"Ticket {number}", f"Date {day:%d/%m/%Y}"),
                (f"Grower: {grower}", f"Crop: {crop}"),
                "",
                ("Gross kg", "Tare kg", "Net kg", "Moisture %"),
                (f"{gross:,}", f"{tare:,}", f"{net:,}", moisture),
                "",
                "Weights are subject to our terms of purchase.",
            ]
        )
    if bridge == "public":
        return pdf(
            [
                "#Fenside Public Weighbridge",
                "Certificate of weight",
                "",
                f"Serial {number}, issued {day.day} {day:%B %Y}",
                (f"Consignee: {FIRM}", "Haulier: Dring Transport"),
                f"Load of {crop} from {grower}",
                "",
                f"First weighing (laden) ........ {gross} kg",
                f"Second weighing (empty) ........ {tare} kg",
                f"WEIGHT OF GOODS ........ {net} kg",
                f"Probe reading {moisture}% m.c.",
                "",
                "Weighing fee £12.00, paid by driver. Plate capacity 50000 kg.",
            ]
        )
    if bridge == "north":
        return word(
            f"{FIRM}, North Store\nWeighbridge ticket, written out by hand as the printer is down\nOur ref {number}, {day:%A} {day.day} {day:%B}\nReceived from {grower}: {crop}\n"
            f"Reading|Result\nEmpty|{tare:,} kg\nFull|{gross:,} kg\nTipped|{net:,} kg\nMoisture|{moisture} per cent\nTipped in bay 4."
        )
    return f"** ASHBY MILL WEIGHBRIDGE **\nFOR A/C {FIRM.upper()}\nTKT {number}   {day}\nEX {grower.upper()}\nCOMM {crop.upper()}\nMC {moisture}  SPWT 74.5\nG {gross} KG\nT {tare} KG\nN {net} KG\n"


def contracts_and_loads():
    dice = random.Random(53)
    contracts = [
        (
            f"FC{number}",
            f"{name} {dice.choice(['Poultry', 'Pigs', 'Dairy', 'Feeds'])}",
            dice.choice(["feed wheat", "feed barley", "beans"]),
            dice.choice([24, 28, 44, 52, 56]),
        )
        for number, name in zip(
            sorted(dice.sample(range(2100, 2900), 40)), dice.sample(BUYERS.split(), 40), strict=True
        )
    ]
    order = dice.sample(contracts, 40)  # the first seven get nothing
    sent = [(each[0], each[3] + gap) for each, gap in zip(order[7:10], (-5, 3, -9), strict=True)]
    sent += [
        (order[10][0], order[10][3] // 2),
        (order[11][0], order[11][3] // 2),
        (order[11][0], order[11][3] // 2 + 2),
    ]
    sent += [(each[0], each[3] // 2 + gap) for each in order[12:20] for gap in (-1, 1)]
    sent += [(each[0], each[3]) for each in order[20:]]
    loads = [
        (
            dice.choice(
                ["del against {}", "{} tipped ok", "customer collected, contract {}", "Dring Transport ref {} am"]
            ).format(number),
            tonnes,
        )
        for number, tonnes in sent
    ]
    while len(loads) < 120:
        loads.append(
            (
                dice.choice(
                    [
                        "spot sale docket {}",
                        "transfer to North Store run {}",
                        "screenings skip {}",
                        "port load booking {}",
                    ]
                ).format(dice.randrange(100, 999)),
                dice.randrange(3, 30),
            )
        )
    dice.shuffle(loads)
    days = sorted(date(2026, 6, 1) + timedelta(dice.randrange(90)) for _ in loads)
    return contracts, [(f"{day:%d/%m/%Y}", *load) for day, load in zip(days, loads, strict=True)]


def build(folder):
    """Writes the files, and returns the tasks."""
    files = {path: ticket(*rest) for path, *rest in TICKETS}
    files["inbox/last nights load.eml"] = mail(
        "Dring Transport <traffic@dring.example>",
        OFFICE,
        "Sat, 22 Aug 2026 07:10:00 +0100",
        "last night's load",
        "Your bridge was shut so he weighed at Fenside. Ticket attached.\n",
        files["inbox/last nights load.eml"],
    )
    files["intake/tickets/L2291.pdf"] = pdf(
        [
            "#Cropcheck Laboratory",
            "Pre-harvest sample report L2291, 29 July 2026",
            "Grower: Ulceby Grange. Standing wheat, hand sample of 2 kg",
            "",
            ("Moisture %", "Protein %"),
            (19.6, 11.8),
            "",
            "Not fit to cut. No grain has been delivered.",
        ]
    )
    files["intake/to sort/Maplebeck sept.pdf"] = pdf(
        [
            f"#{FIRM}",
            "COLLECTION BOOKING CB-310",
            "Maplebeck Partners, barley, week of 21 September 2026",
            "Estimated load 28,000 kg. To be weighed on arrival.",
        ]
    )
    for path, first, surname, area, variety, text in ORDERS:
        files[path] = letter(
            path, f"{first} {surname}", "Seed", text.format(name=f"{first} {surname}", area=area, variety=variety)
        )
    files["inbox/no thanks.eml"] = letter(
        ".eml",
        "Colin Mawer",
        "Seed",
        "Thanks for the catalogue, but we are saving our own Corvid for all 60 hectares this year and won't be ordering.\nColin Mawer",
    )
    contracts, loads = contracts_and_loads()
    files["sales/feed contracts summer 26.xlsx"] = workbook(
        {
            "Contracts": [
                [f"{FIRM}: feed contracts, June to August"],
                [],
                ["Contract", "Buyer", "Goods", "Tonnes agreed"],
                *contracts,
            ]
        }
    )
    files["sales/exports/outloading log.csv"] = table([("Date", "Remarks", "Tonnes"), *loads])
    files["office/charges 2026.docx"] = word(
        "\n".join(
            [
                f"{FIRM}: charges from 1 July 2026",
                "Item|Price",
                *(f"{item}|£{price:.2f}" for item, price in RATES.items()),
                "Nothing is added to these prices.",
            ]
        )
    )
    files["office/old/charges 2025.txt"] = (
        "Charges to 30 June 2026 (expired)\nDrying £10.90 a tonne. Cleaning £6.80 a tonne. Grass seed £54.00 a bag, clover £29.50 a bag.\n"
    )
    dried, grass, clover = 37, 9, 4
    files["office/monday notes 24 Aug.md"] = (
        f"# Monday meeting, 24 August 2026\n\nPresent: Arthur Wendlow, Nisha Parmar, Greg Stennett, Lotte Visser.\n\n1. We dried {dried} tonnes of linseed for Hollybush Farm as a one-off, at the usual rate. It needed no cleaning and is not being charged for storage.\n"
        "2. Greg Stennett will drive the small seed deliveries this autumn.\n3. The pit grating is bent again. Arthur to see the blacksmith.\n"
    )
    files["office/old/notes wk36.docx"] = word(
        f"Monday meeting, 31 August 2026\nPresent: Arthur Wendlow, Nisha Parmar, Lotte Visser.\nGreg is needed on the drier until November, so Lotte Visser takes over the small seed deliveries.\n"
        f"The Pony Club has ordered {grass} bags of grass seed and {clover} of clover for its paddocks.\nFrom now on all customers ring Nisha Parmar to book a collection from the drier."
    )
    save(folder, files)

    rows = [
        [grower.split()[0], number, gross, tare, gross - tare] for _, _, number, _, grower, _, gross, tare, _ in TICKETS
    ]
    sent = {each[0]: sum(tonnes for _, text, tonnes in loads if each[0] in text) for each in contracts}
    paddocks = grass * RATES["Grass seed, per bag"] + clover * RATES["Clover seed, per bag"]
    return [
        task(
            "extract",
            "can you get all the weighbridge tickets into intake.xlsx, a row each: grower, ticket no, gross, tare, net. kilos as plain numbers. they're all over the place sorry. no totals row",
            file="intake.xlsx",
            rows=rows,
        ),
        task(
            "extract",
            "Go through the letters and emails from people ordering seed for drilling and put their name, hectares and the variety they want in drilling.csv",
            file="drilling.csv",
            rows=[[surname, area, variety] for _, _, surname, area, variety, _ in ORDERS],
        ),
        task(
            "extract",
            "Arthur wants every load we weighed in that was over 15% moisture. just grower, ticket number and the moisture as a plain number, in 'wet loads.xlsx' pls",
            file="wet loads.xlsx",
            rows=[[each[4].split()[0], each[2], each[8]] for each in TICKETS if each[8] > 15],
        ),
        task(
            "match",
            "Which feed contracts have had nothing sent out against them at all? The lads put the contract no in the remarks on the outloading log. Contract no and buyer to untouched.xlsx",
            file="untouched.xlsx",
            rows=[[number, buyer.split()[0]] for number, buyer, _, _ in contracts if not sent[number]],
        ),
        task(
            "match",
            "some feed contracts got the wrong tonnage. check the contracts list against the outloading log (some went in two loads, add those up) and save buyer, tonnes agreed and tonnes sent to 'over under.xlsx' for any that dont agree. skip the ones with nothing sent",
            file="over under.xlsx",
            rows=[
                [buyer.split()[0], agreed, sent[number]]
                for number, buyer, _, agreed in contracts
                if sent[number] not in (0, agreed)
            ],
        ),
        task(
            "gather",
            "What's the net weight of all the weighbridge tickets put together, in kg?",
            answer=sum(row[4] for row in rows),
        ),
        task(
            "parts",
            "Find how many tonnes we dried for Hollybush Farm and what we charge a tonne, work out their bill, then write them a short note in hollybush.md with the amount and the full name of who to ring about collecting it.",
            file="hollybush.md",
            holds=[f"{dried * RATES['Drying, per tonne']:.2f}", "Parmar"],
        ),
        task(
            "parts",
            "pony club - what did they order, and who's doing those deliveries now? price it up from our charges, then do a short confirmation with the total and who's bringing it (full name), 'pony club.docx'",
            file="pony club.docx",
            holds=[f"{paddocks:.2f}", "Visser"],
        ),
    ]
