"""Een boomkwekerij die aan hoveniers en gemeenten levert: het voorraad- en orderpakket, en dagelijkse verzoeken.

Bedrijven, personen en gegevens zijn verzonnen; alles is door een model geschreven.
"""

from datetime import date
from typing import Literal

CHANGING = ["orderStatus", "orderLeverdatum", "orderVerkoper", "orderNieuw", "partijAfboeken"]
VANDAAG = "Vandaag is het woensdag 4 november 2026."
STATUSSEN = {10: "offerte", 20: "bevestigd", 30: "gerooid", 40: "geleverd", 90: "vervallen"}

VERKOPERS = {3: "Wouter van Rijn", 5: "Marijke de Groot", 8: "Sjoerd Hoekstra", 9: "Anouk Peeters"}
RELATIES = [
    (1102, "Hoveniersbedr. Verhoef", "Woerden"),
    (1107, "Gem. Lingerwaal, afd. Groen", "Lingerwaal"),
    (1113, "Tuincentrum De Klaproos", "Ede"),
    (1118, "Berg Tuinen, Van den", "Zeist"),
    (1124, "Landgoed Reigersborg", "Vorden"),
    (1129, "Groenvoorz. Smeets BV", "Weert"),
    (1135, "Verhoeven Bestrating & Groen", "Oss"),
    (1141, "Golfclub De Heidepol", "Putten"),
    (1146, "Camping 't Vennetje", "Ommen"),
    (1152, "Dijkstra Buitenruimte", "Drachten"),
    (1158, "Woonstichting Eikendal", "Tiel"),
    (1163, "Fruittuin Mertens", "Buren"),
    (1169, "El Amrani Tuinontwerp", "Utrecht"),
    (1174, "Begraafplaats Stillehof", "Rhenen"),
    (1180, "Kuiper & Zn. Hoveniers", "Gouda"),
]
PARTIJEN = [
    ("P401", "Tilia cordata", "winterlinde", "14-16", "A1", 140, 9800),
    ("P402", "Tilia cordata", "winterlinde", "18-20", "A2", 65, 16500),
    ("P403", "Quercus robur", "zomereik", "12-14", "A3", 210, 8400),
    ("P404", "Quercus robur", "zomereik", "16-18", "B1", 88, 14250),
    ("P405", "Fagus sylvatica", "beuk", "14-16", "B2", 120, 11900),
    ("P406", "Carpinus betulus", "haagbeuk", "12-14", "B2", 340, 7200),
    ("P407", "Acer campestre", "veldesdoorn", "14-16", "B3", 175, 8900),
    ("P408", "Betula pendula", "ruwe berk", "10-12", "C1", 260, 4600),
    ("P409", "Alnus glutinosa", "zwarte els", "10-12", "C1", 190, 3900),
    ("P410", "Salix alba", "schietwilg", "12-14", "C2", 150, 4100),
    ("P411", "Prunus avium", "zoete kers", "12-14", "C3", 95, 6800),
    ("P412", "Juglans regia", "walnoot", "14-16", "C3", 42, 13500),
    ("P413", "Liquidambar styraciflua", "amberboom", "16-18", "D1", 57, 18900),
    ("P414", "Platanus x hispanica", "plataan", "18-20", "D2", 73, 17200),
    ("P415", "Quercus robur", "zomereik", "20-25", "D2", 31, 28500),
    ("P416", "Sorbus aucuparia", "lijsterbes", "10-12", "D3", 180, 4400),
]
ORDERS = [
    (26801, 1107, "02-09-2026", "21-10-2026", 40, 3, [("P401", 30)]),
    (26802, 1102, "08-09-2026", "27-10-2026", 40, 5, [("P406", 45)]),
    (26803, 1124, "14-09-2026", "04-11-2026", 30, 8, [("P405", 24), ("P404", 6)]),
    (26804, 1129, "17-09-2026", "06-11-2026", 20, 5, [("P407", 40)]),
    (26805, 1113, "22-09-2026", "10-11-2026", 20, 9, [("P408", 25), ("P416", 20)]),
    (26806, 1141, "24-09-2026", "24-11-2026", 10, 3, [("P403", 35)]),
    (26807, 1146, "29-09-2026", "01-12-2026", 10, 9, [("P410", 18)]),
    (26808, 1107, "01-10-2026", "12-11-2026", 20, 3, [("P414", 16)]),
    (26809, 1135, "05-10-2026", "06-11-2026", 20, 8, [("P406", 60)]),
    (26810, 1118, "07-10-2026", "17-11-2026", 20, 5, [("P413", 4), ("P412", 2)]),
    (26811, 1158, "09-10-2026", "06-11-2026", 20, 3, [("P411", 12)]),
    (26812, 1152, "12-10-2026", "19-11-2026", 20, 8, [("P409", 50)]),
    (26813, 1163, "14-10-2026", "26-11-2026", 10, 8, [("P412", 15)]),
    (26814, 1102, "16-10-2026", "18-11-2026", 20, 5, [("P401", 8)]),
    (26815, 1174, "19-10-2026", "06-11-2026", 20, 9, [("P402", 10)]),
    (26816, 1169, "21-10-2026", "03-12-2026", 10, 9, [("P413", 3)]),
    (26817, 1107, "23-10-2026", "08-12-2026", 10, 3, [("P415", 9)]),
    (26818, 1180, "26-10-2026", "20-11-2026", 90, 5, [("P405", 14)]),
    (26819, 1129, "28-10-2026", "25-11-2026", 10, 5, [("P408", 70)]),
    (26820, 1129, "02-11-2026", "10-12-2026", 10, 5, [("P403", 22)]),
    (26821, 1124, "03-11-2026", "15-12-2026", 10, 8, [("P402", 12)]),
]


def datum(tekst):
    """Geeft dd-mm-jjjj; het pakket slikt ook jjjj-mm-dd."""
    try:
        delen = [int(deel) for deel in str(tekst).split("-")]
        jaar, maand, dag = delen if delen[0] > 31 else delen[::-1]
        if jaar >= 2000:
            return date(jaar, maand, dag).strftime("%d-%m-%Y")
    except ValueError:
        pass
    raise ValueError(f"E210 ongeldige datum {tekst!r}, verwacht dd-mm-jjjj")


def sleutel(tabel, waarde, soort):
    for bekend in tabel:
        if str(bekend) == str(waarde).strip().upper():
            return bekend
    raise ValueError(f"E404 {soort} {waarde!r} onbekend")


def stuks(waarde):
    if float(waarde) <= 0 or float(waarde) % 1:
        raise ValueError("E220 aantal moet een geheel getal boven 0 zijn")
    return int(float(waarde))


def past(zoek, rij):
    tekst = " ".join(map(str, rij)).lower()
    return all(woord in tekst for woord in (zoek or "").lower().split())


def system():
    """De functies van het pakket, en de lijst waarin ze hun wijzigingen bijhouden."""
    klanten = {rij[0]: rij for rij in RELATIES}
    partijen = {rij[0]: rij for rij in PARTIJEN}
    voorraad = {rij[0]: rij[5] for rij in PARTIJEN}
    velden = ["nr", "deb", "besteld", "lever", "status", "verkoper", "regels"]
    orders = {rij[0]: dict(zip(velden, rij, strict=True)) for rij in ORDERS}
    changes = []

    def kop(order):
        return {
            "ordernr": order["nr"],
            "klant": {"debnr": order["deb"], "naam": klanten[order["deb"]][1]},
            "orderdat": order["besteld"],
            "leverdat": order["lever"],
            "status": {"code": order["status"], "oms": STATUSSEN[order["status"]]},
            "verkoperId": order["verkoper"],
        }

    def relatieZoek(zoek: str = "") -> dict:
        """Zoekt klanten op een deel van naam of plaats. Leeg geeft alle klanten."""
        data = [{"debnr": r[0], "naam": r[1], "plaats": r[2]} for r in RELATIES if past(zoek, r)]
        return {"meta": {"aantal": len(data)}, "data": data}

    def voorraadLijst(zoek: str = "") -> str:
        """Voorraad per partij, als CSV met puntkomma's. Zoekt in Latijnse of Nederlandse naam, maat en vak.

        maat is de stamomtrek in cm, vak de plek op het land, prijs_ct de stuksprijs in centen excl. btw.
        """
        rijen = [(*r[:5], voorraad[r[0]], r[6]) for r in PARTIJEN if past(zoek, r[:5])]
        return "\n".join(["partij;soort;ned_naam;maat;vak;stuks;prijs_ct", *(";".join(map(str, r)) for r in rijen)])

    def orderLijst(debnr: int | None = None, status: int | None = None, verkoperId: int | None = None) -> dict:
        """Orders en offertes, zonder regels en bedragen (zie orderDetail). Elk filter mag weg.

        status: 10 offerte, 20 bevestigd, 30 gerooid, 40 geleverd, 90 vervallen.
        """
        filters = [("deb", klanten, debnr), ("status", STATUSSEN, status), ("verkoper", VERKOPERS, verkoperId)]
        eisen = {veld: sleutel(tabel, waarde, veld) for veld, tabel, waarde in filters if waarde}
        data = [kop(o) for o in orders.values() if all(o[veld] == waarde for veld, waarde in eisen.items())]
        return {"meta": {"aantal": len(data)}, "data": data}

    def orderDetail(ordernr: int) -> dict:
        """Eén order met zijn regels en het totaal in euro excl. btw."""
        order = orders[sleutel(orders, ordernr, "order")]
        regels = [{"partij": p, "oms": " ".join(partijen[p][1:4]), "aantal": n} for p, n in order["regels"]]
        totaal = sum(partijen[p][6] * n for p, n in order["regels"]) / 100
        return {"kop": kop(order), "regels": regels, "totaal_eur": totaal}

    def verkopers() -> list[dict]:
        """De collega's van de verkoop."""
        return [{"id": nummer, "naam": naam} for nummer, naam in VERKOPERS.items()]

    def wijzig(functie, ordernr, veld, waarde):
        order = orders[sleutel(orders, ordernr, "order")]
        order[veld] = waarde
        changes.append([functie, order["nr"], waarde])
        return kop(order)

    def orderStatus(ordernr: int, status: Literal[10, 20, 30, 40, 90]) -> dict:
        """Wijzigt de status: 10 offerte, 20 bevestigd, 30 gerooid, 40 geleverd, 90 vervallen."""
        return wijzig("orderStatus", ordernr, "status", sleutel(STATUSSEN, status, "status"))

    def orderLeverdatum(ordernr: int, leverdat: str) -> dict:
        """Verzet de levering van een order naar leverdat (dd-mm-jjjj)."""
        return wijzig("orderLeverdatum", ordernr, "lever", datum(leverdat))

    def orderVerkoper(ordernr: int, verkoperId: int) -> dict:
        """Zet een order of offerte op naam van een andere verkoper."""
        return wijzig("orderVerkoper", ordernr, "verkoper", sleutel(VERKOPERS, verkoperId, "verkoper"))

    def orderNieuw(debnr: int, partij: str, aantal: int, leverdat: str) -> dict:
        """Boekt een order van één regel, meteen bevestigd. leverdat: dd-mm-jjjj. Afboeken is niet nodig."""
        debnr, partij = sleutel(klanten, debnr, "debiteur"), sleutel(partijen, partij, "partij")
        aantal, leverdat, nr = stuks(aantal), datum(leverdat), max(orders) + 1
        if aantal > voorraad[partij]:
            raise ValueError(f"E230 van {partij} staan er maar {voorraad[partij]}")
        orders[nr] = dict(zip(velden, [nr, debnr, "04-11-2026", leverdat, 20, None, [(partij, aantal)]], strict=True))
        changes.append(["orderNieuw", debnr, partij, aantal, leverdat])
        return kop(orders[nr])

    def partijAfboeken(partij: str, aantal: int, reden: str = "") -> str:
        """Boekt uitval (dood, ziek, beschadigd) af. aantal is het aantal bomen dat van de voorraad af gaat."""
        partij, aantal = sleutel(partijen, partij, "partij"), stuks(aantal)
        if aantal > voorraad[partij]:
            raise ValueError(f"E230 van {partij} staan er maar {voorraad[partij]}")
        voorraad[partij] -= aantal
        changes.append(["partijAfboeken", partij, aantal])
        return f"{partij}: {aantal} afgeboekt, rest {voorraad[partij]}"

    lezen = [relatieZoek, voorraadLijst, orderLijst, orderDetail, verkopers]
    return [*lezen, orderStatus, orderLeverdatum, orderVerkoper, orderNieuw, partijAfboeken], changes


def build(folder):
    """De verzoeken. Schrijft geen bestanden."""

    def task(bericht, *changes, **antwoord):
        return {"kind": "act", "say": [bericht], "changes": list(changes), "instructions": VANDAAG, **antwoord}

    return [
        task("chauffeur belt net, de beuken en eiken voor Reigersborg zijn afgeleverd", ["orderStatus", 26803, 40]),
        task(
            "alle offertes van voor 1 oktober die nog openstaan mogen op vervallen, horen we toch niks meer van",
            *(["orderStatus", nr, 90] for nr in (26806, 26807)),
        ),
        task(
            "vrachtwagen is stuk. alles wat overmorgen geleverd wordt naar maandag 9 nov, behalve de begraafplaats",
            *(["orderLeverdatum", nr, "09-11-2026"] for nr in (26804, 26809, 26811)),
        ),
        task(
            "Van den Berg heeft de tuin nog niet klaar, levering 2 weken later graag",
            ["orderLeverdatum", 26810, "01-12-2026"],
        ),
        task("hazen in de zwarte elzen gezeten, 10% van de partij is dood. boek ff af", ["partijAfboeken", "P409", 19]),
        task(
            "Kuiper uit Gouda bestelt 15 winterlindes 18-20, leveren 27 november. zet jij m erin?",
            ["orderNieuw", 1180, "P402", 15, "27-11-2026"],
        ),
        task(
            "Sjoerd is voorlopig met verlof, zijn offertes gaan naar Anouk. de rest van zijn orders laten staan",
            *(["orderVerkoper", nr, 9] for nr in (26813, 26821)),
        ),
        task("Smeets is akkoord met de nieuwste offerte, zet maar op bevestigd", ["orderStatus", 26820, 20]),
        task(
            "de platanen voor de gemeente doet Marijke verder ipv Wouter, pas je dat aan", ["orderVerkoper", 26808, 5]
        ),
        task("hoeveel zomereiken hebben we nog staan, alle maten bij elkaar?", number=329),
        task("wat is het totaal ex btw van die order van de Klaproos", number=2030),
        task("wie van ons doet de offerte van camping t vennetje?", answer=["Anouk", "Peeters"]),
    ]
