"""A German firm that services church bells and tower clocks: its job system, and everyday tasks on it.

The office and its tasks are invented and model-written.
"""

from datetime import datetime

CHANGING = ["status_setzen", "monteur_zuweisen", "termin_setzen", "auftrag_anlegen", "pauschale_aendern"]

MONTEURE = {"HB": "Horst Brenner", "JK": "Jana Kübler", "MÖ": "Murat Özdemir", "TW": "Tobias Weidle", "SL": "Sven Lutz"}
KUNDEN = [
    (1004, "Kath. KG St. Martin", "Erlenbronn", "Pfr. Dangel"),
    (1007, "Kath. KG St. Martin", "Oberwiesach", "Fr. Rehm"),
    (1011, "Ev. KG Christuskirche", "Erlenbronn", "Pfrin. Seybold"),
    (1015, "Stadt Hohenzell, Rathaus", "Hohenzell", "Hr. Maurer"),
    (1018, "Kloster Marienau", "Lautertann", "Sr. Benedikta"),
    (1022, "Ev. KG Johanneskirche", "Steinach", "Hr. Vöhringer"),
    (1026, "Kath. KG St. Ulrich", "Buchenried", "Hr. Aigner"),
    (1031, "Schlossverw. Falkeneck", "Falkeneck", "Fr. Dr. Lenz"),
    (1033, "Ev. KG Pauluskirche", "Hohenzell", "Pfr. Kienzle"),
    (1038, "Kath. KG St. Anna", "Weilersbach", "Fr. Hummel"),
    (1042, "Gde. Aichhalde, Friedhof", "Aichhalde", "Hr. Stoll"),
    (1045, "Kath. KG Herz Jesu", "Steinach", "Pfr. Nowak"),
    (1049, "Kepler-Gymnasium", "Hohenzell", "Hr. Bayram"),
    (1053, "Ev. KG Lukaskirche", "Tannweiler", "Fr. Eberle"),
    (1057, "Kath. KG St. Georg", "Riedhofen", "Hr. Pfister"),
]
ANLAGEN = [
    ("A-201", 1004, "Geläut, 4 Glocken", 420.0),
    ("A-202", 1004, "Turmuhr, mech.", 260.0),
    ("A-205", 1007, "Geläut, 3 Glocken", 340.0),
    ("A-208", 1011, "Geläut, 3 Glocken", 355.0),
    ("A-209", 1011, "Turmuhr, elektr.", 180.0),
    ("A-212", 1015, "Turmuhr, mech.", 310.0),
    ("A-213", 1015, "Glockenspiel", 640.0),
    ("A-216", 1018, "Geläut, 6 Glocken", 685.0),
    ("A-217", 1018, "Turmuhr, mech.", 295.0),
    ("A-218", 1018, "Chorglocke", 92.5),
    ("A-221", 1022, "Geläut, 3 Glocken", 330.0),
    ("A-224", 1026, "Geläut, 5 Glocken", 510.0),
    ("A-225", 1026, "Turmuhr, elektr.", 190.0),
    ("A-228", 1031, "Turmuhr, mech.", 380.0),
    ("A-230", 1033, "Geläut, 4 Glocken", 405.0),
    ("A-233", 1038, "Geläut, 2 Glocken", 240.0),
    ("A-234", 1038, "Turmuhr, elektr.", 175.0),
    ("A-237", 1042, "Friedhofsglocke", 110.0),
    ("A-240", 1045, "Geläut, 4 Glocken", 435.0),
    ("A-243", 1049, "Fassadenuhr", 150.0),
    ("A-246", 1053, "Geläut, 3 Glocken", 325.0),
    ("A-249", 1057, "Geläut, 4 Glocken", 415.0),
]
AUFTRAEGE = [
    (6101, "A-201", "REP", "Klöppel Gl. 2 neu beledern", "02.03.2026", 40, "HB", "17.03.2026", 486.0),
    (6104, "A-228", "WAR", "Jahreswartung", "16.03.2026", 40, "JK", "14.04.2026", 380.0),
    (6107, "A-224", "REP", "Joch Gl. 1 nachziehen", "30.03.2026", 30, "MÖ", "12.05.2026", 1240.0),
    (6109, "A-213", "REP", "Magnethammer tauschen", "08.04.2026", 30, "TW", "20.05.2026", 715.5),
    (6112, "A-246", "STÖ", "Steuerung ohne Funktion", "21.04.2026", 30, "HB", "22.04.2026", 298.0),
    (6114, "A-237", "REP", "Seilzug ersetzen", "23.04.2026", 90, "", "", 160.0),
    (6116, "A-240", "REP", "Schallläden ausbessern", "28.04.2026", 10, "", "", 2150.0),
    (6118, "A-228", "REP", "Zifferblatt neu vergolden", "04.05.2026", 10, "", "", 5480.0),
    (6119, "A-205", "REP", "Klöppel Gl. 1 tauschen", "06.05.2026", 20, "HB", "08.06.2026", 1390.0),
    (6121, "A-201", "REP", "Klöppel Gl. 4 tauschen", "07.05.2026", 20, "MÖ", "11.06.2026", 980.0),
    (6123, "A-216", "WAR", "Jahreswartung", "11.05.2026", 20, "TW", "16.06.2026", 685.0),
    (6124, "A-217", "WAR", "Jahreswartung", "11.05.2026", 20, "TW", "16.06.2026", 295.0),
    (6126, "A-212", "REP", "Zeigerwerk Nordseite überholen", "13.05.2026", 20, "JK", "18.06.2026", 1860.0),
    (6128, "A-230", "REP", "Läutemaschine Gl. 3 erneuern", "18.05.2026", 20, "HB", "15.06.2026", 2740.0),
    (6130, "A-233", "WAR", "Jahreswartung", "19.05.2026", 20, "HB", "17.06.2026", 240.0),
    (6131, "A-249", "WAR", "Jahreswartung", "21.05.2026", 20, "HB", "23.06.2026", 415.0),
    (6133, "A-208", "REP", "Antriebskette Gl. 2 tauschen", "26.05.2026", 10, "", "", 320.0),
    (6134, "A-209", "REP", "Funkempfänger nachrüsten", "26.05.2026", 10, "", "", 445.0),
    (6136, "A-221", "WAR", "Jahreswartung", "28.05.2026", 20, "TW", "19.06.2026", 330.0),
    (6138, "A-243", "STÖ", "Uhr geht 10 Min. nach", "01.06.2026", 10, "", "", 140.0),
    (6139, "A-225", "STÖ", "Stundenschlag fällt aus", "03.06.2026", 20, "TW", "10.06.2026", 210.0),
    (6141, "A-246", "WAR", "Jahreswartung", "05.06.2026", 10, "", "", 325.0),
]


def system():
    """Die Funktionen der Firma und die Liste, in der sie ihre Änderungen festhalten."""
    kunden = {z[0]: dict(zip(["kdnr", "name", "ort", "kontakt"], z, strict=True)) for z in KUNDEN}
    anlagen = {z[0]: dict(zip(["anlage", "kdnr", "bez", "pauschale"], z, strict=True)) for z in ANLAGEN}
    spalten = ["nr", "anlage", "art", "text", "eingang", "status", "mont", "termin", "netto"]
    auftraege = {str(z[0]): dict(zip(spalten, z, strict=True)) for z in AUFTRAEGE}
    changes = []

    def norm(wert):
        return str(wert).strip().upper()

    def zeile(auftrag):
        k = kunden[anlagen[auftrag["anlage"]]["kdnr"]]
        return {**auftrag, "kdnr": k["kdnr"], "kunde": f"{k['name']} ({k['ort']})"}

    def aendern(funktion, nr, feld, wert):
        auftrag = auftraege.get(norm(nr))
        if not auftrag:
            return {"fehler": f"Auftrag {nr} nicht gefunden"}
        auftrag[feld] = wert
        changes.append([funktion, auftrag["nr"], wert])
        return zeile(auftrag)

    def kunden_suchen(begriff: str) -> dict:
        """Sucht Kunden nach Name, Ort oder Ansprechpartner. Mindestens 3 Zeichen, höchstens 5 Treffer."""
        if len(begriff.strip()) < 3:
            return {"fehler": "Suchbegriff zu kurz"}
        worte = [w.strip(".,()") for w in begriff.lower().replace("sankt", "st").split()]
        treffer = [dict(k) for k in kunden.values() if all(w in " ".join(map(str, k.values())).lower() for w in worte)]
        return {"gesamt": len(treffer), "treffer": treffer[:5]}

    def kunde(kdnr: int) -> dict:
        """Kundenstamm mit allen Anlagen und deren jährlicher Wartungspauschale (EUR netto)."""
        for k in kunden.values():
            if str(k["kdnr"]) == norm(kdnr):
                return {**k, "anlagen": [dict(a) for a in anlagen.values() if a["kdnr"] == k["kdnr"]]}
        return {"fehler": f"Kunde {kdnr} nicht gefunden"}

    def auftragsliste(status: int) -> list[dict] | dict:
        """Alle Aufträge mit einem Status.

        status: 10 = offen, 20 = eingeplant, 30 = erledigt (noch nicht berechnet), 40 = berechnet, 90 = storniert.
        In den Zeilen: art WAR = Wartung, REP = Reparatur, STÖ = Störung; mont = Kürzel des Monteurs.
        """
        if norm(status) not in ("10", "20", "30", "40", "90"):
            return {"fehler": "Status muss 10, 20, 30, 40 oder 90 sein"}
        return [zeile(a) for a in auftraege.values() if a["status"] == int(status)]

    def kundenauftraege(kdnr: int) -> list[dict] | dict:
        """Alle Aufträge eines Kunden, auch abgeschlossene. Statuscodes wie bei auftragsliste."""
        if "fehler" in (k := kunde(kdnr)):
            return k
        return [z for z in map(zeile, auftraege.values()) if z["kdnr"] == k["kdnr"]]

    def monteure() -> dict[str, str]:
        """Kürzel und Namen der Monteure."""
        return dict(MONTEURE)

    def status_setzen(nr: int, status: int) -> dict:
        """Setzt den Status eines Auftrags: 10 offen, 20 eingeplant, 30 erledigt, 40 berechnet, 90 storniert."""
        if norm(status) not in ("10", "20", "30", "40", "90"):
            return {"fehler": "Status muss 10, 20, 30, 40 oder 90 sein"}
        return aendern("status_setzen", nr, "status", int(status))

    def monteur_zuweisen(nr: int, kuerzel: str) -> dict:
        """Trägt den Monteur (Kürzel) in einen Auftrag ein und ersetzt den bisherigen. Termin und Status bleiben."""
        if norm(kuerzel) not in MONTEURE:
            return {"fehler": f"Kürzel {kuerzel} unbekannt"}
        return aendern("monteur_zuweisen", nr, "mont", norm(kuerzel))

    def termin_setzen(nr: int, datum: str) -> dict:
        """Setzt oder verschiebt den Termin eines Auftrags. datum: TT.MM.JJJJ."""
        try:
            tag = datetime.strptime(norm(datum), "%d.%m.%Y")
        except ValueError:
            return {"fehler": "Datum bitte als TT.MM.JJJJ"}
        return aendern("termin_setzen", nr, "termin", f"{tag:%d.%m.%Y}")

    def auftrag_anlegen(anlage: str, art: str, text: str) -> dict:
        """Neuer offener Auftrag zu einer Anlage (z. B. A-100). art: WAR Wartung, REP Reparatur, STÖ Störung."""
        anlage, art = norm(anlage), norm(art).replace("OE", "Ö")
        if anlage not in anlagen:
            return {"fehler": f"Anlage {anlage} nicht gefunden"}
        if art not in ("WAR", "REP", "STÖ"):
            return {"fehler": "Art muss WAR, REP oder STÖ sein"}
        nr = max(map(int, auftraege)) + 1
        auftraege[str(nr)] = dict(zip(spalten, [nr, anlage, art, text, "09.06.2026", 10, "", "", 0.0], strict=True))
        changes.append(["auftrag_anlegen", anlage, art])
        return zeile(auftraege[str(nr)])

    def pauschale_aendern(anlage: str, betrag: float) -> dict:
        """Speichert die neue jährliche Wartungspauschale einer Anlage (EUR netto)."""
        anlage = norm(anlage)
        if anlage not in anlagen:
            return {"fehler": f"Anlage {anlage} nicht gefunden"}
        try:
            betrag = round(float(str(betrag).replace(",", ".")), 2)
        except ValueError:
            return {"fehler": "Betrag ist keine Zahl"}
        anlagen[anlage]["pauschale"] = betrag
        changes.append(["pauschale_aendern", anlage, betrag])
        return dict(anlagen[anlage])

    lesend = [kunden_suchen, kunde, auftragsliste, kundenauftraege, monteure]
    return [*lesend, status_setzen, monteur_zuweisen, termin_setzen, auftrag_anlegen, pauschale_aendern], changes


def build(folder):
    """Gibt die Aufgaben zurück. Dateien gibt es in diesem Büro nicht."""

    def aufgabe(text, *changes, **antwort):
        heute = "Heute ist Dienstag, der 09.06.2026."
        return {"kind": "act", "say": [text], "changes": list(changes), "instructions": heute, **antwort}

    return [
        aufgabe("Klöppel in St. Martin Oberwiesach ist getauscht, bitte auf erledigt", ["status_setzen", 6119, 30]),
        aufgabe(
            "christuskirche hat kein geld mehr dieses jahr, alle offenen aufträge von denen stornieren",
            ["status_setzen", 6133, 90],
            ["status_setzen", 6134, 90],
        ),
        aufgabe(
            "Tobias hat sich die Hand gebrochen. Seine eingeplanten Aufträge bitte an Sven, außer die im Kloster, "
            "das klär ich selber",
            ["monteur_zuweisen", 6136, "SL"],
            ["monteur_zuweisen", 6139, "SL"],
        ),
        aufgabe(
            "Gerüst am Rathaus steht noch nicht, schieb das Zeigerwerk um 2 Wochen nach hinten",
            ["termin_setzen", 6126, "02.07.2026"],
        ),
        aufgabe(
            "Frau Hummel von St. Anna hat angerufen, Turmuhr steht seit dem Gewitter. Leg mal ne Störung an",
            ["auftrag_anlegen", "A-234", "STÖ"],
        ),
        aufgabe("die Läutemaschine Pauluskirche macht jetzt Murat, Termin bleibt", ["monteur_zuweisen", 6128, "MÖ"]),
        aufgabe("trag Jana beim teuersten offenen Auftrag ein, Termin kommt später", ["monteur_zuweisen", 6118, "JK"]),
        aufgabe("St. Ulrich: Wartungspauschale fürs Geläut 4 % rauf", ["pauschale_aendern", "A-224", 530.4]),
        aufgabe(
            "Rechnungen sind raus für alle erledigten Aufträge über 500 € netto, stell die auf berechnet",
            ["status_setzen", 6107, 40],
            ["status_setzen", 6109, 40],
        ),
        aufgabe("was zahlt Kloster Marienau im Jahr an Wartungspauschalen, alles zusammen netto?", number=1072.5),
        aufgabe("Hr. Pfister fragt wer zur Wartung nach St. Georg kommt. Name?", answer=["Brenner", "Horst"]),
        aufgabe("wieviel netto steckt insgesamt in den eingeplanten Aufträgen von Horst", number=4785),
    ]
