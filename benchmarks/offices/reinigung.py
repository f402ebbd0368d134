# ruff: noqa: E501
"""A German contract cleaning firm: a sheet for each site, its rota and stores system, and everyday tasks on them.

The world and its tasks are model-written. Everything in it is invented; expected values are computed.
"""

import random
import re
from datetime import date, timedelta
from email.message import EmailMessage
from pathlib import Path
from typing import Literal

from office_files import pdf, word, workbook

HEUTE = "Heute ist Mittwoch, der 16. September 2026."
NACHBESSERN, KILOMETER, SONDER, SONNTAG, GLAS, RAHMEN, FRIST_TAGE, ANPASSUNG = 36, 38, 34.4, 75, 2.9, 1.3, 45, 4.5

HANDBUCH = f"""
# 1. Geltung
Dieses Handbuch gilt für alle Beschäftigten der Klarwerk Gebäudedienste Rehfeld GmbH, Stand November 2025. Was für ein einzelnes Objekt gilt, steht im jeweiligen Objektblatt. Rundmails der Geschäftsführung gehen dem Handbuch vor, bis es neu aufgelegt wird.
# 2. Im Objekt
## 2.1 Auftreten
Wir arbeiten in fremden Räumen und meist dann, wenn niemand zusieht. Firmenkleidung und Ausweis sind Pflicht. Unterlagen auf Schreibtischen werden weder gelesen noch verschoben, Schränke bleiben zu. Angehörige und Bekannte dürfen nicht mitgebracht werden, auch nicht zum Warten im Flur.
## 2.2 Farbsystem
Rote Tücher sind für WC und Urinal, gelbe für den übrigen Sanitärbereich, blaue für Mobiliar und grüne für Küchen. Ein Tuch wird nie zurück in den Eimer getaucht. Benutzte Bezüge kommen am selben Tag in den Wäschesack und werden im Lager bei 60 Grad gewaschen, solche aus Arztpraxen bei 90 Grad.
## 2.3 Chemie
Dosiert wird mit der Kappe und nicht nach Gefühl. Mittel werden niemals gemischt oder in Getränkeflaschen umgefüllt. Saure Reiniger gehören nicht auf Marmor und Kalkstein; wer den Belag nicht kennt, fragt die Objektleitung. Die Betriebsanweisungen hängen in jeder Putzkammer.
## 2.4 Schlüssel
Schlüssel und Transponder werden gegen Unterschrift ausgegeben und tragen nur eine Nummer. Ein Verlust ist binnen 2 Stunden zu melden, auch nachts. Wer als Letzter geht, schließt die Fenster, löscht das Licht und schaltet die Alarmanlage scharf. Codes werden nur mündlich weitergegeben.
# 3. Qualität
## 3.1 Kontrollen
Die Objektleitung begeht jedes Objekt einmal im Monat, neue Objekte im ersten Vierteljahr alle 14 Tage. Das Protokoll wird vom Kunden gegengezeichnet. Mängel werden mit der Reinigungskraft unter vier Augen besprochen und nicht vor dem Kunden.
## 3.2 Beanstandungen
Jede Beanstandung wird noch am selben Tag erfasst und innerhalb von 4 Stunden bestätigt. Die Mängelbeseitigung erfolgt unentgeltlich und spätestens {NACHBESSERN} Stunden nach Eingang der Rüge. Gutschriften sagt nur die Geschäftsführung zu. Ein Vorgang wird erst geschlossen, wenn der Kunde zufrieden ist.
## 3.3 Schäden und Fundsachen
Wer etwas beschädigt, macht ein Foto und ruft an; niemand bekommt deswegen Ärger, wohl aber fürs Verschweigen. Schäden über 250 Euro meldet das Büro der Versicherung. Fundsachen werden beim Kunden abgegeben und im Objektbuch vermerkt.
# 4. Personal
## 4.1 Arbeitszeit
Die Zeit wird bei Beginn und Ende im Objekt gestempelt. Wege zwischen zwei Objekten zählen als Arbeitszeit, der Weg von zu Hause nicht. Korrekturen müssen bis zum 3. des Folgemonats im Büro sein. Bei Minijobs prüft die Objektleitung vor jeder Vertretung, ob noch Stunden frei sind.
## 4.2 Krankheit und Urlaub
Krankmeldungen erfolgen telefonisch vor Schichtbeginn, eine Nachricht an Kolleginnen genügt nicht. Urlaub wird 4 Wochen vorher beantragt. In Schulen und Kitas ist er in die Schließzeiten zu legen, soweit dort keine Grundreinigung ansteht.
## 4.3 Fahrtkosten
Wer mit dem eigenen Wagen zu einer Vertretung fährt, erhält 30 Cent je Kilometer. Parkgebühren werden gegen Beleg erstattet, Verwarnungen nicht. Die Firmenbusse sind der Glas- und Sonderreinigung vorbehalten.
# 5. Sicherheit
Nasse Böden werden mit dem Warnschild gesichert. Auf Stühle und Tische wird nicht gestiegen. Leitern prüft das Lager alle 12 Monate. Müllsäcke werden nie mit der Hand nachgedrückt; nach einer Stichverletzung geht es sofort zum Durchgangsarzt. Hubsteiger bedient nur, wer schriftlich beauftragt ist.
# 6. Material
Bestellt wird über das System und immer auf das Objekt. Das Lager liefert dienstags und freitags aus. In der Putzkammer soll Vorrat für höchstens 6 Wochen stehen. Papier und Seife werden dem Kunden weiterberechnet, Reinigungsmittel sind in der Pauschale enthalten.
"""

PREISE = f"""Klarwerk: Preise für Zusatzleistungen 2026
Alle Preise netto. Sonderreinigung nach Aufwand: {SONDER:.2f} Euro je Stunde und Kraft. Bauendreinigung: 39.50 Euro je Stunde und Kraft.
Glasreinigung: {GLAS:.2f} Euro je Quadratmeter. Mit Rahmen zusätzlich {RAHMEN:.2f} Euro je Quadratmeter.
Teppichreinigung: 3.70 Euro je Quadratmeter. Fassaden, Graffiti und Solaranlagen nur nach Besichtigung und Angebot.

Zuschläge und Bedingungen
Auf den Stundensatz kommen nachts 30 Prozent, samstags 20 Prozent und an Sonn- und Feiertagen {SONNTAG} Prozent. Die Anfahrt im Stadtgebiet ist frei.
Rechnungen sind binnen 14 Tagen ohne Abzug fällig. Absagen am Einsatztag berechnen wir mit zwei Stunden."""

VERTRAG = f"""Reinigungsvertrag mit dem Autohaus Lindner
§ 1 Gegenstand. Der Auftragnehmer übernimmt die Unterhaltsreinigung von Ausstellungshalle, Büros und Kundentoiletten. Die Werkstatt ist ausgenommen.
§ 2 Vergütung. Es gilt eine Monatspauschale. Wasser und Strom stellt der Auftraggeber. Ausstellungsfahrzeuge werden nicht berührt.

Laufzeit und Haftung
§ 3 Laufzeit. Die laufende Vertragsperiode endet am 31. Januar 2027. Der Vertrag verlängert sich um ein Jahr, wenn die Kündigung nicht spätestens {FRIST_TAGE} Kalendertage vor diesem Tag zugeht.
§ 4 Haftung. Schäden sind binnen 5 Werktagen anzuzeigen. Für Schlüsselverlust haftet der Auftragnehmer bis 50.000 Euro."""

# Nummer, Name, Objektleitung, Ansprechperson, Telefon, Glasfläche, Monatspauschale, Hinweis
OBJEKTE = [
    (
        410,
        "Autohaus Lindner",
        "Petra Sauer",
        "Herr Kroll",
        "5550141",
        310,
        1840,
        "Fliesen in der Halle nur mit dem Automaten.",
    ),
    (
        415,
        "Kita Sonnenkäfer",
        "Murat Aydin",
        "Frau Wendt",
        "5550187",
        85,
        1260,
        "Keine Duftstoffe. Putzkammer immer abschließen.",
    ),
    (
        422,
        "Zahnarztpraxis Dr. Falk",
        "Murat Aydin",
        "Frau Ilic",
        "5550126",
        40,
        780,
        "Alarmanlage vorhanden. Instrumente nicht anfassen.",
    ),
    (
        428,
        "Kanzlei Ebert & Roth",
        "Jana Pohl",
        "Herr Nagel",
        "5550163",
        65,
        920,
        "Marmor im Foyer. Papiermüll in die Datentonne.",
    ),
    (433, "Stadtbücherei", "Petra Sauer", "Frau Dorn", "5550119", 145, 1480, "Parkett nur nebelfeucht wischen."),
    (437, "Kita Regenbogen", "Jana Pohl", "Herr Basler", "5550172", 70, 1110, "Schlafraum erst nach 16 Uhr."),
]
LEITUNG = [
    ["Petra Sauer", "Nord", "0171 3920041"],
    ["Murat Aydin", "Mitte", "0171 3920058"],
    ["Jana Pohl", "Süd", "0171 3920076"],
]

TEXTE = {
    "Büro/Leitungsrunde 2026-08-25.md": f"# Leitungsrunde am 25. August 2026\n\nWegen der Lohnerhöhung steigen die Monatspauschalen im Herbst. Herr Rehfeld wollte 6 %, beschlossen wurden {ANPASSUNG:.1f} %. Für Kitas gilt abweichend nur 2 %.\n\nDer Kunde mit dem Marmorfoyer hat zum Jahresende gekündigt, weil er umzieht. Jana holt dann die Maschinen ab.\n\nDer zweite Bus muss im Oktober zum TÜV.\n".replace(
        "4.5", "4,5"
    ),
    "Büro/alt/Leitungsrunde 2025-08-19.md": "# Leitungsrunde am 19. August 2025\n\nDie Monatspauschalen steigen im Herbst einheitlich um 3 %. Die Weihnachtsfeier ist wieder im Ratskeller.\n",
    "Büro/alt/Preise 2024.txt": "Preise 2024, nicht mehr verwenden\nSonderreinigung 29,80 Euro je Stunde, Sonntagszuschlag 60 Prozent. Glas 2,50 Euro je qm, Rahmen 1,10 Euro.\n",
    "Zeiterfassung/LIESMICH.txt": "Export der Stempeluhr für das erste Halbjahr 2026, eine Zeile je Einsatz.\nObj = Objektnummer laut Objektblatt; PersNr = Personalnummer; Std = Stunden\nLA = Leistungsart: UR Unterhaltsreinigung, GL Glasreinigung, SR Sonderreinigung\nVertr: J = als Vertretung gearbeitet, N = Stammkraft\n",
}
MAILS = {
    "AW Spritgeld": ("rehfeld", "Mon, 29 Jun 2026 10:12:00 +0200", f"Ab 1. Juli zahlen wir für Vertretungsfahrten mit dem Privatwagen {KILOMETER} Cent je Kilometer. Mehr ist nicht drin.\n\n> Für 30 Cent fährt mir keiner mehr raus. Gehen 45? Petra"),
    "WG Seife": ("aydin", "Tue, 15 Sep 2026 14:30:00 +0200", "Noch nicht bestellt, bitte übernehmen.\n\n> Hallo Herr Aydin, bitte doch nicht 4, sondern 7 Kanister, und diesmal die parfümfreie Seife. Gruß, Wendt"),
    "Hubsteiger": ("sauer", "Thu, 03 Sep 2026 07:45:00 +0200", "Für die hohen Scheiben bei Lindner brauchen wir im Oktober wieder den Hubsteiger. Ich frage beim Verleih nach dem Preis."),
}  # fmt: skip

PERSONAL = {112: "Olga Petrenko", 118: "Fatma Yilmaz", 123: "Emre Yilmaz", 127: "Renate Kuhn", 131: "Joao Pires", 136: "Sabine Lorenz"}  # fmt: skip
EINSAETZE = [
    (9001, "2026-09-15", 415, 112, 3.0),
    (9002, "2026-09-15", 428, 127, 2.0),
    (9003, "2026-09-15", 410, 131, 4.0),
    (9004, "2026-09-17", 415, 112, 3.0),
    (9005, "2026-09-17", 422, 118, 2.0),
    (9006, "2026-09-17", 433, 127, 3.5),
    (9007, "2026-09-18", 437, 112, 2.5),
    (9008, "2026-09-18", 433, 127, 3.5),
    (9009, "2026-09-18", 410, 131, 4.0),
    (9010, "2026-09-21", 415, 112, 3.0),
    (9011, "2026-09-21", 433, 123, 3.5),
    (9012, "2026-09-22", 428, 127, 2.0),
    (9013, "2026-09-23", 433, 127, 3.5),
]
ARTIKEL = {"HP-20": ("Handtuchpapier, Karton", 26), "TP-08": ("Toilettenpapier, Paket", 9), "SF-05": ("Seife Zitrone, Kanister", 30), "SF-06": ("Seife parfümfrei, Kanister", 18), "MS-12": ("Müllsäcke 120 l, Rolle", 55)}  # fmt: skip
REKLAMATIONEN = [
    ("R-51", 428, "Papierkörbe nicht geleert", "erledigt"),
    ("R-54", 428, "Schlieren an der Glastür", "offen"),
    ("R-55", 410, "Schlieren am Schaufenster", "offen"),
    ("R-57", 428, "Teeküche nicht gewischt", "offen"),
]


def zahl(wert):
    """The ways of writing a number, since the scorer reads a bare one as English."""
    englisch = f"{wert:,.2f}".rstrip("0").rstrip(".")
    deutsch = englisch.translate(str.maketrans(",.", ".,"))
    return sorted({englisch, englisch.replace(",", ""), deutsch, deutsch.replace(".", ""), deutsch.replace(".", " ")})


def komma(text):
    return re.sub(r"(?<=\d)\.(?=\d\d Euro)", ",", text)


def stempeluhr():
    wuerfel, zeilen = random.Random(23), []
    for tag in sorted(date(2026, 1, 2) + timedelta(wuerfel.randrange(180)) for _ in range(880)):
        zeile = {
            "Datum": f"{tag:%d.%m.%Y}",
            "Obj": wuerfel.choice(OBJEKTE)[0],
            "PersNr": wuerfel.choice(list(PERSONAL)),
        }
        zeile["LA"] = wuerfel.choices(["UR", "GL", "SR"], [12, 2, 1])[0]
        zeilen.append({**zeile, "Std": wuerfel.randrange(6, 21) / 4, "Vertr": wuerfel.choice("JNNNNN")})
    return zeilen


def build(folder):
    """Writes the files, and returns the tasks."""
    zeilen = stempeluhr()
    files = {name: text.encode() for name, text in TEXTE.items()}
    files["Büro/Betriebshandbuch_Nov25_endgültig.docx"] = word(HANDBUCH)
    files["Büro/Preisblatt 2026.pdf"] = pdf(komma(PREISE))
    files["Objekte/Vertrag Lindner unterschrieben.pdf"] = pdf(VERTRAG)
    files["Büro/Telefonliste neu.xlsx"] = workbook({"Objektleitung": [["Diensthandys"], [], ["Name", "Bezirk", "Mobil"], *LEITUNG]})  # fmt: skip
    for nummer, name, leitung, person, telefon, glas, _, hinweis in OBJEKTE:
        blatt = f"# Objektblatt {nummer}: {name}\nZuständige Objektleitung: {leitung}\nAnsprechperson beim Kunden: {person}, Tel. {telefon}\n## Reinigung\nGlasfläche laut Aufmaß: {glas} Quadratmeter.\n{hinweis}"
        files[f"Objekte/{nummer} {name}.docx"] = word(blatt)
    export = [";".join(zeilen[0])]
    for zeile in zeilen:
        export.append(
            ";".join(f"{w:.2f}".replace(".", ",") if isinstance(w, float) else str(w) for w in zeile.values())
        )
    files["Zeiterfassung/export_HJ1_2026.csv"] = "\r\n".join([*export, ""]).encode("utf-8-sig")
    for betreff, (von, gesendet, text) in MAILS.items():
        mail = EmailMessage()
        mail["From"], mail["To"] = f"{von}@klarwerk.example", "buero@klarwerk.example"
        mail["Date"], mail["Subject"] = gesendet, betreff
        mail.set_content(text, cte="quoted-printable")
        files[f"Mails/{betreff}.eml"] = bytes(mail)
    for name, data in files.items():
        path = Path(folder) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)

    glas, pauschale = ({objekt[0]: objekt[spalte] for objekt in OBJEKTE} for spalte in (5, 6))
    frist = date(2027, 1, 31) - timedelta(FRIST_TAGE)
    fristen = [f"{frist.day}. Dez", f"{frist:%d.%m.}", frist.isoformat(), f"{frist.day} Dec", f"December {frist.day}"]
    tasks = []

    def task(kind, *say, **outcome):
        tasks.append({"kind": kind, "say": list(say), **outcome})

    def act(say, *changes, kind="act", **outcome):
        task(kind, say, changes=list(changes), instructions=HEUTE, **outcome)

    task("fact", "Kunde meckert, die Klos wären nicht sauber. wie viele stunden haben wir zum nachputzen?", answer=NACHBESSERN)  # fmt: skip
    task("fact", "Renate ist gestern mit ihrem eigenen Auto zur Vertretung gefahren. Wie viel Cent kriegt sie pro km?", answer=zahl(KILOMETER), instructions=HEUTE)  # fmt: skip
    task("hops", "brauche schnell die Handynummer von dem, der bei uns für die Zahnarztpraxis zuständig ist", answer="3920058")  # fmt: skip
    task("working", "Wasserschaden beim Kunden: 3 Leute, je 4,5 Stunden Sonderreinigung, am Sonntag tagsüber, hier in der Stadt. Was berechnen wir netto?", answer=zahl(3 * 4.5 * SONDER * (1 + SONNTAG / 100)), instructions=HEUTE)  # fmt: skip
    task("working", "Lindner holt angeblich andere Angebote ein. An welchem Tag müsste deren Kündigung spätestens bei uns sein, damit sich der Vertrag nicht verlängert?", answer=fristen)  # fmt: skip
    task("table", "Wie viele Stunden Glasreinigung haben wir im März 2026 insgesamt gestempelt?", answer=zahl(sum(z["Std"] for z in zeilen if z["LA"] == "GL" and z["Datum"][3:5] == "03")))  # fmt: skip
    task("both", "Der Kunde, der zum Jahresende gekündigt hat: wie viele Stunden haben wir da im ersten Halbjahr insgesamt gearbeitet?", answer=zahl(sum(z["Std"] for z in zeilen if z["Obj"] == 428)))  # fmt: skip
    task("absent", "was kostet uns der Hubsteiger pro Tag an Miete", answer=None)
    task("write", "Ich muss nachher beide Kitas anrufen. Schreib mir Ansprechperson und Telefonnummer von beiden in kitas.txt", file="kitas.txt", holds=["Wendt", "5550187", "Basler", "5550172"])  # fmt: skip
    task("chat", "Wie viel Glasfläche hat die Stadtbücherei?", "und was kostet da einmal putzen mit Rahmen, netto?", answer=zahl(glas[433] * (GLAS + RAHMEN)))  # fmt: skip

    act("Olga ist bis einschließlich Freitag krank. Ihre Einsätze morgen und übermorgen macht Sabine, bitte umplanen", *[["einsatz_umbesetzen", e[0], 136] for e in EINSAETZE if e[3] == 112 and e[1] in ("2026-09-17", "2026-09-18")])  # fmt: skip
    act("Die Bücherei hat nächste Woche komplett zu, neuer Teppich. Alle Einsätze dort in der Woche absagen.", *[["einsatz_absagen", e[0]] for e in EINSAETZE if e[2] == 433 and "2026-09-21" <= e[1] <= "2026-09-27"])  # fmt: skip
    act("Joao hat gestern bei Lindner anderthalb Stunden länger gemacht als eingetragen, da war wohl Sektempfang. Korrigier das bitte", ["setStunden", 9003, EINSAETZE[2][4] + 1.5])  # fmt: skip
    act("für Dr. Falk bitte 5 Kartons Handtuchpapier und 2 Rollen Müllsäcke", ["material_bestellen", 422, "HP-20", 5], ["material_bestellen", 422, "MS-12", 2])  # fmt: skip
    act("Herr Nagel von der Kanzlei Ebert hat angerufen, die Glastür ist jetzt tipptopp. Kann zu.", ["reklamation_status", "R-54", "erledigt"])  # fmt: skip
    act("Wenn noch mindestens 12 Pakete Toilettenpapier am Lager sind, bestell 12 für die Kita Regenbogen. Sonst nichts bestellen und mir nur sagen, wie viele da sind.", answer=ARTIKEL["TP-08"][1])  # fmt: skip
    act("für wie viele Stunden ist Frau Kuhn vom 17. bis 23.9. insgesamt eingeplant?", answer=zahl(sum(e[4] for e in EINSAETZE if e[3] == 127 and "2026-09-17" <= e[1] <= "2026-09-23")))  # fmt: skip
    act("Trag Emre für diesen Samstag im Autohaus ein, genauso viele Stunden wie Joao dort am Freitag hat", ["einsatz_anlegen", 410, 123, "2026-09-19", EINSAETZE[8][4]])  # fmt: skip

    act("Die Stadtbücherei hat der Preiserhöhung zugestimmt. Setz die Pauschale so hoch, wie wir es diesen August beschlossen haben.", ["updatePauschale", 433, round(pauschale[433] * (1 + ANPASSUNG / 100), 2)], kind="mixed")  # fmt: skip
    act("bestell bitte die Seife für die Sonnenkäfer, so wie Frau Wendt es gemailt hat", ["material_bestellen", 415, "SF-06", 7], kind="mixed")  # fmt: skip
    return tasks


CHANGING = ["einsatz_umbesetzen", "einsatz_absagen", "einsatz_anlegen", "setStunden", "material_bestellen", "reklamation_status", "updatePauschale"]  # fmt: skip


def system():
    """The user's own functions, and the list in which they record what they change."""
    kunden = {o[0]: {"objekt_nr": o[0], "name": o[1], "pauschale": o[6]} for o in OBJEKTE}
    spalten = ["einsatz_id", "datum", "objekt_nr", "pers_nr", "stunden"]
    plan = {e[0]: dict(zip(spalten, e, strict=True)) for e in EINSAETZE}
    bestand = {nummer: menge for nummer, (_, menge) in ARTIKEL.items()}
    ruegen = {r[0]: dict(zip(["id", "objekt_nr", "text", "status"], r, strict=True)) for r in REKLAMATIONEN}
    changes = []

    def eins(bekannt, wert, was):
        for jeder in bekannt:
            if str(jeder).lower() == str(wert).lower():
                return jeder
        raise ValueError(f"{was} unbekannt: {wert!r}")

    def iso(text):
        if treffer := re.fullmatch(r"(\d\d?)\.(\d\d?)\.(\d{4})", text):
            return date(*map(int, reversed(treffer.groups()))).isoformat()
        return date.fromisoformat(text).isoformat()

    def objekte(suche: str = "") -> list[dict]:
        """Kundenobjekte mit Monatspauschale. suche: Teil des Namens."""
        return [
            dict(k)
            for k in kunden.values()
            if all(w in k["name"].lower() for w in re.findall(r"\w+", (suche or "").lower()))
        ]

    def getMitarbeiter() -> str:
        return "\n".join(["pers_nr;name", *(f"{nummer};{name}" for nummer, name in PERSONAL.items())])

    def dienstplan(
        von: str = "", bis: str = "", pers_nr: int | None = None, objekt_nr: int | None = None
    ) -> list[dict]:
        """Einsätze aus dem Dienstplan.

        Args:
            von: erster Tag, JJJJ-MM-TT
            bis: letzter Tag, einschließlich
            pers_nr: nur diese Kraft
            objekt_nr: nur dieses Objekt
        """
        von, bis = iso(von or "2000-01-01"), iso(bis or "2100-01-01")
        wer = [eins(PERSONAL, pers_nr, "Personalnummer")] if pers_nr else PERSONAL
        wo = [eins(kunden, objekt_nr, "Objektnummer")] if objekt_nr else kunden
        return [
            dict(e) for e in plan.values() if von <= e["datum"] <= bis and e["pers_nr"] in wer and e["objekt_nr"] in wo
        ]

    def lager() -> dict:
        """Artikel und Bestand"""
        return {nummer: {"bez": ARTIKEL[nummer][0], "bestand": menge} for nummer, menge in bestand.items()}

    def reklamationen(nur_offene: bool = True) -> list[dict]:
        return [dict(r) for r in ruegen.values() if r["status"] == "offen" or not nur_offene]

    def einsatz_umbesetzen(einsatz_id: int, pers_nr: int) -> dict:
        """Gibt einen Einsatz einer anderen Kraft."""
        einsatz, wer = eins(plan, einsatz_id, "Einsatz"), eins(PERSONAL, pers_nr, "Personalnummer")
        plan[einsatz]["pers_nr"] = wer
        changes.append(["einsatz_umbesetzen", einsatz, wer])
        return dict(plan[einsatz])

    def einsatz_absagen(einsatz_id: int) -> str:
        """Streicht einen Einsatz ersatzlos."""
        einsatz = eins(plan, einsatz_id, "Einsatz")
        del plan[einsatz]
        changes.append(["einsatz_absagen", einsatz])
        return "abgesagt"

    def einsatz_anlegen(objekt_nr: int, pers_nr: int, datum: str, stunden: float) -> dict:
        """Neuer Einsatz. datum als JJJJ-MM-TT."""
        wo, wer = eins(kunden, objekt_nr, "Objektnummer"), eins(PERSONAL, pers_nr, "Personalnummer")
        neu, datum, stunden = 9100 + len(changes), iso(datum), float(stunden)
        plan[neu] = dict(zip(spalten, [neu, datum, wo, wer, stunden], strict=True))
        changes.append(["einsatz_anlegen", wo, wer, datum, stunden])
        return dict(plan[neu])

    def setStunden(einsatzId: int, stunden: float) -> str:
        """Overwrites the hours of a shift (decimal)."""
        einsatz = eins(plan, einsatzId, "Einsatz")
        plan[einsatz]["stunden"] = float(stunden)
        changes.append(["setStunden", einsatz, float(stunden)])
        return "OK"

    def material_bestellen(objekt_nr: int, artikel_nr: str, menge: int) -> str:
        """Bestellt einen Artikel aus dem Lager ins Objekt."""
        wo, artikel = eins(kunden, objekt_nr, "Objektnummer"), eins(ARTIKEL, artikel_nr, "Artikelnummer")
        bestand[artikel] -= int(menge)
        changes.append(["material_bestellen", wo, artikel, int(menge)])
        return "Bestellt, kommt mit der nächsten Tour."

    def reklamation_status(reklamation_id: str, status: Literal["offen", "erledigt"]) -> dict:
        """Status einer Reklamation setzen."""
        ruege, status = eins(ruegen, reklamation_id, "Reklamation"), eins(["offen", "erledigt"], status, "Status")
        ruegen[ruege]["status"] = status
        changes.append(["reklamation_status", ruege, status])
        return dict(ruegen[ruege])

    def updatePauschale(objektNr: int, betrag: float) -> dict:
        """Neue Monatspauschale in Euro netto."""
        wo, betrag = eins(kunden, objektNr, "Objektnummer"), round(float(betrag), 2)
        kunden[wo]["pauschale"] = betrag
        changes.append(["updatePauschale", wo, betrag])
        return dict(kunden[wo])

    lesend = [objekte, getMitarbeiter, dienstplan, lager, reklamationen]
    return [*lesend, einsatz_umbesetzen, einsatz_absagen, einsatz_anlegen, setStunden, material_bestellen, reklamation_status, updatePauschale], changes  # fmt: skip
