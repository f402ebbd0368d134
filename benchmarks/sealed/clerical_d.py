"""The paperwork of a firm of tree surgeons, and eight clerical tasks on it.

The world and its tasks are model-written. Everything in it is invented; expected values are computed.
"""

import csv
import io
import random
from datetime import date, timedelta
from email.message import EmailMessage
from typing import NamedTuple

from office_files import pdf, steady, word, workbook

FIRM = "Hallam & Rook Tree Surgeons"
# Each site's full name, and its pence per tonne.
SITES = {
    "Marlpit": ("Marlpit Composting Ltd", 4500),
    "Dunnock": ("Dunnock Lane Recycling", 5500),
    "Ferriby": ("Ferriby Biomass", 3500),
    "Tolsey": ("Tolsey Transfer Station", 6500),
}


class Ticket(NamedTuple):
    path: str
    site: str
    number: str
    day: date
    load: str
    tare: int
    net: int

    @property
    def pence(self):
        return self.net * SITES[self.site][1] // 1000

    @property
    def charge(self):
        return self.pence / 100


TICKETS = [
    Ticket("tipping/marlpit sept.pdf", "Marlpit", "MC-30418", date(2025, 9, 15), "Mixed brash", 4260, 1740),
    Ticket("from the truck/IMG_2207.pdf", "Marlpit", "MC-30752", date(2025, 10, 14), "Hedge cuttings", 4280, 2360),
    Ticket("tipping/done/30961.pdf", "Marlpit", "MC-30961", date(2025, 10, 29), "Conifer brash", 4240, 980),
    Ticket("tipping/DL wb.pdf", "Dunnock", "W58206", date(2025, 9, 19), "Stumps and roots", 4300, 2620),
    Ticket("from the truck/IMG_2231.pdf", "Dunnock", "W58893", date(2025, 10, 22), "Green waste", 4220, 1460),
    Ticket("inbox/duplicate for driver.eml", "Dunnock", "W59140", date(2025, 11, 13), "Green waste", 4260, 1880),
    Ticket("tipping/ferriby.docx", "Ferriby", "FB/7714", date(2025, 9, 24), "Wood chip, wet", 4320, 3080),
    Ticket("tipping/done/ferriby copy new.docx", "Ferriby", "FB/7902", date(2025, 10, 17), "Poplar rings", 4280, 2140),
    Ticket("inbox/todays visit.eml", "Tolsey", "T-06635", date(2025, 9, 30), "Ivy and bramble", 4240, 1620),
    Ticket("tipping/tolsey.txt", "Tolsey", "T-07218", date(2025, 11, 18), "Thorn", 4300, 720),
]


class Enquiry(NamedTuple):
    path: str
    name: str
    village: str
    tree: str
    metres: int
    text: str


ENQUIRIES = [
    Enquiry(
        "inbox/price pls.eml",
        "Denise Orchardson",
        "Skelby",
        "sycamore",
        16,
        "hi can u give us a price to take down a {tree}, its about {metres}m tall and only 3m off the conservatory. "
        "were in {village} behind the chapel, in most days after 2\nthx\n{name}",
    ),
    Enquiry(
        "inbox/re recommended.eml",
        "Yusuf Karabulut",
        "Thornage",
        "walnut",
        12,
        "Hello - you did my sister's birch over in Catwick last yr. Could you quote for thinning our {tree} here in "
        "{village}? Roughly {metres} metres high I think. No rush\n{name}\nSent from my phone",
    ),
    Enquiry(
        "enquiries/letter from the vicarage.docx",
        "Winifred Pellow",
        "Aldwark",
        "cedar",
        23,
        "Dear Sirs,\nThe {tree} in my garden at {village} has stood for some 140 years and is now {metres} metres "
        "high. It lost a bough in the gale. Would you kindly send a quotation for making it safe?\nYours truly,"
        "\n{name}",
    ),
    Enquiry(
        "enquiries/phone msg.txt",
        "Callum Brightmore",
        "Nettleby",
        "willow",
        9,
        "tues 11.40, Jan took the call\n{name} rang from {village}, wants a quote to pollard a {tree}. "
        "reckons its {metres}m high. side gate is narrow + there are 2 dogs",
    ),
    Enquiry(
        "enquiries/scan 3 nov.pdf",
        "Oriel Mbatha",
        "Harpham",
        "beech",
        19,
        "Request for a quotation\nDear Mr Rook,\nWe are happy with the holly and want it left alone. It is the {tree} "
        "that we would like you to price for reducing. Our surveyor put its height at {metres} metres.\n"
        "With thanks,\n{name}\n7 Pinfold Close, {village}",
    ),
]

CUSTOMERS = """Ackroyd Baptiste Clegg Dransfield Eccleston Fothergill Gledhill Horsfall Illingworth Jagger Kaminski
Lumb Murgatroyd Naylor Oyelaran Pickersgill Qureshi Ramsden Sugden Tordoff Uttley Verity Wadsworth Yeadon Zaman
Brearley Crowther Denholme Emsley Firth Greenhalgh Hepworth Iredale Jowett Kenyon Lofthouse"""
RATES = {
    "Climber and groundsman, per day": 485,
    "Stump grinding, per stump": 68.35,
    "Hedge cutting, per metre": 7.85,
    "Hedge removal, per metre": 24.6,
    "Chip mulch delivered, per cubic metre": 21.45,
    "Replacement sapling, planted": 39.15,
    "Written tree report": 165,
}
HEDGE_METRES, STUMPS, SAPLINGS = 43, 6, 11


def letter(sender, subject, day, body, attached=None):
    message = EmailMessage()
    message["From"] = sender
    message["To"] = "yard@hallamrook.example"
    message["Subject"] = subject
    message["Date"] = f"{day:%a, %d %b %Y} 16:42:00 +0000"
    message.set_content(body)
    if attached:
        message.add_attachment(attached, maintype="application", subtype="pdf", filename="print.pdf")
        message.set_boundary("yard-mail")
    return message.as_bytes()


def columns(title, rows):
    """A printed form, whose rows are spread over the width of the page."""
    from reportlab.pdfgen.canvas import Canvas

    out = io.BytesIO()
    sheet = Canvas(out, invariant=1)
    sheet.setFont("Courier-Bold", 14)
    sheet.drawString(50, 780, title)
    sheet.setFont("Courier", 10)
    for down, row in enumerate(rows):
        for across, cell in enumerate(row):
            sheet.drawString(50 + across * 500 / len(row), 745 - 18 * down, cell)
    sheet.save()
    return out.getvalue()


def tabled(title, above, rows, below):
    from docx import Document

    document = Document()
    document.add_heading(title, 1)
    document.add_paragraph(above)
    table = document.add_table(len(rows), len(rows[0]))
    for down, row in enumerate(rows):
        for across, cell in enumerate(row):
            table.cell(down, across).text = cell
    document.add_paragraph(below)
    return steady(document)


def printed(ticket):
    name, rate = SITES[ticket.site][0], f"{SITES[ticket.site][1] / 100:.2f}"
    day, gross, charge = ticket.day, ticket.tare + ticket.net, f"{ticket.charge:.2f}"
    if ticket.site == "Marlpit":
        rows = [
            ["WEIGHBRIDGE TICKET"],
            [f"Ticket no: {ticket.number}", f"Date: {day:%d/%m/%Y}"],
            [f"Haulier: {FIRM}", "Vehicle: YK68 RDO"],
            [f"Material: {ticket.load}"],
            [],
            ["Gross kg", "Tare kg", "Net kg"],
            [str(gross), str(ticket.tare), str(ticket.net)],
            [],
            [f"Rate per tonne: £{rate}", f"Charge: £{charge}"],
            ["Prices include VAT. Sheet your load before leaving."],
        ]
        return columns(name, rows)
    if ticket.site == "Dunnock":
        rows = [
            ["CUSTOMER", FIRM],
            ["TICKET", ticket.number],
            ["WEIGHED ON", f"{day:%d %b %Y}".upper()],
            ["WASTE TYPE", ticket.load],
            ["FIRST WEIGHT", f"{gross} KG"],
            ["SECOND WEIGHT", f"{ticket.tare} KG"],
            ["NET WEIGHT", f"{ticket.net} KG"],
            ["TO PAY INC VAT", f"GBP {charge}"],
            [],
            [f"Tipped at {name}, Old Airfield, Catwick. Permit 40771."],
        ]
        form = columns("TIPPING TICKET - DRIVER'S COPY", rows)
        if not ticket.path.endswith(".eml"):
            return form
        body = "printer was jammed when your lad came thru yesterday, ticket attached\n\nMaz"
        return letter(f"{name} <bridge@dunnock.example>", "duplicate for driver", day + timedelta(1), body, form)
    if ticket.site == "Ferriby":
        above = f"Weight ticket {ticket.number}. Received from {FIRM} on {day.day} {day:%B %Y}."
        rows = [
            ["Load", "In (kg)", "Out (kg)", "Net (kg)", "Gate fee"],
            [ticket.load, f"{gross:,}", f"{ticket.tare:,}", f"{ticket.net:,}", f"£{charge}"],
        ]
        return tabled(name, above, rows, f"The gate fee is £{rate} a tonne with VAT, and goes on your account.")
    text = (
        f"{name}\nTrade tipping ticket {ticket.number}\n{day:%Y-%m-%d} 14:06\n\nAccount: {FIRM}\n{ticket.load}\n"
        f"Laden {gross} kg / empty {ticket.tare} kg\nNet tipped {ticket.net} kg at £{rate} per tonne\n"
        f"Paid by card, VAT included: £{charge}\n"
    )
    if ticket.path.endswith(".eml"):
        return letter(f"{name} <noreply@tolsey.example>", "Today's visit", day, text)
    return text.encode()


def firewood():
    """The orders as (number, surname, wood, bags), and the drops as (day, order, bags, driver, note)."""
    rng = random.Random(518)
    surnames = CUSTOMERS.split()
    rng.shuffle(surnames)
    numbers = sorted(rng.sample(range(2100, 2700), len(surnames)))
    orders = [
        (f"LG{number}", surname, rng.choice(["Hardwood", "Softwood", "Mixed"]), rng.randrange(12, 61, 2))
        for number, surname in zip(numbers, surnames, strict=True)
    ]
    served = rng.sample(orders, len(orders) - 5)
    gaps = [-4, 3, -7, -2, 5] + [0] * len(served)
    drops = []
    for at, (number, _, _, bags) in enumerate(served):
        total = bags + gaps[at]
        first = rng.randrange(2, total - 1)
        for part in [first, total - first] if at % 3 == 2 else [total]:
            day = date(2025, 10, 1) + timedelta(rng.randrange(48))
            note = rng.choice(["", "", "", "left in porch", "stacked in garage", "nobody in, by side gate"])
            drops.append((day, number, part, rng.choice(["Kez", "Arlo", "Stan"]), note))
    return orders, sorted(drops)


def build(folder):
    files = {ticket.path: printed(ticket) for ticket in TICKETS}
    for at, enquiry in enumerate(ENQUIRIES):
        text = enquiry.text.format(**enquiry._asdict())
        if enquiry.path.endswith(".eml"):
            sender = f"{enquiry.name} <home{at + 4}@letterbox.example>"
            files[enquiry.path] = letter(sender, "tree quote", date(2025, 11, 4 + at), text)
        else:
            writer = {"docx": word, "pdf": pdf, "txt": str.encode}[enquiry.path.rsplit(".", 1)[1]]
            files[enquiry.path] = writer(text)
    files["tipping/marlpit 2026.pdf"] = pdf(
        "Marlpit Composting Ltd\nNotice to account holders, 20 October 2025\n"
        "From 5 January 2026 green waste will be charged at £48.00 a tonne, for loads of up to 6000 kg net.\n"
        "The weighbridge is shut from 24 December to 2 January. This notice is for information only."
    )
    files["from the truck/IMG_2219.pdf"] = columns(
        "Catwick Cross Filling Station",
        [["Receipt 88412", "16/10/2025"], ["Diesel, pump 3", "61.20 litres"], ["CARD SALE", "£88.68"]],
    )

    orders, drops = firewood()
    files["logs/log orders autumn.xlsx"] = workbook(
        {"Orders": [["Firewood, autumn 2025"], [], ["Order no", "Customer", "Wood", "Bags ordered"], *orders]}
    )
    sheet = io.StringIO()
    csv.writer(sheet).writerows(
        [["Date", "Order", "Bags dropped", "Driver", "Note"], *([f"{day:%d/%m/%Y}", *rest] for day, *rest in drops)]
    )
    files["logs/van drops.csv"] = sheet.getvalue().encode()
    files["office/our rates.docx"] = tabled(
        f"{FIRM}: rates",
        "For all work from September 2025.",
        [["Work", "Rate"], *([work, f"£{rate:.2f}"] for work, rate in RATES.items())],
        "VAT and clearing up are in the rates, so there is nothing to add.",
    )
    files["office/monday meeting 3 nov.txt"] = (
        "mon 3 nov - Jan, Stan, Kez, Arlo\n\n"
        f"- Glebe Almshouses said yes to the hedge. {HEDGE_METRES} metres, cutting only, usual rate. going in 2 dec\n"
        "- Stan Woodruffe is crew leader for the almshouses\n"
        f"- Saltmarsh School want {STUMPS} stumps ground out and {SAPLINGS} replacement saplings planted, nothing "
        "else. Kez Adeyemi will do the site visit\n"
        "- chipper needs 2 new blades, Arlo to order\n"
    ).encode()
    files["inbox/rota.eml"] = letter(
        "Jan Hallam <jan@hallamrook.example>",
        "rota",
        date(2025, 11, 12),
        "all - stans knee op has come thru so hes off all december. Arlo Pettifer is crew leader for the almshouses "
        "hedge instead, same date. no change for the school\n\nJ",
    )
    for path, data in files.items():
        target = folder / path
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(data)

    dropped = {number: sum(drop[2] for drop in drops if drop[1] == number) for number, *_ in orders}
    hedge = HEDGE_METRES * RATES["Hedge cutting, per metre"]
    school = STUMPS * RATES["Stump grinding, per stump"] + SAPLINGS * RATES["Replacement sapling, planted"]
    return [
        {
            "kind": "extract",
            "file": "tipping.xlsx",
            "rows": [[t.site, t.number, t.day, t.net, t.charge] for t in TICKETS],
            "say": [
                "can you get every tip ticket (the weighbridge ones) into tipping.xlsx, a line per ticket with tip "
                "site, ticket no, date, net weight in kg and what we were charged. dont total it"
            ],
        },
        {
            "kind": "extract",
            "file": "to quote.csv",
            "rows": [[e.name.split()[1], e.village, e.tree, e.metres] for e in ENQUIRIES],
            "say": [
                "People have written or rung wanting a quote for a tree. Make me 'to quote.csv' with their name, "
                "village, kind of tree and its height in metres"
            ],
        },
        {
            "kind": "extract",
            "file": "heavy loads.xlsx",
            "rows": [[t.site, t.number, t.net] for t in TICKETS if t.net > 2000],
            "say": [
                "insurers asking about loads. which tip tickets show more than 2000 kg net? tip site, ticket number "
                "and net kg, save as 'heavy loads.xlsx'"
            ],
        },
        {
            "kind": "match",
            "file": "still waiting.xlsx",
            "rows": [[number, surname] for number, surname, _, _ in orders if not dropped[number]],
            "say": [
                "Check the log orders against the van drops, both have the order no. Any order that's had no "
                "delivery yet goes in 'still waiting.xlsx', order no and customer"
            ],
        },
        {
            "kind": "match",
            "file": "bag mixups.csv",
            "rows": [
                [surname, bags, dropped[number]]
                for number, surname, _, bags in orders
                if dropped[number] and dropped[number] != bags
            ],
            "say": [
                "think the lads miscounted on the firewood. going by log orders and van drops, who got more or fewer "
                "bags than they ordered? some took 2 trips so count both. skip orders with no drop yet. customer, "
                "bags ordered, bags delivered in 'bag mixups.csv'"
            ],
        },
        {
            "kind": "gather",
            "answer": sum(ticket.pence for ticket in TICKETS) / 100,
            "say": ["How much has tipping cost us altogether, going by the charges on all the tip tickets?"],
        },
        {
            "kind": "parts",
            "file": "almshouses.md",
            "holds": [f"{hedge:.2f}", "Pettifer"],
            "say": [
                "Look up how long the almshouses hedge is and our rate for cutting, and price the job. Then put a "
                "few lines to their warden in almshouses.md giving the price and who's crew leader now, with surname."
            ],
        },
        {
            "kind": "parts",
            "file": "school letter.docx",
            "holds": [f"{school:.2f}", "Adeyemi"],
            "say": [
                "saltmarsh school - check how many stumps and saplings they want, cost the lot at our rates and "
                "write the bursar a quick letter, 'school letter.docx', saying the total and whos coming for the "
                "site visit (first name + surname)"
            ],
        },
    ]
