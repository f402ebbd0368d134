"""A plant nursery's purchase orders and complaints. Model-written; everything in it is invented."""

import runpy
from datetime import date
from pathlib import Path

PAPER = runpy.run_path(str(Path(__file__).with_name("paper.py")))
US = "Sallow Lane Nursery\nSallow Lane, Upper Tedbury"
# path, customer, number, ordered, wanted by, lines of (plant, quantity, price)
ORDERS = [
    (
        "trade/orders/po march.pdf",
        "Hexley",
        "HBC-60412",
        date(2025, 3, 14),
        date(2025, 4, 22),
        [("Begonia, tray", 60, 7.85), ("Salvia, tray", 45, 8.3)],
    ),
    (
        "scanner/img_0212.pdf",
        "Hexley",
        "HBC-60977",
        date(2025, 4, 16),
        date(2025, 5, 27),
        [("Rowan, 45 litre", 4, 68.4)],
    ),
    (
        "trade/orders/Pennywort.docx",
        "Pennywort",
        "PL/318",
        date(2025, 3, 19),
        date(2025, 3, 31),
        [("Beech whip", 350, 1.35), ("Holly, 3 litre", 24, 9.6)],
    ),
    (
        "desktop stuff/order copy (1).docx",
        "Pennywort",
        "PL/344",
        date(2025, 4, 23),
        date(2025, 5, 14),
        [("Lavender, 2 litre", 38, 4.45)],
    ),
    (
        "trade/orders/done/7731.pdf",
        "Cobbold",
        "CG7731",
        date(2025, 2, 25),
        date(2025, 3, 17),
        [("Hellebore, 2 litre", 48, 6.15), ("Primrose, tray", 30, 5.9)],
    ),
    (
        "scanner/img_0219.pdf",
        "Cobbold",
        "CG7902",
        date(2025, 4, 28),
        date(2025, 5, 19),
        [("Shrub rose, 4 litre", 96, 11.2)],
    ),
    (
        "inbox/terrace.eml",
        "Marlcombe",
        "MH-0058",
        date(2025, 4, 14),
        date(2025, 4, 29),
        [("Bay standard", 6, 54.75), ("Box ball", 2, 31.5)],
    ),
]
# path, writer, plant, refund, letter
COMPLAINTS = [
    (
        "inbox/not happy.eml",
        "Odile Brannigan",
        "magnolia",
        64.5,
        "Hello,|The magnolia you sold me has dropped every bud and the bark is splitting. The camellia next to it is "
        "thriving, so it isn't my soil. Please send back the £64.50 it cost.",
    ),
    (
        "inbox/Re Saturday.eml",
        "Keith Amadi",
        "wisteria",
        28.0,
        "Hi,|I spent £91.20 with you on Saturday. Most of it is lovely but the wisteria had snapped at the graft "
        "under its tape. I only want the £28 for that one refunded.",
    ),
    (
        "shop/post/letter.docx",
        "Philippa Rourke",
        "hydrangea",
        37.9,
        "Dear Sir or Madam,|Your assistant, Callum, promised that both hydrangeas would flower white. They are a "
        "violent pink. At £18.95 each, I believe you owe me £37.90.|Yours faithfully,",
    ),
    (
        "scanner/img_0215.pdf",
        "Stanley Verity",
        "clematis",
        16.75,
        "8 Maltings Row, Tedbury|Dear Mrs Gathercole,|In 22 years of shopping with you I have never had to complain. "
        "Sadly my new clematis wilted within 5 days. A cheque for £16.75 would close the matter.|Yours sincerely,",
    ),
    (
        "shop/from website.txt",
        "Noor Latchford",
        "olive",
        45.0,
        "The olive tree arrived covered in scale insects. I paid £120 and I'm willing to keep it and treat it, but I "
        "think you should give me £45 back for the trouble.",
    ),
]
# account, name, owed, transfers
ACCOUNTS = [
    ("TA204", "Birchall Gardens", 412.6, [412.6]),
    ("TA211", "Dovecote Florists", 188.25, []),
    ("TA219", "Eskdale Lawns", 736.4, [400.0, 336.4]),
    ("TA226", "Foxhollow School", 95.8, [59.8]),
    ("TA233", "Garrick Estates", 1240.5, [1240.5]),
    ("TA240", "Ivelet Allotments", 67.35, []),
    ("TA248", "Juniper Weddings", 529.9, [250.0, 200.0]),
    ("TA255", "Kingcup Cafe", 143.7, [143.7]),
    ("TA262", "Larkrise Care Home", 308.15, [318.15]),
    ("TA270", "Minster Golf", 864.2, []),
    ("TA277", "Nettlebed Farm Shop", 221.45, [221.45]),
    ("TA285", "Orpin Tree Care", 377.0, [377.0]),
]


def total(lines):
    return round(sum(count * price for _, count, price in lines), 2)


def order(customer, number, day, wanted, lines):
    rows = [(plant, str(count), f"{price:.2f}", f"{count * price:.2f}") for plant, count, price in lines]
    value = f"£{total(lines):,.2f}"
    if customer == "Hexley":
        return [
            "# Hexley Borough Council",
            "Parks Department - Official Purchase Order",
            [
                ("Supplier", "Order number", "Raised", "Required by"),
                ("Sallow Lane Nursery", number, f"{day:%d/%m/%Y}", f"{wanted:%d/%m/%Y}"),
            ],
            [("Goods", "Quantity", "Unit", "Cost"), *rows, ("Order value", "", "", value)],
            "Invoices lacking our order number will be returned.",
        ]
    if customer == "Pennywort":
        return [
            "# Purchase order",
            f"To: {US}",
            f"No. {number} of {day:%d %B %Y}",
            [("Plant", "No.", "Price", "Sum"), *rows],
            f"Altogether {value}. We need these on site by {wanted:%d %B %Y}.",
            "Pennywort Landscapes Ltd, The Old Dairy, Frith End",
        ]
    if customer == "Cobbold":
        return [
            [("COBBOLD GARDEN CENTRE", f"P.O. {number}"), ("Bypass Road, Hexley", f"Placed {day:%d %b %Y}")],
            f"Vendor: {US}",
            [("DELIVER BY", "BAY", "P.O. TOTAL"), (f"{wanted:%d %b %Y}", "2", value)],
            [("LINE", "UNITS", "COST", "EXT."), *rows],
        ]
    return [
        "Good afternoon,",
        f"Here is purchase order {number}, dated {day:%d %B %Y}, for our terrace:",
        "\n".join(f"- {count} x {plant} at £{price}" for plant, count, price, _ in rows),
        f"That makes {value}. Delivery by {wanted:%d %B %Y}, please.",
        "Lena Ostrow\nMarlcombe Hotel",
    ]


def build(folder):
    write, write_rows, to = PAPER["write"], PAPER["write_rows"], "office@sallowlane.example"
    for path, customer, number, day, wanted, lines in ORDERS:
        write(
            folder / path,
            order(customer, number, day, wanted, lines),
            "Marlcombe Hotel <lena@marlcombe.example>",
            to,
            "Terrace plants",
            day,
        )
    for n, (path, name, _, _, letter) in enumerate(COMPLAINTS):
        write(
            folder / path,
            [*letter.split("|"), name],
            f"{name} <{name.split()[0].lower()}@home.example>",
            to,
            "My purchase",
            date(2025, 5, 6 + n),
        )
    write(
        folder / "trade/orders/Cobbold autumn.pdf",
        [
            "# Request for prices",
            "From Cobbold Garden Centre to Sallow Lane Nursery\nEnquiry E-115, 30 Apr 2025",
            "What would you charge for 200 cyclamen? Our budget is about £540.00. This is not an order.",
        ],
    )
    write(
        folder / "shop/post/card.txt",
        [
            "Dear all,",
            "The £32 acer I bought last spring is the best thing in my garden. Thank you for talking me into it!",
            "Winifred Sugden",
        ],
    )
    write(
        folder / "shop/retail prices.pdf",
        [
            "# Sallow Lane Nursery: retail prices",
            [
                ("Item", "Each"),
                ("Apple tree", "£34.65"),
                ("Pear tree", "£37.20"),
                ("Stake and tie", "£4.85"),
                ("Local delivery, per trip", "£18.00"),
            ],
            "Nothing is added to these prices.",
        ],
    )
    write(
        folder / "desktop stuff/notes.txt",
        [
            "Monday 12 May",
            "Tedbury Community Orchard rang: they'll have 13 apple trees and 6 pear trees at retail. No stakes, and "
            "they are collecting.",
            "Callum Frayne is off that week, so Rosalind Achebe will meet them at the yard.",
            "Tunnel 3 needs a new skin.",
        ],
    )
    write_rows(
        folder / "money/trade accounts Jan.xlsx",
        [["Trade accounts: owed at 31 January 2025"], [], ["Account", "Customer", "Owed"], *(a[:3] for a in ACCOUNTS)],
    )
    moves = [
        (f"BACS CREDIT {account} PLANTS", f"{part:.2f}", "") for account, _, _, parts in ACCOUNTS for part in parts
    ]
    moves += [("SHOP TILL", "684.12", ""), ("DD WATER", "", "212.90"), ("COMPOST DEPOT", "", "188.25")]
    write_rows(
        folder / "money/bank feb.csv",
        [
            ["Date", "Details", "Paid in", "Paid out"],
            *([f"{3 + n:02}/02/2025", *move] for n, move in enumerate(moves[1::2] + moves[::2])),
        ],
    )
    return [
        {
            "kind": "extract",
            "file": "orders.xlsx",
            "rows": [[c, n, d, w, total(lines)] for _, c, n, d, w, lines in ORDERS],
            "say": [
                "can you get every purchase order customers sent us into orders.xlsx - customer, PO number, order "
                "date, deliver by date, order total"
            ],
        },
        {
            "kind": "extract",
            "file": "complaints.csv",
            "rows": [[name.split()[1], plant, refund] for _, name, plant, refund, _ in COMPLAINTS],
            "say": ["complaints.csv please: who complained, which plant, how much they want back"],
        },
        {
            "kind": "extract",
            "file": "may deliveries.xlsx",
            "rows": [[c, n, w] for _, c, n, _, w, _ in ORDERS if w.month == 5],
            "say": [
                "planning the van. only the purchase orders with a deliver by date in May 2025: customer, PO no and "
                "that date, in 'may deliveries.xlsx'"
            ],
        },
        {
            "kind": "gather",
            "answer": round(sum(total(o[5]) for o in ORDERS), 2),
            "say": ["whats the value of all the customer purchase orders put together"],
        },
        {
            "kind": "match",
            "file": "chase.xlsx",
            "rows": [[a, name.split()[0]] for a, name, _, parts in ACCOUNTS if not parts],
            "say": [
                "which trade accounts on the January list don't show up on the feb bank statement at all? account and"
                " customer name into chase.xlsx"
            ],
        },
        {
            "kind": "match",
            "file": "differences.xlsx",
            "rows": [
                [name.split()[0], owed, sum(parts)]
                for _, name, owed, parts in ACCOUNTS
                if parts and abs(sum(parts) - owed) > 0.005
            ],
            "say": [
                "trade accounts v the feb bank statement: who paid something but not what they owed? some sent two "
                "transfers, count both. customer, owed, total paid in differences.xlsx"
            ],
        },
        {
            "kind": "parts",
            "file": "orchard.md",
            "holds": [f"{13 * 34.65 + 6 * 37.2:.2f}", "Achebe"],
            "say": [
                "look up what trees the community orchard is having and our retail prices, total it, then write them "
                "a quick note (orchard.md) with the cost and the full name of who's meeting them"
            ],
        },
    ]
