"""A music school, in German: lettered ids, look-ups that return text, and German dates.

Model-written. The people and firms are made up.
"""

from datetime import datetime

LEHRER = {"BRA": "Ute Brandl", "KOE": "Jens Köhler", "YIL": "Derya Yilmaz", "WEN": "Paul Wendt"}
SCHUELER = {
    "S-014": "Hofer, Lena",
    "S-015": "Hofer, Jonas",
    "S-022": "Krüger, Mia",
    "S-027": "Petrovic, Luka",
    "S-031": "Albers, Lena",
    "S-036": "Nguyen, Emil",
    "S-040": "Sommer, Frieda",
}
VERTRAEGE = [
    ("V23/08", "S-014", "Klavier", "BRA", "Montag", "15:00", 84.0, "-"),
    ("V24/03", "S-015", "Gitarre", "KOE", "Dienstag", "16:00", 62.0, "-"),
    ("V24/11", "S-022", "Geige", "YIL", "Mittwoch", "14:30", 78.0, "-"),
    ("V24/12", "S-022", "Klavier", "BRA", "Freitag", "15:30", 58.0, "-"),
    ("V25/02", "S-027", "Gitarre", "KOE", "Donnerstag", "17:00", 66.0, "-"),
    ("V25/06", "S-031", "Gitarre", "KOE", "Dienstag", "17:00", 62.0, "-"),
    ("V25/09", "S-036", "Klavier", "BRA", "Montag", "16:00", 86.0, "-"),
    ("V25/14", "S-040", "Gitarre", "KOE", "Dienstag", "14:15", 49.5, "-"),
]
RUECKSTAND = {"S-027": 132.0, "S-036": 43.0}
CHANGING = ["terminVerlegen", "lehrerWechseln", "beitragSetzen", "kuendigen", "schuelerAnlegen", "mahnen"]


def build(folder):
    def task(text, *changes, **rest):
        return {"kind": "act", "say": [text], "changes": list(changes), **rest}

    return [
        task(
            "Lena Albers kommt ab jetzt immer donnerstags 16 uhr, bitte umtragen",
            ["terminVerlegen", "V25/06", "Donnerstag", "16:00"],
        ),
        task(
            "Hr. Köhler gibt den Dienstag ab, seine Dienstagsschüler gehen alle zu Wendt. Zeiten bleiben",
            *[["lehrerWechseln", nummer, "WEN"] for nummer in ("V24/03", "V25/06", "V25/14")],
        ),
        task(
            "neu in die kartei: Oskar Thiele, geb. 9.4.2017. Fach weiß er noch nicht",
            ["schuelerAnlegen", "Oskar", "Thiele", "09.04.2017"],
        ),
        task(
            "jonas hofer kriegt ab sofort 15% geschwisterrabatt, Beitrag bitte anpassen",
            ["beitragSetzen", "V24/03", 52.7],
        ),
        task(
            "Luka Petrovic u. Emil Nguyen: wer von beiden mehr als 100€ offen hat bekommt ne Mahnung",
            ["mahnen", "S-027"],
        ),
        task("was zahlt Mia Krüger eigtl insgesamt im monat?", answer=136),
        task("Frieda Sommer bitte auf Mittwoch 15 Uhr legen, aber nur falls sie bei Frau Yilmaz ist. sonst so lassen"),
        task(
            "Mutter von Mia Krüger hat geschrieben, Klavier zum Ende nächsten Monats kündigen. Geige läuft weiter",
            ["kuendigen", "V24/12", "30.04.2026"],
            instructions="Heute ist Dienstag, der 17. März 2026.",
        ),
    ]


def system():
    """The school's functions, and the list in which they record their changes."""
    schueler, changes = dict(SCHUELER), []
    spalten = ["Vertrag", "Schüler", "Fach", "Lehrer", "Tag", "Zeit", "Monatsbeitrag", "Ende"]
    vertraege = {zeile[0]: dict(zip(spalten, zeile, strict=True)) for zeile in VERTRAEGE}

    def pruefe(wert, bekannte):
        for eintrag in bekannte:
            if eintrag.lower() == str(wert).strip().lower():
                return eintrag
        raise ValueError(f"Ungültige Angabe: {wert}")

    def datum(text):
        try:
            return datetime.strptime(text, "%d.%m.%Y").strftime("%d.%m.%Y")
        except ValueError:
            raise ValueError("Datum bitte als TT.MM.JJJJ") from None

    def speichere(funktion, nummer, **felder):
        nummer = pruefe(nummer, vertraege)
        vertraege[nummer].update(felder)
        changes.append([funktion, nummer, *felder.values()])
        return f"{nummer} gespeichert"

    def schuelerSuchen(name: str) -> str:
        """Sucht in der Schülerkartei, ein Treffer pro Zeile."""
        teile = name.lower().replace(",", " ").split()
        treffer = [f"{nr}  {voll}" for nr, voll in schueler.items() if all(teil in voll.lower() for teil in teile)]
        return "\n".join(treffer) or "keine Treffer"

    def kollegium() -> dict:
        return dict(LEHRER)

    def vertragsliste(schuelerNr: str = "", lehrerKuerzel: str = "") -> str:
        """Unterrichtsverträge als CSV. Ohne Filter kommen alle."""
        zeilen = list(vertraege.values())
        if schuelerNr:
            zeilen = [zeile for zeile in zeilen if zeile["Schüler"] == pruefe(schuelerNr, schueler)]
        if lehrerKuerzel:
            zeilen = [zeile for zeile in zeilen if zeile["Lehrer"] == pruefe(lehrerKuerzel, LEHRER)]
        texte = [
            ";".join(f"{w:.2f}".replace(".", ",") if isinstance(w, float) else w for w in z.values()) for z in zeilen
        ]
        return "\n".join([";".join(spalten), *texte])

    def kontostand(schuelerNr: str) -> str:
        return f"offen: {RUECKSTAND.get(pruefe(schuelerNr, schueler), 0):.2f} EUR".replace(".", ",")

    def terminVerlegen(vertragNr: str, wochentag: str, uhrzeit: str) -> str:
        """Ändert den wöchentlichen Termin. Montag bis Freitag, Uhrzeit HH:MM."""
        tag = pruefe(wochentag, ["Montag", "Dienstag", "Mittwoch", "Donnerstag", "Freitag"])
        zeit = datetime.strptime(uhrzeit, "%H:%M").strftime("%H:%M")
        return speichere("terminVerlegen", vertragNr, Tag=tag, Zeit=zeit)

    def lehrerWechseln(vertragNr: str, lehrerKuerzel: str) -> str:
        return speichere("lehrerWechseln", vertragNr, Lehrer=pruefe(lehrerKuerzel, LEHRER))

    def beitragSetzen(vertragNr: str, euro: float) -> str:
        """neuer Monatsbeitrag"""
        return speichere("beitragSetzen", vertragNr, Monatsbeitrag=round(float(euro), 2))

    def kuendigen(vertragNr: str, zum: str) -> str:
        """zum = letzter Vertragstag, TT.MM.JJJJ"""
        return speichere("kuendigen", vertragNr, Ende=datum(zum))

    def schuelerAnlegen(vorname: str, nachname: str, geboren: str) -> str:
        """Neue Karteikarte, noch ohne Vertrag. geboren: TT.MM.JJJJ"""
        vorname, nachname, geboren = vorname.strip().title(), nachname.strip().title(), datum(geboren)
        nummer = f"S-{int(max(schueler)[2:]) + 1:03}"
        schueler[nummer] = f"{nachname}, {vorname}"
        changes.append(["schuelerAnlegen", vorname, nachname, geboren])
        return f"angelegt als {nummer}"

    def mahnen(schuelerNr: str) -> str:
        """Schickt eine Mahnung an die Eltern."""
        changes.append(["mahnen", pruefe(schuelerNr, schueler)])
        return "Mahnung verschickt"

    abfragen = [schuelerSuchen, kollegium, vertragsliste, kontostand]
    return [*abfragen, terminVerlegen, lehrerWechseln, beitragSetzen, kuendigen, schuelerAnlegen, mahnen], changes
