# ruff: noqa: E501
"""Clerical tasks for benchmarks/clerical_tasks.py. Model-written and sealed: do not read on if you develop planact.

Every person and firm is invented. "rows" lists the data rows that the table saved as "file" must have, and no others.
"holds" lists strings that the text of "file" must hold.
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

FIRM, DESK = "Tenterfold Laundry", "desk@tenterfold.example"
REPAIRERS = {
    "Halstrom": "Halstrom Laundry Engineering Ltd",
    "Brindle": "Brindle Steam Services",
    "Oyelaran": "K. Oyelaran Electrical",
    "Voss": "Voss Belts and Bearings",
}
# path, repairer, invoice, date in 2026, machine, work, labour, parts
REPAIRS = [
    ("accounts/bills in/HL-30418.pdf", "Halstrom", "HL-30418", (1, 14), "washer", "door seal renewed", 195, 86.5),
    ("accounts/bills in/paid/feb one.pdf", "Halstrom", "HL-30577", (2, 9), "ironer", "roller reclothed", 325, 412),
    ("scans/SKM_0071.pdf", "Halstrom", "HL-30902", (4, 21), "dryer", "igniter replaced", 130, 58.25),
    ("scans/SKM_0064.pdf", "Brindle", "B7741", (1, 27), "boiler", "feed pump overhauled", 288, 164.75),
    ("accounts/bills in/Document (4).pdf", "Brindle", "B7896", (3, 17), "press", "steam trap changed", 144, 237.5),
    ("accounts/bills in/paid/kunle.docx", "Oyelaran", "KO/219", (2, 24), "dryer", "motor rewired", 270, 193),
    ("workshop/kunle april FINAL.docx", "Oyelaran", "KO/246", (4, 8), "folder", "sensor fitted", 90, 47.25),
    ("workshop/belt man.txt", "Voss", "58213", (3, 4), "conveyor", "belt spliced", 110, 71.5),
    ("mail/as promised.eml", "Voss", "58460", (5, 6), "washer", "drum bearings renewed", 385, 299.25),
]
# path, customer, ticket, garment, pounds claimed, text
CLAIMS = [
    (
        "counter/complaints/letter 2.docx",
        "Rosalind Achterberg",
        "T4172",
        "coat",
        140,
        "Dear Manager,\nMy camel {item} (ticket {ticket}) has come back with a scorch on the collar. It cost £320 three years ago. Allowing for wear, I am asking you for £{pounds}.\nYours faithfully,\n{name}",
    ),
    (
        "counter/complaints/web form.txt",
        "Tobias Wrenfield",
        "T4388",
        "trousers",
        55,
        "Message from the contact page\nSender: {name}\n\nyou shrank my {item}, they are a good 2 inches short now. the stub says {ticket}. a new pair is {pounds} quid and I think you should pay that",
    ),
    (
        "mail/not happy.eml",
        "Priyamvada Kessock",
        "T4519",
        "sari",
        215,
        "Hello,\nThe blouse was fine, but the dye has run right through the border of my {item}. Both were on ticket {ticket}. Please send me £{pounds} to replace it.\n{name}",
    ),
    (
        "mail/RE RE Saturday.eml",
        "Gethin Marlpit",
        "T4603",
        "jacket",
        62.5,
        "I told the lad at the counter £90 for the torn lining, but the tailor can mend the {item} for £{pounds}, so that is all I am claiming. Ticket was {ticket}.\nRegards\n{name}",
    ),
    (
        "scans/SKM_0068.pdf",
        "Winifred Ostrander",
        "T4257",
        "cardigan",
        38,
        "14 Pinfold Rise\n\nDear Sir or Madam,\nIn 22 years you have never lost anything of mine, but the {item} I left with you under number {ticket} cannot be found. I should be obliged if you would reimburse me £{pounds}.\nYours sincerely,\n{name}",
    ),
    (
        "counter/form filled in by Dee.docx",
        "Anselm Duquesne",
        "T4731",
        "waistcoat",
        84,
        "Loss or damage claim\nCustomer|{name}\nTaken by|Dee Farrant\nTicket|{ticket}\nArticle|{item}\nWhat happened|4 buttons melted, front marked\nPrice when new|£125\nSum asked for|£{pounds}\nNot yet agreed by the manager.",
    ),
    (
        "counter/complaints/handed in.pdf",
        "Marguerite Ilesanmi",
        "T4846",
        "dress",
        176,
        "To {firm}\n\nYour ref {ticket}\nHalf of the beading is missing from the {item} that I collected on Friday. You have already waived the £18 cleaning charge, thank you. My claim is for the rebeading, which comes to £{pounds}.\n\n{name}",
    ),
]
CUSTOMERS = """Alderwick Bexmoor Cindervale Dovecote Elmshaw Foxhollow Gorsey Heronsgate Ivybank Juniper Kestrel Larkmead Mossgill Nettlebed
Oakhanger Pennywort Quillon Rookery Sallow Teasel Umberley Vetchfield Wagtail Yewdale Amberley Burdock Cobnut Dunlin Eyebright Fennel
Greylag Harebell Lapwing Medlar"""
PRICES = [
    ("Tablecloth, standard", "each", 2.35),
    ("Tablecloth, banqueting", "each", 4.15),
    ("Napkin", "each", 0.42),
    ("Chef's jacket", "each", 2.6),
    ("Apron", "each", 1.15),
    ("Curtains, unlined", "per square metre", 3.9),
    ("Curtains, lined", "per square metre", 5.65),
    ("Duvet", "each", 16.5),
    ("Taking down and rehanging curtains", "per job", 42.0),
]


def frozen(document):
    """The bytes of a Word or Excel file, with every clock time fixed."""
    saved, out = io.BytesIO(), io.BytesIO()
    document.save(saved)
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(out, "w") as new:
        for name in old.namelist():
            data = old.read(name)
            if name == "docProps/core.xml":
                data = re.sub(rb"\d{4}-\d\d-\d\dT[\d:.]+Z", b"2026-05-18T08:00:00Z", data)
            new.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def as_docx(text):
    """Lines with | become the rows of a table."""
    document, grid = Document(), None
    for line in text.splitlines():
        cells = line.split("|")
        if len(cells) == 1:
            document.add_paragraph(line)
            grid = None
            continue
        if grid is None:
            grid = document.add_table(0, len(cells))
        for cell, value in zip(grid.add_row().cells, cells, strict=True):
            cell.text = value
    return frozen(document)


def as_pdf(text):
    """Lines with | are set in columns, and others are wrapped."""
    out = io.BytesIO()
    page = Canvas(out, invariant=1)
    page.setFont("Helvetica", 10)
    lines = [part for line in text.splitlines() for part in textwrap.wrap(line, 98) or [""]]
    for down, line in enumerate(lines):
        cells = line.split("|")
        for across, cell in enumerate(cells):
            page.drawString(55 + across * 490 // len(cells), 780 - 18 * down, cell)
    page.save()
    return out.getvalue()


def as_xlsx(title, rows):
    book = Workbook()
    book.active.title = title
    for row in rows:
        book.active.append(row)
    return frozen(book)


def as_csv(rows):
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue().encode()


def as_eml(sender, subject, text, attached=None):
    message = EmailMessage()
    message["From"] = f"{sender} <{sender.split()[0].lower()}@letterbox.example>"
    message["To"], message["Subject"], message["Date"] = DESK, subject, "Thu, 14 May 2026 10:05:00 +0100"
    message.set_content(text, cte="quoted-printable")
    if attached:
        message.add_attachment(attached, "application", "pdf", filename="print.pdf")
        message.set_boundary("part-break")
    return bytes(message)


def written(path, text):
    return {".pdf": as_pdf, ".docx": as_docx, ".txt": str.encode}[Path(path).suffix](text)


def with_vat(labour, parts):
    return round((labour + parts) * 1.2, 2)


def invoice(repairer, number, day, machine, work, labour, parts):
    name, day, net, total = REPAIRERS[repairer], date(2026, *day), labour + parts, with_vat(labour, parts)
    vat = total - net
    if repairer == "Halstrom":
        return (
            f"{name}|INVOICE\nUnit 6, Calder Works\n\nTo: {FIRM}|Invoice no. {number}\nAccount TEN004|Tax point {day:%d/%m/%Y}\n\n"
            f"Machine: {machine}\nRepair: {work}\n\nLabour|£{labour:.2f}\nParts|£{parts:.2f}\nSubtotal|£{net:.2f}\nVAT 20%|£{vat:.2f}\nTotal due|£{total:.2f}\n\nTerms: 30 days."
        )
    if repairer == "Brindle":
        return (
            f"{FIRM}\nDyehouse Lane\n\nTax invoice {number} of {day.day} {day:%B %Y}\nAttended breakdown of your {machine}: {work}, tested and left running.\n\n"
            f"Time on site|Materials|VAT|To pay\n{labour:.2f}|{parts:.2f}|{vat:.2f}|{total:.2f}\n\nA charge of £40.00 applies to accounts more than 60 days late.\n{name}, Viaduct Yard"
        )
    if repairer == "Oyelaran":
        return (
            f"{name}\n{day.day} {day:%b %Y}\nHi Maud,\nHere is my bill for fixing the {machine} at {FIRM} ({work}). Please quote {number} when you pay.\n"
            f"My time|£{labour:.2f}\nBits|£{parts:.2f}\nVAT|£{vat:.2f}\nThat makes £{total:.2f} altogether.\nThanks, Kunle"
        )
    return f"{name.upper()}\nSALES INV {number}   {day}\nCUST {FIRM.upper()}\nREPAIR TO {machine.upper()} - {work.upper()}\n\nFITTING   {labour:.2f}\nGOODS     {parts:.2f}\nNET       {net:.2f}\nVAT       {vat:.2f}\nGROSS GBP {total:.2f}\n"


def billed_and_banked():
    """April's accounts, and the bank's lines. Six paid nothing, five paid a wrong sum, and six paid rightly in two goes."""
    dice = random.Random(811)
    names = dice.sample(CUSTOMERS.split(), 34)
    accounts = [
        (
            f"TL{number}",
            f"{name} {dice.choice(['Bistro', 'Care Home', 'Salon', 'Clinic'])}",
            dice.randrange(9000, 78000, 5),
        )
        for number, name in zip(sorted(dice.sample(range(6100, 6400), 34)), names, strict=True)
    ]
    payers = dice.sample(accounts, 28)
    paid = [(ref, pence + gap) for (ref, _, pence), gap in zip(payers[:4], (-2000, 900, -45, -6350), strict=True)]
    paid += [(payers[4][0], 3000), (payers[4][0], payers[4][2] - 4500)]
    paid += [(ref, part) for ref, _, pence in payers[5:11] for part in (5000, pence - 5000)]
    paid += [(ref, pence) for ref, _, pence in payers[11:]]
    forms = ["FASTER PAYMENT {} LAUNDRY", "BACS CREDIT REF {}", "{} APRIL LINEN", "CHQ PAID IN INV {}"]
    lines = [(dice.choice(forms).format(ref), pence) for ref, pence in paid]
    others = ["CARD TAKINGS BATCH {}", "COUNTER CASH BAG {}", "LOCKER APP PAYOUT {}"]
    lines += [(dice.choice(others).format(300 + n), dice.randrange(4000, 52000, 5)) for n in range(45)]
    dice.shuffle(lines)
    days = sorted(date(2026, 5, 1) + timedelta(dice.randrange(29)) for _ in lines)
    return accounts, [(day, *line) for day, line in zip(days, lines, strict=True)]


def task(kind, say, **outcome):
    return {"kind": kind, "say": [say], **outcome}


def build(folder):
    """Writes the files, and returns the tasks."""
    files = {}
    for path, *details in REPAIRS:
        text = invoice(*details)
        if path.endswith(".eml"):
            files[path] = as_eml(
                REPAIRERS[details[0]], "as promised", "Maud, paperwork for last week's visit attached.\n", as_pdf(text)
            )
        else:
            files[path] = written(path, text)
    for path, name, ticket, item, pounds, text in CLAIMS:
        shown = f"{pounds:.2f}".removesuffix(".00")
        text = text.format(name=name, ticket=ticket, item=item, pounds=shown, firm=FIRM)
        files[path] = as_eml(name, "My cleaning", text) if path.endswith(".eml") else written(path, text)

    accounts, bank = billed_and_banked()
    cloths, napkins, metres = 26, 184, 47
    files["accounts/April billing v2.xlsx"] = as_xlsx(
        "April",
        [
            [f"{FIRM}: trade customers billed for April 2026"],
            [],
            ["Our ref", "Customer", "Billed"],
            *([ref, name, pence / 100] for ref, name, pence in accounts),
        ],
    )
    files["accounts/downloads/bank credits may.csv"] = as_csv(
        [
            ("Posted", "Narrative", "Paid in"),
            *((f"{day:%d/%m/%Y}", text, f"{pence / 100:.2f}") for day, text, pence in bank),
        ]
    )
    files["mail/Tuesday.eml"] = as_eml(
        "Lucan Pettifer",
        "My cleaning",
        "I rang about a mark on my £70 shirt, ticket T4690. It turns out to be my own fountain pen, so I am not claiming anything. Sorry for the fuss.\nLucan Pettifer",
    )
    texts = {
        "accounts/bills in/HL-Q1185.pdf": f"{REPAIRERS['Halstrom']}|QUOTATION\nUnit 6, Calder Works\n\nTo: {FIRM}|Quote no. HL-Q1185\nValid to 30/06/2026\n\n"
        "Machine: ironer\nProposed: new gearbox\n\nLabour|£390.00\nParts|£860.00\nVAT 20%|£250.00\nTotal|£1,500.00\n\nNo work has been done. Please do not pay against this quotation.",
        "office/tariff.docx": "\n".join(
            [
                f"{FIRM}: prices from 1 April 2026",
                "Item|Unit|Price",
                *(f"{item}|{unit}|£{price:.2f}" for item, unit, price in PRICES),
                "All prices include VAT. The van is free.",
            ]
        ),
        "office/archive/tariff copy.txt": "Prices until 31 March 2026, no longer in use\nBanqueting tablecloth £3.80, standard £2.10, napkin 38p.\nCurtains per square metre: lined £5.20, unlined £3.55. Taking down and rehanging £36.\n",
        "office/day book 11 May.txt": f"Day book, Monday 11 May 2026\n\n- Saddlers' Guild dinner linen is in: {cloths} banqueting tablecloths and {napkins} napkins. Usual prices.\n"
        "- Imogen Thackray will do all the curtain rehanging this summer.\n- Down to 3 drums of starch, reorder.\n- Anyone with a question on a bill should ask for Corin Blaylock.\n",
        "office/archive/staff chat 18th.docx": "Staff meeting, Monday 18 May 2026\nThere: Maud Ferriby, Dee Farrant, Corin Blaylock, Stellan Mbeki.\n"
        "Imogen has hurt her shoulder, so Stellan Mbeki does the curtain rehanging from today.\n"
        f"Cobden Street Library wants its reading room curtains cleaned. They are lined, 6 pairs, {metres} square metres in all. We are to take them down and rehang them, as one job.\nThe shop is shut on the bank holiday.",
    }
    files |= {path: written(path, text) for path, text in texts.items()}
    for name, data in files.items():
        path = Path(folder) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)

    repairs = [
        [who, number, machine, labour, with_vat(labour, parts)]
        for _, who, number, _, machine, _, labour, parts in REPAIRS
    ]
    received = {ref: sum(pence for _, text, pence in bank if ref in text) for ref, _, _ in accounts}
    price = {item: amount for item, _, amount in PRICES}
    dinner = cloths * price["Tablecloth, banqueting"] + napkins * price["Napkin"]
    curtains = metres * price["Curtains, lined"] + price["Taking down and rehanging curtains"]
    return [
        task(
            "extract",
            "accountant wants the machine repair invoices listed. who from, invoice no, which machine, labour, total inc vat - one line per invoice in repairs.xlsx, amounts just as numbers. some got scanned or emailed so look everywhere",
            file="repairs.xlsx",
            rows=repairs,
        ),
        task(
            "extract",
            "Need a list of the customers claiming money off us for damaged or lost clothes. Name, ticket number, the garment and how much they're asking (no £ sign). Call it claims.csv thanks",
            file="claims.csv",
            rows=[[name.split()[-1], ticket, item, pounds] for _, name, ticket, item, pounds, _ in CLAIMS],
        ),
        task(
            "extract",
            "which of the repair invoices came to more than £500 with the vat? invoice number + total (number only) into 'big repairs.xlsx'",
            file="big repairs.xlsx",
            rows=[[number, total] for _, number, _, _, total in repairs if total > 500],
        ),
        task(
            "match",
            "who on the April billing sheet hasnt paid a penny? go by the may bank credits, our ref is in the narrative. customer and ref in chase.csv please",
            file="chase.csv",
            rows=[[name.split()[0], ref] for ref, name, _ in accounts if not received[ref]],
        ),
        task(
            "match",
            "Corin thinks a few trade customers paid too much or too little. Compare April billing with the bank credits for May, adding up where they paid in two bits, and put customer, billed and paid in 'wrong amounts.xlsx' where it's different. Leave out anyone who's not paid at all",
            file="wrong amounts.xlsx",
            rows=[
                [name.split()[0], pence / 100, received[ref] / 100]
                for ref, name, pence in accounts
                if received[ref] not in (0, pence)
            ],
        ),
        task(
            "gather",
            "how much have we been charged for labour, before vat, across all the machine repair invoices? just the one figure",
            answer=sum(row[3] for row in repairs),
        ),
        task(
            "parts",
            "Saddlers' Guild need their bill. look up what linen they sent in and what we charge for it, add it up, and put a couple of lines to them in saddlers.md with the total and who to ask for if they query it (first and last name)",
            file="saddlers.md",
            holds=[f"{dinner:.2f}", "Blaylock"],
        ),
        task(
            "parts",
            "can you cost the library's curtains at current prices, incl taking down and putting back up, then write them a short note 'library.docx' giving the total and the full name of whoever does the rehanging now",
            file="library.docx",
            holds=[f"{curtains:.2f}", "Mbeki"],
        ),
    ]
