"""Writes a small publisher's folder and the tasks on it. The tasks are model-written, and their answers computed."""

import csv
import json
import random
import runpy
from collections import Counter
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent


class Book(NamedTuple):
    title: str
    about: str
    author: str
    pages: int
    price: float
    printer: str
    released: date
    royalty: int | None


class Printer(NamedTuple):
    name: str
    town: str
    contact: str
    setup: int
    per_copy: float


BRACKWATER = Printer("Brackwater Print", "Ghent", "Lotte Verhaegen", 450, 2.35)
OSPREY = Printer("Osprey Litho", "Tartu", "Rasmus Ilves", 620, 3.15)
TOLLIVER = Printer("Tolliver Bindery", "Porto", "Beatriz Quental", 380, 2.8)
PRINTERS = [BRACKWATER, OSPREY, TOLLIVER]

NOVEL = Book("The Salt Cartographer", "a novel", "Imogen Tarrow", 352, 18.5, BRACKWATER.name, date(2024, 9, 9), 8)
BEES = Book("Winter Apiary", "a guide to beekeeping", "Kofi Lindqvist", 208, 24, OSPREY.name, date(2025, 2, 13), 10)
MEMOIR = Book("Nine Ferries", "a travel memoir", "Maud Oyelaran", 276, 15, TOLLIVER.name, date(2025, 3, 28), 7)
COOKING = Book("Walnut and Plum", "a cookbook", "Nino Castellane", 184, 32, OSPREY.name, date(2025, 10, 2), None)
POEMS = Book("Small Thunder", "a book of poems", "Anselm Okoro", 96, 12, BRACKWATER.name, date(2025, 11, 17), 12)
BOOKS = [NOVEL, BEES, MEMOIR, COOKING, POEMS]

AGENCIES = {"Halcyon Literary": "Edinburgh", "Pell & Rooke": "Dublin", "Northlight Rights": "Malmo"}
AGENCY_OF = {
    NOVEL.author: "Pell & Rooke",
    BEES.author: "Northlight Rights",
    MEMOIR.author: "Halcyon Literary",
    COOKING.author: "Pell & Rooke",
    POEMS.author: "Halcyon Literary",
}
SHOPS = {"Lantern Books": "Leeds", "The Reading Room": "Cork", "Foxglove & Page": "Bath", "Marginalia": "Utrecht"}
RETURN_DAYS, REPLY_WEEKS, FREE_COPIES = 120, 14, 25
TRANSLATORS = {BEES.title: ("冬日蜂场", "沈若岚"), MEMOIR.title: ("九渡", "顾承泽")}
FEES = {"顾承泽": 165, "沈若岚": 190}
FAIRS = {"Leipzig": "D417", "Bologna": "B263", "Gothenburg": "F058"}
TO_DO = ["Renew the ISBN block", "Send the autumn catalogue to reviewers"]


def documents():
    for book in BOOKS:
        royalty = f" The author's royalty is {book.royalty}% of the cover price." if book.royalty else ""
        yield (
            f"catalogue/{slug(book.title)}.md",
            f"# {book.title}\n\n{book.title} is {book.about} by {book.author}. It came out on {book.released.day} "
            f"{book.released:%B %Y}, runs to {book.pages} pages and has a cover price of {book.price:.2f} euros."
            f"{royalty} It is printed by {book.printer}.",
        )
    for printer in PRINTERS:
        yield (
            f"suppliers/{slug(printer.name)}.txt",
            f"{printer.name}\n\nThe works are in {printer.town}, and our contact there is {printer.contact}. A print "
            f"run costs {printer.setup} euros to set up, plus {printer.per_copy:.2f} euros for each copy.",
        )
    represented = (f"{author} is represented by {agency}." for author, agency in AGENCY_OF.items())
    yield "rights/representation.md", page("Who represents whom", represented)
    yield "rights/agencies.md", page("Agencies", (f"{name} has its office in {at}." for name, at in AGENCIES.items()))
    yield "trade/stockists.md", page("Stockists", (f"{name} trades in {at}." for name, at in SHOPS.items()))
    yield (
        "trade/terms.md",
        page("Trade terms", [f"Stockists may return unsold copies within {RETURN_DAYS} days. Invoices are due in 45."]),
    )
    stands = "\n".join(["| Fair | Our stand |", "|---|---|", *(f"| {at} | {stand} |" for at, stand in FAIRS.items())])
    yield "trade/fairs.md", page("Book fairs this year", [stands])
    notes = [
        f"Unsolicited manuscripts receive a decision within {REPLY_WEEKS} weeks.",
        f"On publication, each author receives {FREE_COPIES} complimentary copies.",
    ]
    yield "editorial/guidelines.md", page("Editorial guidelines", notes)
    yield "todo.txt", "\n".join(TO_DO)
    editions = (f"《{title}》是 {original} 的中文版，译者是{name}。" for original, (title, name) in TRANSLATORS.items())
    yield "版权/中文版.md", page("中文版", editions)
    yield "版权/稿酬.md", page("稿酬标准", (f"{name}：每千字 {fee} 元" for name, fee in FEES.items()))


def page(title, paragraphs):
    return "\n\n".join([f"# {title}", *paragraphs])


def slug(name):
    return name.lower().replace(" ", "-")


def make_sales():
    dice = random.Random(23)
    return [
        {
            "invoice": f"INV-{30000 + n}",
            "sold_on": date(2026, 1, 5) + timedelta(dice.randrange(300)),
            "stockist": dice.choices(list(SHOPS), [4, 3, 5, 2])[0],
            "title": dice.choices(BOOKS, [6, 4, 3, 4, 1])[0].title,
            "copies": dice.randrange(1, 41),
            "postage_eur": dice.randrange(250, 2400) / 100,
        }
        for n in range(1200)
    ]


def folder_tasks(sales):
    def copies(keep):
        return sum(sale["copies"] for sale in sales if keep(sale))

    by_shop = Counter()
    for sale in sales:
        if sale["title"] == POEMS.title:
            by_shop[sale["stockist"]] += sale["copies"]
    (best_shop, most), (_, second) = by_shop.most_common(2)
    assert most > second
    large = sum(sale["copies"] > 30 and sale["sold_on"].month == 3 for sale in sales)
    royalties = round(copies(lambda sale: sale["title"] == BEES.title) * BEES.price * BEES.royalty / 100, 2)
    long, short = ([book.title for book in BOOKS if (book.pages > 200) == side] for side in (True, False))
    title, translator = TRANSLATORS[BEES.title]

    yield (
        "fact",
        "How many weeks may a writer who sends us a book unasked have to wait to hear back?",
        {"answer": REPLY_WEEKS},
    )
    yield "hops", "In which town is the cookbook printed?", {"answer": OSPREY.town}
    yield "table", "Which stockist has bought the most copies of Small Thunder?", {"answer": best_shop}
    yield (
        "working",
        "How much cheaper is a print run of 2,000 copies at Brackwater Print than at Osprey Litho?",
        {"answer": round(OSPREY.setup - BRACKWATER.setup + 2000 * (OSPREY.per_copy - BRACKWATER.per_copy), 2)},
    )
    yield "absent", "What royalty rate does the author of Walnut and Plum get?", {"not_found": True}
    yield (
        "write",
        "Save the titles of our books that have more than 200 pages to long-books.txt. Leave the others out.",
        {"files": {"long-books.txt": {"has": long, "lacks": short}}},
    )
    yield (
        "both",
        "How many copies have we sold to the stockist in Cork?",
        {"answer": copies(lambda sale: SHOPS[sale["stockist"]] == "Cork")},
    )
    yield (
        "chat",
        ["Who wrote Nine Ferries?", "Which agency represents that author?", "Where is its office?"],
        {"answer": AGENCIES[AGENCY_OF[MEMOIR.author]]},
    )
    yield "hops", f"《{title}》的译者每千字的稿酬是多少元？", {"answer": FEES[translator]}
    yield "fact", "Which stand do we have at the Bologna fair?", {"answer": FAIRS["Bologna"]}
    yield "table", "How many invoices in March were for more than 30 copies?", {"answer": large}
    yield (
        "working",
        "How many days after Winter Apiary did Nine Ferries come out?",
        {"answer": (MEMOIR.released - BEES.released).days},
    )
    yield (
        "write",
        "Add a line to todo.txt that reminds me to phone our contact at Tolliver Bindery. Put the person's name in it.",
        {"files": {"todo.txt": [*TO_DO, TOLLIVER.contact.split()[-1]]}},
    )
    yield "absent", "Who narrates the audiobook of The Salt Cartographer?", {"not_found": True}
    yield "both", "How many euros of royalties has Kofi Lindqvist earned on all the copies sold?", {"answer": royalties}
    yield (
        "chat",
        ["What do 40 copies of Winter Apiary cost at the cover price?", "Sorry, I meant the novel."],
        {"answer": 40 * NOVEL.price},
    )
    yield (
        "hops",
        "In which city is the agency of the author of our beekeeping guide?",
        {"answer": [AGENCIES[AGENCY_OF[BEES.author]], "Malmö"]},
    )


def function_tasks():
    desk = runpy.run_path(str(HERE / "functions.py"))

    def waiting(shop):
        (found,) = desk["look_up_shop"](shop)
        return [order for order in desk["shop_orders"](found["shop_code"]) if order["status"] == "waiting"]

    (unwanted,) = (order for order in waiting("Lantern Books") if order["title"] == MEMOIR.title)
    (stock,) = desk["stock_level"](MEMOIR.title)
    large = [order for order in waiting("The Reading Room") if order["copies"] >= 20]
    yield (
        "Lantern Books no longer wants its waiting order of Nine Ferries. Please cancel it.",
        [{"cancel_order": {"order_ref": unwanted["order_ref"]}}],
    )
    yield (
        "Check the stock of Nine Ferries, and if fewer than 100 are left, request a reprint of 1,500 copies.",
        [{"request_reprint": {"sku": stock["sku"], "copies": 1500}}] * (stock["in_stock"] < 100),
    )
    yield (
        "Dispatch each order of The Reading Room that is for at least 20 copies.",
        [{"dispatch_order": {"order_ref": order["order_ref"]}} for order in large],
    )


def main():
    sales = make_sales()
    for name, text in documents():
        path = HERE / "files" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text + "\n", encoding="utf-8", newline="\n")
    with (HERE / "files/trade/sales-2026.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(sales[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(sales)
    desk = {"functions": "functions.py", "changing": ["cancel_order", "dispatch_order", "request_reprint"]}
    rows = [{"kind": kind, "folder": "files", "question": said, **wanted} for kind, said, wanted in folder_tasks(sales)]
    rows += [{"kind": "act", **desk, "question": said, "changes": changes} for said, changes in function_tasks()]
    seen = Counter()
    with (HERE / "tasks.jsonl").open("w", encoding="utf-8", newline="\n") as file:
        for row in rows:
            seen[row["kind"]] += 1
            print(json.dumps({"id": f"{row['kind']}-{seen[row['kind']]}"} | row, ensure_ascii=False), file=file)


if __name__ == "__main__":
    main()
