"""A German bicycle shop and workshop: its till system, which answers in lines of text, two files and everyday tasks.

The world and its tasks are model-written, and all in it is invented.
"""

# ruff: noqa: E501
from datetime import date, datetime, timedelta
from pathlib import Path

from office_files import word, workbook

CHANGING = ["aufStatus", "aufMech", "aufTermin", "aufPos_neu", "artVK", "bestellen"]
PREISE = [
    ["Leistung", "Normales Rad (EUR brutto)", "E-Bike (EUR brutto)"],
    ["Inspektion", 69, 94],
    ["Bremsen entlüften", 27, 32],
    ["Laufrad zentrieren", 22, 29],
    ["Schlauchwechsel", 14, 21],
]
REGELN = """# Werkstattregeln Radhaus Speichenglück
## Ersatzteile
Fehlt ein Teil, verschiebt sich der zugesagte Termin: bei Teilen vom Großhändler um 4 Kalendertage, bei Teilen direkt vom Hersteller um 12 Kalendertage.
## Nachbestellen
Wir füllen immer bis zum Sollbestand auf. Er beträgt bei Schläuchen 40 Stück je Größe, bei Ketten 15 Stück je Sorte und bei Bremsbelägen 25 Stück.
## Abholung
Räder geben wir nur gegen den Abholschein heraus. Nach 10 Tagen rufen wir noch einmal an."""
KUNDEN = """\
K21;Annegret Voigt;Lindau
K22;Murat Özdemir;Wasserburg
K23;Jens Rademacher;Lindau
K24;Silke Rademacher;Bodolz
K25;Pflegedienst Seeblick;Lindau
K26;Thea Brinkmann;Nonnenhorn
K27;Lukas Pohl;Bodolz"""
AUFTRAEGE = """\
3101;K25;E-Bike;Kette erneuern;abgeholt;M1;02.06.2026;58.00
3102;K21;Hollandrad;Licht defekt;fertig;M2;05.06.2026;31.50
3103;K23;Rennrad;Schaltung einstellen;offen;M1;10.06.2026;24.00
3104;K25;E-Bike;Akku lädt nicht;offen;M3;11.06.2026;85.00
3105;K22;Mountainbike;Gabel undicht;offen;M2;12.06.2026;119.00
3106;K24;E-Bike;Bremse schleift;offen;M1;11.06.2026;18.00
3107;K26;Trekkingrad;Tretlager knackt;offen;;17.06.2026;64.00
3108;K22;Kinderrad;Platten hinten;fertig;M3;08.06.2026;19.90
3109;K25;Lastenrad;Ständer gebrochen;offen;M2;15.06.2026;47.00
3110;K27;Faltrad;Speiche gerissen;offen;;13.06.2026;26.00
3111;K23;Trekkingrad;Reifen erneuern;fertig;M1;09.06.2026;72.40
3112;K21;E-Bike;Display flackert;offen;M1;16.06.2026;39.00"""
ARTIKEL = """\
A510;Schlauch 26 Zoll;22;7.90
A511;Schlauch 28 Zoll;13;8.50
A620;Kette 9-fach;6;21.00
A621;Kette 11-fach;4;34.00
A730;Faltschloss Stabil;7;65.00
A731;Kabelschloss Basic;11;15.00
A840;Kinderhelm Dino;9;39.90"""
MECHANIKER = "M1;Holger Stein\nM2;Nele Fuchs\nM3;Tarek Aziz"
STATUS = ("offen", "fertig", "abgeholt", "storniert")


def tabelle(text):
    return {line.split(";")[0]: line.split(";") for line in text.splitlines()}


def system():
    """The shop's functions, and the list in which they record what they change."""
    kunden, auftraege, artikel, mechaniker = map(tabelle, (KUNDEN, AUFTRAEGE, ARTIKEL, MECHANIKER))
    changes = []

    def satz(records, key, was):
        if (found := records.get(str(key).strip().upper())) is None:
            raise ValueError(f"{was} {key!r} nicht vorhanden")
        return found

    def liste(kopf, rows, suche=""):
        lines = [";".join(row) for row in rows]
        lines = [line for line in lines if all(part in line.lower() for part in (suche or "").lower().split())]
        return "\n".join([kopf, *lines]) if lines else "0 Treffer"

    def zahl(value):
        if (number := round(float(str(value).replace(",", ".")), 2)) <= 0:
            raise ValueError("Wert muss größer als 0 sein")
        return number

    def setze(name, nr, spalte, value):
        auftrag = satz(auftraege, nr, "Auftrag")
        auftrag[spalte] = value
        changes.append([name, int(auftrag[0]), value])
        return "gespeichert: " + ";".join(auftrag)

    def kdSuche(name: str = "") -> str:
        """Kundenstamm, Teil vom Namen reicht (ohne Anrede)"""
        return liste("KdNr;Name;Ort", kunden.values(), name)

    def aufListe(kdNr: str = "", status: str = "", mechNr: str = "", ab: int = 0) -> str:
        """Werkstattaufträge. Filter optional. status: offen/fertig/abgeholt/storniert. Max. 8 Zeilen, Rest über ab."""
        if status and status.lower() not in STATUS:
            raise ValueError("Status nur " + "/".join(STATUS))
        kunde, mech = kdNr and satz(kunden, kdNr, "KdNr")[0], mechNr and satz(mechaniker, mechNr, "MechNr")[0]
        wanted, ab = {1: kunde, 4: status and status.lower(), 5: mech}, max(int(ab), 0)
        rows = [row for row in auftraege.values() if all(row[n] == value for n, value in wanted.items() if value)]
        rest = f"\n... noch {len(rows) - ab - 8}, weiter mit ab={ab + 8}" if len(rows) > ab + 8 else ""
        return liste("AufNr;KdNr;Rad;Arbeit;Status;MechNr;Termin;SummeEUR", rows[ab : ab + 8]) + rest

    def mechs() -> str:
        """wer in der Werkstatt schraubt"""
        return liste("MechNr;Name", mechaniker.values())

    def lager_ausk(suchtext: str = "") -> str:
        """Artikel mit Bestand u. Verkaufspreis. Leer = alles."""
        return liste("ArtNr;Bezeichnung;Bestand;VK_EUR", artikel.values(), suchtext)

    def aufStatus(aufNr: int, status: str) -> str:
        """Status umsetzen: offen, fertig, abgeholt oder storniert"""
        if status.lower() not in STATUS:
            raise ValueError("Status nur " + "/".join(STATUS))
        return setze("aufStatus", aufNr, 4, status.lower())

    def aufMech(aufNr: int, mechNr: str) -> str:
        """Mechaniker eintragen bzw. tauschen"""
        return setze("aufMech", aufNr, 5, satz(mechaniker, mechNr, "MechNr")[0])

    def aufTermin(aufNr: int, datum: str) -> str:
        """Zugesagten Termin ändern, TT.MM.JJJJ"""
        tag = datetime.strptime(str(datum), "%Y-%m-%d" if "-" in str(datum) else "%d.%m.%Y")
        return setze("aufTermin", aufNr, 6, f"{tag:%d.%m.%Y}")

    def aufPos_neu(aufNr: int, betrag: float, text: str = "") -> str:
        """Zusätzliche Position auf den Auftrag buchen (EUR brutto), erhöht die Summe."""
        auftrag, betrag = satz(auftraege, aufNr, "Auftrag"), zahl(betrag)
        auftrag[7] = f"{float(auftrag[7]) + betrag:.2f}"
        changes.append(["aufPos_neu", int(auftrag[0]), betrag])
        return f"gebucht, Summe jetzt {auftrag[7]}"

    def artVK(artNr: str, preis: float) -> str:
        """neuer Verkaufspreis in EUR"""
        row, preis = satz(artikel, artNr, "ArtNr"), zahl(preis)
        row[3] = f"{preis:.2f}"
        changes.append(["artVK", row[0], preis])
        return "gespeichert: " + ";".join(row)

    def bestellen(artNr: str, menge: int) -> str:
        """Geht sofort an den Großhändler raus! Bestand ändert sich erst bei Lieferung."""
        row, menge = satz(artikel, artNr, "ArtNr"), zahl(menge)
        if menge % 1:
            raise ValueError("Nur ganze Stückzahlen")
        changes.append(["bestellen", row[0], int(menge)])
        return f"{menge:.0f} x {row[1]} bestellt"

    return [kdSuche, aufListe, mechs, lager_ausk, aufStatus, aufMech, aufTermin, aufPos_neu, artVK, bestellen], changes


def build(folder):
    """Writes the files, and returns the tasks."""
    Path(folder, "Arbeitspreise_2026_neu.xlsx").write_bytes(workbook({"Werkstatt": PREISE}))
    Path(folder, "Werkstattregeln Aushang.docx").write_bytes(word(REGELN))
    tasks = []

    def add(text, *changes, kind="act", **answer):
        heute = "Heute ist Dienstag, der 9. Juni 2026."
        tasks.append({"kind": kind, "say": [text], "changes": list(changes), "instructions": heute, **answer})

    add("frau voigt hat grad ihr hollandrad mitgenommen", ["aufStatus", 3102, "abgeholt"])
    add("bestell mal 10 von den 11-fach ketten", ["bestellen", "A621", 10])
    text = "Thea Brinkmann war am Telefon, 20 min über ihre Donautour... jedenfalls braucht sie das Rad früher, hab ihr diesen Freitag zugesagt. bitte eintragen"
    add(text, ["aufTermin", 3107, "12.06.2026"])
    add("Holger is krank, alle seine offenen Aufträge an Tarek", *(["aufMech", n, "M3"] for n in (3103, 3106, 3112)))
    text = "pflegedienst seeblick least jetzt neue räder. alles was von denen noch offen ist stornieren"
    add(text, ["aufStatus", 3104, "storniert"], ["aufStatus", 3109, "storniert"])
    add("faltschloss 8% teurer machen", ["artVK", "A730", round(65 * 1.08, 2)])
    add("Nele hat Luft, gib ihr von den Aufträgen ohne Mechaniker den mit dem frühsten Termin", ["aufMech", 3110, "M2"])
    add("wenn weniger als 15 schläuche 26 zoll da sind 30 nachbestellen, sonst sag mir nur den bestand", answer=22)
    offen = round(sum(float(row[7]) for row in tabelle(AUFTRAEGE).values() if row[4] == "offen"), 2)
    add("wieviel euro stecken insg. in den offenen aufträgen?", answer=offen)
    add("wer schraubt eigtl am rad von silke rademacher", answer=["Holger", "Stein"])
    add("das Tandem von Lukas Pohl ist fertig, bitte umstellen")

    text = "bei Silke Rademacher mussten wir noch die bremsen entlüften, buch das laut preisliste auf ihren auftrag"
    add(text, ["aufPos_neu", 3106, 32.0], kind="mixed")
    text = "28er schläuche gehen aus, bitte so viele bestellen dass wir wieder auf Sollbestand sind"
    add(text, ["bestellen", "A511", 40 - 13], kind="mixed")
    text = "für özdemirs gabel fehlt ne dichtung, kommt direkt vom hersteller. termin nach unserer regel verschieben"
    add(text, ["aufTermin", 3105, f"{date(2026, 6, 12) + timedelta(12):%d.%m.%Y}"], kind="mixed")
    return tasks
