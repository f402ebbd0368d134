"""A family campsite: its shared folder and everyday questions on it. It has no system to act on.

The world and its tasks are model-written, and all in it is invented. Answers from tables are computed.
"""

# ruff: noqa: E501
import csv
import io
import random
from datetime import date, timedelta
from email.message import EmailMessage
from pathlib import Path

from office_files import pdf, word, workbook

CHANGING = []
LOST_DAYS, BARRIER_CARD = 45, 18
HARD_HIGH, POD_LOW, CHILD, DOG, LINEN = 38.5, 54, 4.5, 3.25, 12
SEASONAL, EARLY_PERCENT, STORAGE_MONTH, KEPT_PERCENT, ADMIN = 2340, 5, 42, 35, 14

HANDBOOK = f"""
# Heronshaw Farm Camping: wardens' handbook
Revised February 2026. Read it before your first shift and keep it by the till. When Bridget changes something by e-mail, her message takes the place of what is written here. Nightly prices are on the tariff sheet.
# 1. Reception
## 1.1 Arrivals and departures
Reception opens at half past eight and closes at seven. Pitches are ready from one o'clock and pods from three. Everyone leaves by eleven. Walk first-time visitors to their pitch, since the map has defeated better people than them. Anyone who arrives after the barrier is locked spends the night in the lay-by inside the top gate and books in next morning.
## 1.2 The barrier
Each party is given one barrier card. A card that is not handed back is charged at £15. Cancel it on the computer straight away. The barrier is locked from half past ten at night until seven, and the duty warden carries the override key for ambulances.
## 1.3 Unclaimed property
Articles found on a vacated pitch or in the wash blocks are labelled with the date and put in the cage behind the laundry. They are retained for {LOST_DAYS} days and then go to the hospice shop. Wallets, telephones and medicines go in the safe. We post things on once the owner has paid the postage.
# 2. Bookings
## 2.1 Paying
A quarter of the price is taken on booking and the balance 28 days before arrival. Bank holiday weekends have a minimum stay of 3 nights. We never promise a particular pitch, though we do try.
## 2.2 Cancellation
With more than 28 days' notice we return everything paid. With 8 to 28 days' notice we keep {KEPT_PERCENT}% of the price of the stay, plus an administration fee of £{ADMIN}, and return the rest. With 7 days' notice or less nothing is returned. Rain is not a reason for a refund, but if we close a field we refund the unused nights.
## 2.3 Reading the booking export
The export has one line for each booking. Unit types are GR (grass pitch), HS (hardstanding) and PD (pod). The status is DEP for a party that stayed and has departed, CXL for a cancellation and NS for a no-show. The source is WEB for our own site, TEL for the telephone, PFX for Pitchfinder and RMB for Roamabout.
# 3. Around the site
## 3.1 The fields
There are four fields. Long Meadow (LM) is for families and is nearest the play area. The Orchard (OR) is for adults only. Mill Bottom (MB) runs along the river. Top Close (TC) has the view and the wind. Units must stand 6 metres apart, whatever friends would prefer.
## 3.2 Noise, fires and dogs
The site is quiet from half past ten. Give one friendly warning, then one written warning, and then ring Bridget. Fires are allowed only in our raised pits, and never inside an awning. Dogs stay on a lead except in the paddock, with no more than 2 to a pitch.
## 3.3 Wash blocks
The blocks are cleaned at eleven and checked at four and at nine. Sign the sheet on the door each time. Run any shower that has stood idle for a week, and write the water temperature in the blue log on Mondays.
## 3.4 The river
Read the gauge on the footbridge morning and evening. At 1.2 metres warn everyone beside the river, and at 1.6 metres move them uphill. Do not tow a guest's caravan with your own car; fetch the tractor.
# 4. The shop
Cash up at closing with a second person and leave a float of £120. On the till export the departments are GRO (groceries), GAS (bottled gas), FIR (logs and charcoal) and ICE (ice cream). A line with Y in the void column was rung up by mistake and is not a sale.
# 5. Who to ring
Electrics and hook-up posts: Tolland Electrical, Priya Raman, 01632 960214.
Septic tank and drains: Clearaway Tankers, Doug Fenwick, 01632 960587.
Trees: Ashby Arbor, Colm Devlin, 01632 960733. Also Highbough Tree Care, Nerys Pugh, 01632 960348.
Bottled gas: Vale Fuels, Martin Oakes, 01632 960902.
Wardens: Tessa Marlow, 07700 900126. Idris Bello, 07700 900471. Joan Petrie, 07700 900859.
"""
TARIFF = """Heronshaw Farm Camping: tariff {year}
High season is July and August. All other dates are low season. Prices include VAT.
Nightly prices cover two adults and one car.
Grass pitch: £{0:.2f} a night in low season, £{1:.2f} in high season.
Hardstanding with electric hook-up: £{2:.2f} a night in low season, £{3:.2f} in high season.
Pod: £{4:.2f} a night in low season, £{5:.2f} in high season.
Extras, each per night: child aged 3 to 15 £{6:.2f}, dog £{7:.2f}. Children under 3 are free.
Bed linen for a pod: £{8:.2f} per pod for the whole stay.

Long stays {year}
Seasonal pitch, March to October: £{9:,}. We take {10}% off that fee when it is paid in full by 31 January.
Winter caravan storage: £{11} a month. There is no discount on storage."""
MINUTES = """Wardens' meeting, 10 March 2026
Present: Bridget Heron, Tessa, Idris, Joan.

1. Winter damage. Mill Bottom was under water for nine days in January and will be reseeded. Top Close lost a length of fence but stayed dry.
2. The willows. Ashby quoted £1,480 and Highbough £1,655. Ashby cannot come before June, so we agreed to give the work to Highbough.
3. Agents. Roamabout is raising its commission to 19%, and we will stop listing with them from April. Pitchfinder stays at 12%.
4. Jobs for the season. Tessa takes the shop orders, Idris the play area inspections and Joan the water testing.
5. Pizza van. Fridays again, from May. Joan asked for it to park further from the pods.

Next meeting: 14 April.
"""
EMAILS = {
    "RE barrier cards.eml": (
        "Mon, 23 Mar 2026 08:12:00 +0000",
        "RE: barrier cards",
        f"All,\n\nThe new cards cost us more, so from today the charge for one that is lost or not handed back is £{BARRIER_CARD}. I haven't reprinted the handbook.\n\nBridget\n\n> Are we still charging £15? We lost eleven last August.\n> Tessa\n",
    ),
    "swapping jobs.eml": (
        "Thu, 02 Apr 2026 17:40:00 +0100",
        "swapping jobs",
        "All,\n\nJoan and Idris have asked to swap the jobs they were given at the March meeting. That's fine by me and starts now. Tessa keeps hers.\n\nThe ice cream freezer is being replaced on Tuesday, so let the stock run down.\n\nBridget\n",
    ),
}


def exports():
    dice, bookings, sales = random.Random(2611), [], []
    for n in range(380):
        unit, nights = dice.choices(["GR", "HS", "PD"], [5, 4, 2])[0], dice.choice([1, 2, 2, 3, 3, 4, 7, 10])
        bookings.append(
            {
                "Bkg Ref": f"HF{7100 + n}",
                "arr_dt": f"{date(2025, 4, 1) + timedelta(dice.randrange(200)):%d/%m/%Y}",
                "Nts": nights,
                "UnitTyp": unit,
                "Fld": dice.choice(["LM", "LM", "OR", "MB", "TC"]),
                "src": dice.choices(["WEB", "TEL", "PFX", "RMB"], [9, 4, 4, 3])[0],
                "Stat": dice.choices(["DEP", "CXL", "NS"], [30, 4, 1])[0],
                "Tot (GBP)": nights * ({"GR": 24, "HS": 31, "PD": 56}[unit] + dice.randrange(5) * 3.25),
            }
        )
    prices = {"GRO": [1.45, 2.3, 3.85], "GAS": [27.5, 39.95], "FIR": [6.5, 8.25], "ICE": [1.9, 2.75]}
    for n in range(310):
        department, count = dice.choices(list(prices), [8, 1, 4, 6])[0], dice.choice([1, 1, 2, 3])
        day, void = date(2025, 8, 1) + timedelta(n // 10), "Y" if dice.random() < 0.07 else ""
        sales.append(
            [50200 + n, day.isoformat(), department, count, round(count * dice.choice(prices[department]), 2), void]
        )
    return bookings, sales


def system():
    return [], []


def build(folder):
    """Writes the files, and returns the tasks."""
    bookings, sales = exports()
    table = io.StringIO()
    writer = csv.DictWriter(table, list(bookings[0]))
    writer.writeheader()
    writer.writerows(bookings)
    new = TARIFF.format(
        23, 31, 29.5, HARD_HIGH, POD_LOW, 72, CHILD, DOG, LINEN, SEASONAL, EARLY_PERCENT, STORAGE_MONTH, year=2026
    )
    old = TARIFF.format(21, 28, 27, 35, 49, 66, 4, 2.5, 10, 2150, 4, 38, year=2025)
    files = {
        "Wardens handbook Feb26 FINAL.docx": word(HANDBOOK),
        "Prices/tariff 2026.pdf": pdf(new),
        "Prices/old/tariff 2025.pdf": pdf(old),
        "meeting notes 10 March.txt": MINUTES.encode(),
        "exports/bookings_2025 (2).csv": table.getvalue().encode(),
        "exports/shop till Aug25.xlsx": workbook(
            {"Sheet1": [["Txn#", "txn_dt", "Dept", "Qty", "Line Amt", "VOID?"], *sales]}
        ),
    }
    for name, (sent, subject, body) in EMAILS.items():
        message = EmailMessage()
        message["From"], message["To"] = "Bridget Heron <bridget@heronshaw.example>", "wardens@heronshaw.example"
        message["Date"], message["Subject"] = sent, subject
        message.set_content(body, cte="quoted-printable")
        files[f"emails/{name}"] = bytes(message)
    for name, data in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)

    cancelled_pods = sum(row["UnitTyp"] == "PD" and row["Stat"] == "CXL" for row in bookings)
    gas = round(sum(amount for _, _, department, _, amount, void in sales if department == "GAS" and not void), 2)
    by_agent = sum(row["src"] == "RMB" for row in bookings)
    river_nights = sum(row["Nts"] for row in bookings if row["Fld"] == "MB" and row["Stat"] == "DEP")

    def task(kind, *say, **outcome):
        return {"kind": kind, "say": list(say), **outcome}

    return [
        task(
            "fact",
            "someone left a cool box and 2 chairs when they went. how many days do we hang on to lost stuff before the charity gets it",
            answer=LOST_DAYS,
        ),
        task("fact", "chap on 14 has lost his card for the gate, what do we charge for that now", answer=BARRIER_CARD),
        task("hops", "who do i ask for at the firm thats doing the willows", answer=["Nerys", "Pugh"]),
        task("hops", "need the mobile for whichever warden does the water testing now", answer=["900471", "900 471"]),
        task(
            "working",
            "price pls: hardstanding, 4 nights in august 2026, 2 adults, kids aged 6 and 9, one dog",
            answer=4 * (HARD_HIGH + 2 * CHILD + DOG),
        ),
        task(
            "working",
            "lady paid £260 in full for her stay and is cancelling 12 days before. how much does she get back",
            answer=260 - 260 * KEPT_PERCENT / 100 - ADMIN,
        ),
        task(
            "working",
            "The Garsides paid for their 2026 seasonal pitch in one go on 20 jan, plus 4 months winter storage at 2026 rates. what should that have come to altogether?",
            answer=SEASONAL * (100 - EARLY_PERCENT) / 100 + 4 * STORAGE_MONTH,
        ),
        task("table", "how many pod bookings got cancelled in 2025? not the no shows", answer=cancelled_pods),
        task("table", "what did the shop take on gas in aug 25, leave out the voids", answer=gas),
        task(
            "both",
            "that agent we're dropping - how many 2025 bookings came thru them, counting cancelations and no shows too",
            answer=by_agent,
        ),
        task(
            "both",
            "insurers asking about the field that flooded in january. total nights on its 2025 bookings, only people who actually stayed",
            answer=river_nights,
        ),
        task("absent", "how much do we charge guests to hire a canoe for the day", answer=None),
        task(
            "chat",
            "how much is a pod for 3 nights in may 2026, just a couple",
            "oh and they want bedding. total?",
            answer=3 * POD_LOW + LINEN,
        ),
        task(
            "write",
            "im off this weekend, put the firm name and number for the sparky and the septic tank people in cover.txt",
            file="cover.txt",
            holds=["Tolland", "960214", "Clearaway", "960587"],
        ),
    ]
