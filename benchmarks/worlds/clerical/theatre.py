# ruff: noqa: E501
"""Clerical work over many files, at a touring theatre: 8 tasks. Model-written; every person and firm is invented.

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

FIRM, OFFICE = "Paper Lantern Touring Theatre", "office@paperlantern.example"
# path, layout, venue, reference, day in June, full-price tickets, concessions, full price in pounds, our share in per cent
SHOWS = [
    ("tour/settlements/Askerby.pdf", "grid", "Askerby Corn Exchange", "ST-3318", 2, 118, 43, 16, 70),
    ("tour/settlements/checked/week 2.pdf", "grid", "Dunholt Playhouse", "ST-3352", 9, 172, 61, 18, 65),
    ("scans/doc00871.pdf", "grid", "Elmsworth Guildhall", "ST-3409", 23, 74, 29, 15, 75),
    ("scans/doc00874.pdf", "prose", "Fernlea Arts Centre", "FA/26/41", 4, 89, 38, 14, 70),
    ("tour/unsorted/statement (1).pdf", "prose", "Garsby Institute", "GI/207", 12, 52, 17, 13, 80),
    ("tour/settlements/village hall.docx", "word", "Hexley Village Hall", "HVH-19", 13, 47, 26, 12, 85),
    ("tour/unsorted/Maltings v2.docx", "word", "Ketterby Maltings", "KM-884R", 17, 131, 54, 17, 65),
    ("tour/unsorted/boxoffice export.txt", "till", "Lynford Pavilion", "660127", 19, 146, 35, 19, 60),
    ("tour/settlements/checked/studio.txt", "till", "Marlbeck Studio", "660391", 25, 63, 22, 15, 70),
    ("email/thanks for coming.eml", "prose", "Norcott Assembly Rooms", "NAR/553", 27, 109, 48, 16, 75),
]
# path, first name, surname, daily rate, job, text
CREW = [
    (
        "people/crew enquiries/cover letter.docx",
        "Rosa",
        "Quennell",
        165,
        "lighting",
        "Dear Paper Lantern,\nI have toured for 11 years, the first few of them as a dresser, and would like to do your {job} this autumn. I charge £{rate} a day.\nYours,\n{name}",
    ),
    (
        "people/crew enquiries/web form.txt",
        "Idris",
        "Bamford",
        140,
        "sound",
        "Hi, Leo Marchetti said you're crewing up. I'm {name} and I'd like the {job} job. Day rate is {rate} quid, and I've my own van if you pay 45p a mile.",
    ),
    (
        "email/autumn tour.eml",
        "Philippa",
        "Nkemelu",
        155,
        "wardrobe",
        "Good morning,\nMy back has finished me for carpentry, so I am applying for {job} instead. My last company paid £130 a day but I now ask £{rate}.\nBest wishes,\n{name}",
    ),
    (
        "email/any work.eml",
        "Jonah",
        "Treloar",
        125,
        "driver",
        "Hello,\nDo you still need a {job} for the autumn? I'm 29 with a clean licence, free for all 8 weeks, at £{rate} per day.\nCheers,\n{name}",
    ),
    (
        "scans/doc00880.pdf",
        "Agnes",
        "Lindgren",
        180,
        "carpenter",
        "Dear Ms Rourke,\nI saw your show at Dunholt and thought the lighting lovely and the doors a disgrace. Please consider me as your {job}. My fee is £{rate} daily, or £95 for a half day.\nSincerely,\n{name}",
    ),
    (
        "people/Szabo.docx",
        "Miklos",
        "Szabo",
        150,
        "puppeteer",
        "To the company manager\nI wish to join the autumn tour as {job}. I trained for 3 years and also sing a little. I would ask £{rate} for each day worked.\n{name}",
    ),
]
KIT = """lantern goblet cushion parasol tankard candlestick basket bonnet waistcoat cloak apron gauntlet mask scroll dagger stool bucket blanket
ladle pennant tambourine whistle satchel shawl helmet crutch inkwell quill platter napkin sandbag clamp dimmer bracket trestle curtain
garland horseshoe broom kettle"""
PRICES = {
    "Schools workshop, per pupil": 6.35,
    "Adult workshop, per person": 14.5,
    "Post-show talk": 60.0,
    "Costume hire, each per week": 12.65,
    "Wig hire, each per week": 8.45,
    "Backcloth hire, per week": 47.0,
    "Programme": 3.5,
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


CHANGING = []


def system():
    return [], []


def takings(full, concessions, price, share):
    """Tickets sold, the gross, and the company's part of it. A concession is £3.50 cheaper."""
    gross = full * price + concessions * (price - 3.5)
    return full + concessions, money(gross), money(gross * share / 100)


def statement(layout, venue, reference, day, full, concessions, price, share):
    day = date(2026, 6, day)
    sold, gross, ours = takings(full, concessions, price, share)
    lines = [
        ("Full price", full, f"{price:.2f}", f"{full * price:,.2f}"),
        ("Concession", concessions, f"{price - 3.5:.2f}", f"{concessions * (price - 3.5):,.2f}"),
    ]
    if layout == "grid":
        return pdf(
            [
                (f"#{venue}", "#SETTLEMENT"),
                "",
                (f"Company: {FIRM}", f"Statement {reference}"),
                ("The Clockmaker's Goose", f"Performance {day:%d/%m/%Y}"),
                "",
                ("Ticket", "Sold", "Price", "Value"),
                *lines,
                ("All tickets", sold, "", f"{gross:,.2f}"),
                "",
                ("", f"Retained by venue ({100 - share}%)", f"£{gross - ours:,.2f}"),
                ("", f"Due to company ({share}%)", f"£{ours:,.2f}"),
            ]
        )
    if layout == "prose":
        return pdf(
            [
                f"#{venue}",
                f"Box office settlement, our reference {reference}",
                "",
                f"To {FIRM}",
                "",
                f"For your performance on {day.day} {day:%B %Y} we had 240 seats on sale and {sold} were bought,",
                f"{concessions} of them at the reduced rate. Receipts came to £{gross:,.2f}.",
                f"We keep £{gross - ours:,.2f} under the contract and will transfer the remaining £{ours:,.2f} to you.",
                "",
                "With thanks from all the front of house team.",
            ]
        )
    if layout == "word":
        return word(
            "\n".join(
                [
                    venue,
                    f"Settlement {reference} for {FIRM}, {day:%A} {day.day} {day:%B}",
                    *["Corrected. This replaces KM-884, which left out the door sales."] * reference.endswith("R"),
                    "Type|Number|Each|Taken",
                    *("|".join(map(str, line)) for line in lines),
                    f"House total|{sold}||£{gross:,.2f}",
                    f"Your {share}%|||£{ours:,.2f}",
                    "Payment follows within the month.",
                ]
            )
        )
    return f"{venue.upper()} - PROMOTER SETTLEMENT\nRUN {reference}  EVENT DATE {day}\nPROMOTER {FIRM.upper()}\nCAPACITY 260\nPAID ADMITS {sold}\nGROSS GBP {gross:.2f}\nHOUSE SPLIT GBP {gross - ours:.2f}\nNET TO PROMOTER GBP {ours:.2f}\n"


def kit_and_returns():
    dice = random.Random(67)
    kit = [
        (
            f"K{number}",
            name,
            dice.choice(["red skip", "blue skip", "flight case", "hamper"]),
            dice.choice([6, 8, 10, 12, 16, 20]),
        )
        for number, name in zip(sorted(dice.sample(range(5100, 5900), 40)), dice.sample(KIT.split(), 40), strict=True)
    ]
    order = dice.sample(kit, 40)  # the first five never come back
    back = [(each[0], each[3] + gap) for each, gap in zip(order[5:9], (-1, -3, 2, -4), strict=True)]
    back += [(order[9][0], order[9][3] // 2), (order[10][0], order[10][3] // 2), (order[10][0], order[10][3] // 2 - 1)]
    back += [(each[0], each[3] // 2 + gap) for each in order[11:18] for gap in (-2, 2)]
    back += [(each[0], each[3]) for each in order[18:]]
    entries = [
        (
            dice.choice(["off van {}", "{} back on shelf", "tour return tag {} ok", "found in cab, {}"]).format(code),
            count,
        )
        for code, count in back
    ]
    while len(entries) < 120:
        entries.append(
            (
                dice.choice(
                    ["new stock order {}", "donation bag {}", "am-dram hire {} returned", "laundry ticket {}"]
                ).format(dice.randrange(100, 999)),
                dice.randrange(1, 15),
            )
        )
    dice.shuffle(entries)
    days = sorted(date(2026, 6, 29) + timedelta(dice.randrange(30)) for _ in entries)
    return kit, [(f"{day:%d/%m/%Y}", *entry) for day, entry in zip(days, entries, strict=True)]


def build(folder):
    """Writes the files, and returns the tasks."""
    files = {path: statement(*rest) for path, *rest in SHOWS}
    files["email/thanks for coming.eml"] = mail(
        "Box Office <boxoffice@norcott.example>",
        OFFICE,
        "Tue, 30 Jun 2026 11:40:00 +0100",
        "Thanks for coming",
        "What a lovely evening. Figures attached.\n",
        files["email/thanks for coming.eml"],
    )
    files["tour/settlements/Maltings.docx"] = statement("word", "Ketterby Maltings", "KM-884", 17, 112, 49, 17, 65)
    files["tour/unsorted/Oakmere.pdf"] = pdf(
        [
            "#Oakmere Civic Theatre",
            "OFFER OF A DATE, ref OC-72",
            f"To {FIRM}, for 14 November 2026",
            "",
            "If 200 tickets sold at £17.00, the gross would be £3,400.00 and your 70% £2,380.00.",
            "For illustration only. Nothing is on sale yet.",
        ]
    )
    for path, first, surname, rate, job, text in CREW:
        files[path] = letter(
            path, f"{first} {surname}", "Autumn tour", text.format(name=f"{first} {surname}", rate=rate, job=job)
        )
    files["email/loved it.eml"] = letter(
        ".eml",
        "Beryl Cottam",
        "Your show",
        "We paid £16 each and it was worth double. My grandson, who is 9, now wants to be a puppeteer. Do come back.\nBeryl Cottam",
    )
    kit, returns = kit_and_returns()
    files["store/June tour kit list.xlsx"] = workbook(
        {"Out": [[f"{FIRM}: kit sent on the June tour"], [], ["Tag", "Item", "Packed in", "Qty out"], *kit]}
    )
    files["store/exports/goods in book.csv"] = table([("Date", "Entry", "Qty in"), *returns])
    files["admin/what we charge 2026.docx"] = word(
        "\n".join(
            [
                f"{FIRM}: prices for 2026",
                "What|Price",
                *(f"{item}|£{price:.2f}" for item, price in PRICES.items()),
                "We are not registered for VAT.",
            ]
        )
    )
    files["admin/archive/prices 2025.txt"] = (
        "2025 prices, no longer used\nSchools workshop £5.80 a pupil. Costumes £11.00 each a week, wigs £7.50 each a week.\n"
    )
    pupils, costumes, wigs = 53, 17, 6
    files["admin/company meeting 7 July.md"] = (
        f"# Company meeting, 7 July 2026\n\nPresent: Maeve Rourke, Leo Marchetti, Tilda Anand, Sam Whybrow.\n\n1. Birchfield Primary has booked a workshop on 6 October for {pupils} pupils, at the list price. Their 4 teachers come free.\n"
        "2. Leo Marchetti will hand out the costume hires from the store.\n3. The goose needs a new neck. Sam has some drainpipe.\n"
    )
    files["admin/archive/August mtg.docx"] = word(
        f"Company meeting, 4 August 2026\nPresent: Maeve Rourke, Tilda Anand, Sam Whybrow. Apologies: Leo Marchetti.\nLeo has a pantomime until February, so Sam Whybrow looks after costume hires from today.\n"
        f"Wexley Operatic are hiring {costumes} costumes and {wigs} wigs for one week in October.\nTilda Anand will lead all of this autumn's school workshops."
    )
    save(folder, files)

    rows = [[show[2].split()[0], show[3], *takings(*show[5:])] for show in SHOWS]
    back = {each[0]: sum(count for _, text, count in returns if each[0] in text) for each in kit}
    hire = costumes * PRICES["Costume hire, each per week"] + wigs * PRICES["Wig hire, each per week"]
    return [
        task(
            "extract",
            "need the june tour settlements in tour.xlsx, one row per venue: venue, their ref, tickets sold, gross, our share. plain numbers. if anyone sent a corrected one use that. no totals row",
            file="tour.xlsx",
            rows=rows,
        ),
        task(
            "extract",
            "Look through the letters and emails from people asking for work and put name, the job they're after and their day rate (just the number) in crew.csv",
            file="crew.csv",
            rows=[[surname, job[:4], rate] for _, _, surname, rate, job, _ in CREW],
        ),
        task(
            "extract",
            "the funder's asking which june venues sold fewer than 120 tickets. venue, settlement ref and tickets sold in 'small houses.xlsx' pls",
            file="small houses.xlsx",
            rows=[row[:3] for row in rows if row[2] < 120],
        ),
        task(
            "match",
            "What on the June tour kit list hasn't come back at all? Check the goods in book, they write the tag in the entry. Tag and item to missing.xlsx",
            file="missing.xlsx",
            rows=[[tag, item] for tag, item, _, _ in kit if not back[tag]],
        ),
        task(
            "match",
            "some kit came back in the wrong numbers. compare the kit list with the goods in book (some came in two lots, add them up) and save item, qty out and qty back to 'kit counts.xlsx' for anything over or short. leave out things where none came back",
            file="kit counts.xlsx",
            rows=[[item, out, back[tag]] for tag, item, _, out in kit if back[tag] not in (0, out)],
        ),
        task(
            "gather",
            "What does our share come to across all the June settlements? Where one was corrected, only count the corrected one.",
            answer=money(sum(row[4] for row in rows)),
        ),
        task(
            "parts",
            "Find how many pupils Birchfield Primary booked the workshop for and what we charge a head, work out the bill, then write the school a short note in birchfield.md with the amount and the full name of who'll be leading it.",
            file="birchfield.md",
            holds=[f"{pupils * PRICES['Schools workshop, per pupil']:.2f}", "Anand"],
        ),
        task(
            "parts",
            "wexley operatic - what are they hiring, and who's in charge of hires now? work out the total from our prices then do them a short letter with that and who to see (full name), 'wexley hire.docx'",
            file="wexley hire.docx",
            holds=[f"{hire:.2f}", "Whybrow"],
        ),
    ]
