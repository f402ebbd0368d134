"""A joinery workshop's supplier invoices and enquiries. Model-written; everything in it is invented."""

import runpy
from datetime import date, timedelta
from pathlib import Path

PAPER = runpy.run_path(str(Path(__file__).with_name("paper.py")))
SHOP, OFFICE = "Tolhurst & Daughter Joinery", "office@tolhurstjoinery.example"
SUPPLIERS = {
    "Yewdale": "Yewdale Sawmills Ltd",
    "Cragg": "Cragg Ironmongery",
    "Pellow": "Pellow Glass",
    "Truedge": "Truedge Saw Doctors",
}
# path, supplier, number, date, goods, quantity, unit price
INVOICES = [
    ("bills/oak.pdf", "Yewdale", "YS-30814", date(2025, 9, 4), "Oak board, 27 mm", 14, 58.75),
    ("scanner/img0207.pdf", "Yewdale", "YS-31066", date(2025, 10, 16), "Tulipwood board, 38 mm", 9, 41.35),
    ("bills/done/hinges.pdf", "Cragg", "C7752", date(2025, 9, 19), "Brass butt hinge, pair", 24, 7.45),
    ("scanner/img0211.pdf", "Cragg", "C7918", date(2025, 10, 27), "Sash lock", 6, 18.2),
    ("bills/glass (1).docx", "Pellow", "PG/1409", date(2025, 9, 23), "sealed units", 8, 66.4),
    ("inbox/blades.eml", "Truedge", "TE-658", date(2025, 10, 14), "planer knives reground", 12, 5.85),
]
# path, writer, town, budget, letter
ENQUIRIES = [
    (
        "inbox/hello.eml",
        "Nerys Aldous",
        "Marlbeck",
        2400,
        "Hello,|You made my sister's stairs in Cotterby. Could you quote for two alcove cupboards at our house in "
        "{town}? We can spend £{budget:,}.",
    ),
    (
        "inbox/Re door.eml",
        "Idris Fanshawe",
        "Upper Saltley",
        1850,
        "Morning,|Another firm wanted £2,700 for an oak front door, but my limit is £{budget}. What would you "
        "charge? I'm at 14 Well Row, {town}.",
    ),
    (
        "customers/letter.docx",
        "Philippa Garrod",
        "Ennerwick",
        6500,
        "The Old Forge, {town}|9 October 2025|Dear Ms Tolhurst,|Five of our sash windows, which date from 1890, are "
        "past repair. We have set aside £{budget:,} and should be glad of a quotation.|Yours sincerely,",
    ),
    (
        "customers/website form.txt",
        "Kwame Lister",
        "Thornsea",
        720,
        "hi just moved from Marlbeck to {town}, need a garden gate 900 wide for the new place. got {budget} quid "
        "for it, can you give me a price",
    ),
]
# job, customer, deposit due, payments
JOBS = [
    ("J-512", "Moira Entwistle", 640, [640]),
    ("J-515", "Colm Haverty", 1275, [1000, 275]),
    ("J-516", "Sunita Brandreth", 385, []),
    ("J-519", "Alec Winterton", 920, [902]),
    ("J-523", "Dora Pickersgill", 1480, [1480]),
    ("J-524", "Yusuf Carmody", 560, []),
    ("J-528", "Greta Lomax", 2150, [1200, 800]),
    ("J-531", "Ivor Tregear", 385, [385]),
    ("J-533", "Beth Onslow", 745, [775]),
    ("J-537", "Hamish Redfern", 1130, []),
    ("J-540", "Lena Sowerby", 295, [295]),
]
PRICES = {
    "Oak shelf, per metre": 46.35,
    "Pine shelf, per metre": 21.9,
    "Fitting, per hour": 38.5,
    "Sash re-cording, per window": 64.45,
    "Draught strip, per window": 27.8,
}


def amounts(count, price):
    net = round(count * price, 2)
    return net, round(net / 5, 2), round(net * 1.2, 2)


def invoice(supplier, number, day, goods, count, price):
    name = SUPPLIERS[supplier]
    net, vat, total = (f"{value:,.2f}" for value in amounts(count, price))
    if supplier == "Yewdale":
        return [
            f"# {name} - Invoice",
            f"Sold to: {SHOP}",
            [("Invoice no", "Date", "Due"), (number, f"{day:%d/%m/%Y}", f"{day + timedelta(30):%d/%m/%Y}")],
            [("Timber", "Qty", "Each"), (goods, str(count), f"£{price:.2f}")],
            [("Net", f"£{net}"), ("VAT 20%", f"£{vat}"), ("Total", f"£{total}")],
        ]
    if supplier == "Cragg":
        return [
            f"# TRADE INVOICE {number}",
            f"{SHOP}\nAccount TOL02\nTax point {day:%d %b %Y}",
            f"{count} x {goods} @ {price:.2f}",
            [("Goods", "VAT", "To pay GBP"), (net, vat, total)],
            f"{name}, 3 Anvil Yard, Cotterby",
        ]
    if supplier == "Pellow":
        return [
            f"# {name}",
            f"{day.day} {day:%B %Y}",
            f"Invoice {number} to {SHOP}, for {count} {goods} at £{price:.2f} each.",
            [("Before tax", f"£{net}"), ("VAT", f"£{vat}"), ("Amount due", f"£{total}")],
        ]
    return [
        "Hi Ruth,",
        f"This is our invoice {number}, dated {day.day} {day:%B %Y}: {count} {goods}, £{net} plus £{vat} VAT, "
        f"so £{total} in all. No paper copy will follow.",
        f"Stan\n{name}",
    ]


def build(folder):
    write, write_rows = PAPER["write"], PAPER["write_rows"]
    for path, supplier, number, day, *line in INVOICES:
        sender = f"{SUPPLIERS[supplier]} <accounts@{supplier.lower()}.example>"
        write(folder / path, invoice(supplier, number, day, *line), sender, OFFICE, "Your account", day)
    for n, (path, name, town, budget, letter) in enumerate(ENQUIRIES):
        blocks = [*letter.format(town=town, budget=budget).split("|"), name]
        sender = f"{name} <{name.split()[0].lower()}@post.example>"
        write(folder / path, blocks, sender, OFFICE, "A job for you?", date(2025, 10, 6 + n))
    write(
        folder / "bills/walnut.pdf",
        [
            "# Yewdale Sawmills Ltd - Quotation",
            f"Prepared for: {SHOP}",
            [("Quote no", "Date"), ("YQ-2290", "21/10/2025")],
            [("Timber", "Qty", "Each"), ("Walnut board, 27 mm", "10", "£94.00")],
            [("Net", "£940.00"), ("VAT 20%", "£188.00"), ("Total", "£1,128.00")],
            "Nothing has been ordered. Prices hold for 14 days.",
        ],
    )
    write(
        folder / "inbox/quote.eml",
        ["Hello,", "We insure workshops all over Marlbeck from £950 a year. May I send you a quote?", "Des Hallam"],
        "Des Hallam <des@hallamcover.example>",
        OFFICE,
        "A quote for you",
        date(2025, 10, 13),
    )
    write(
        folder / "office/prices.docx",
        [
            f"# {SHOP}: small jobs",
            [("Work", "Price"), *((work, f"£{price:.2f}") for work, price in PRICES.items())],
            "Prices include VAT. Window prices include labour.",
        ],
    )
    metres, hours, cords, strips = 7, 3, 5, 2
    write(
        folder / "office/day book.txt",
        [
            f"Mon 20 Oct. Mrs Ibbotson wants {metres} metres of pine shelving, plus {hours} hours of fitting. "
            "Owen Thirlby will fit it.",
            f"Tue 21 Oct. Mr Delahaye has 8 windows: {cords} need re-cording and {strips} need draught strip. "
            "Callum Verity will do them.",
            "Thu 23 Oct. Mrs Ibbotson rang: oak instead of pine, same length and hours.",
            "Fri 24 Oct. Callum has hurt his wrist, so Jess Marwood takes over the Delahaye windows.",
        ],
    )
    write_rows(folder / "office/job book.xlsx", [["Job", "Customer", "Deposit due"], *(job[:3] for job in JOBS)])
    moves = [(f"FPS CREDIT DEPOSIT {job}", part) for job, _, _, parts in JOBS for part in parts]
    moves += [("DD UNIT RENT", -920), ("CARD VAN FUEL", -84.16), ("CASH OFFCUT SALES", 56)]
    write_rows(
        folder / "office/bank oct.csv",
        [
            ["Date", "Details", "Amount"],
            *(
                [f"{1 + 2 * n:02}/10/2025", text, f"{amount:.2f}"]
                for n, (text, amount) in enumerate(moves[1::2] + moves[::2])
            ),
        ],
    )

    bills = [(supplier, number, day, *amounts(*line)) for _, supplier, number, day, _, *line in INVOICES]
    shelves = metres * PRICES["Oak shelf, per metre"] + hours * PRICES["Fitting, per hour"]
    windows = cords * PRICES["Sash re-cording, per window"] + strips * PRICES["Draught strip, per window"]
    return [
        {
            "kind": "extract",
            "file": "purchases.xlsx",
            "rows": [list(bill) for bill in bills],
            "say": [
                "accountant's chasing. all supplier invoices -> purchases.xlsx\n"
                "supplier / inv no / invoice date / net / vat / gross"
            ],
        },
        {
            "kind": "extract",
            "file": "leads.csv",
            "rows": [[name.split()[1], town, budget] for _, name, town, budget, _ in ENQUIRIES],
            "say": [
                "Lost track of who's asked us to price a job. Can you do me leads.csv with their name, the town they "
                "live in and their budget (number only)"
            ],
        },
        {
            "kind": "extract",
            "file": "sept bills.csv",
            "rows": [[supplier, number, total] for supplier, number, day, _, _, total in bills if day.month == 9],
            "say": [
                "'sept bills.csv' pls - supplier, invoice number, total inc vat, only the invoices dated september"
            ],
        },
        {
            "kind": "match",
            "file": "chase.xlsx",
            "rows": [[job, name.split()[1]] for job, name, _, parts in JOBS if not parts],
            "say": [
                "not cutting any timber till theyve paid. which jobs in the job book have no deposit at all on the "
                "oct bank export? job no + customer, chase.xlsx"
            ],
        },
        {
            "kind": "match",
            "file": "deposits out.csv",
            "rows": [[name.split()[1], due, sum(parts)] for _, name, due, parts in JOBS if sum(parts) not in (0, due)],
            "say": [
                "Job book v bank, who paid a deposit but the wrong amount? Couple of them sent it in 2 bits so add "
                "those. Customer, due, paid in 'deposits out.csv'. Ignore anyone who's paid nothing"
            ],
        },
        {
            "kind": "gather",
            "answer": round(sum(bill[4] for bill in bills), 2),
            "say": ["quick one, whats the vat on all our supplier invoices added up"],
        },
        {
            "kind": "parts",
            "file": "ibbotson.docx",
            "holds": [f"{shelves:.2f}", "Thirlby"],
            "say": [
                "Mrs Ibbotson wants to know what her shelves come to with fitting. its in the day book, use our "
                "prices. short note to her in ibbotson.docx w/ the total and the fitter's full name"
            ],
        },
        {
            "kind": "parts",
            "file": "delahaye.txt",
            "holds": [f"{windows:.2f}", "Marwood"],
            "say": [
                "write delahaye.txt, few lines telling Mr Delahaye who's coming to do his windows (first name and "
                "surname) and the cost all in. you'll have to look up what he needs and price it"
            ],
        },
        {
            "kind": "export",
            "file": "big.xlsx",
            "rows": [[job, name.split()[1]] for job, name, due, _ in JOBS if due > 1000],
            "say": ["jobs in the job book with a deposit over 1000, job no and customer, big.xlsx"],
        },
    ]
