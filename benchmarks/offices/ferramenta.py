"""A hardware wholesaler, in Italian: zero-padded codes, terse fields, paging, and errors returned as values.

Model-written. The people and firms are made up.
"""

ARTICOLI = [
    ("001040", "Viti truciolare 4x40 conf. 500", "Vitalfer", 8.9, 120),
    ("001050", "Viti truciolare 4x50 conf. 500", "Vitalfer", 10.4, 85),
    ("002008", "Tasselli nylon 8 mm conf. 100", "Vitalfer", 4.6, 210),
    ("003130", "Lucchetto ottone 30 mm", "Serrabene", 5.0, 64),
    ("003150", "Lucchetto ottone 50 mm", "Serrabene", 9.5, 18),
    ("004115", "Disco da taglio 115 mm", "Abralux", 1.2, 340),
    ("004230", "Disco da taglio 230 mm", "Abralux", 3.1, 26),
    ("005280", "Silicone trasparente 280 ml", "Sigilmar", 3.75, 96),
    ("005281", "Silicone bianco 280 ml", "Sigilmar", 3.75, 47),
    ("006500", "Martello carpentiere 500 g", "Forgiana", 12.5, 33),
]
CLIENTI = [
    ("C017", "Edil Marangon srl", "Treviso", 1840.5),
    ("C023", "Ferramenta Bassi", "Lodi", 0.0),
    ("C031", "Ferramenta Bassi & Figli", "Crema", 620.0),
    ("C044", "Brico Zanella snc", "Schio", 3275.0),
]
ORDINI = [
    (402, "C017", "001040", 30, "evaso"),
    (409, "C044", "004115", 100, "aperto"),
    (411, "C017", "002008", 40, "aperto"),
    (412, "C023", "006500", 6, "aperto"),
    (415, "C031", "006500", 10, "aperto"),
    (416, "C017", "005280", 24, "aperto"),
    (418, "C044", "003130", 12, "evaso"),
    (421, "C017", "004230", 15, "aperto"),
]
CHANGING = ["ord_ins", "ord_stato", "art_prezzo", "mag_mov", "cli_blocco"]


def build(folder):
    def task(text, *changes, **rest):
        return {"kind": "act", "say": [text], "changes": list(changes), **rest}

    return [
        task("partiti i martelli per Bassi quello di Crema, segna l'ordine evaso", ["ord_stato", 415, "evaso"]),
        task(
            "a Marangon hanno fermato il cantiere, annulla tutti i suoi ordini ancora aperti",
            *[["ord_stato", numero, "annullato"] for numero in (411, 416, 421)],
        ),
        task(
            "ha chiamato Bassi di lodi, vuole 20 conf di viti 4x50, inserisci ordine grz",
            ["ord_ins", "C023", "001050", 20],
        ),
        task(
            "lucchetti tutti +8% di listino da subito", ["art_prezzo", "003130", 5.4], ["art_prezzo", "003150", 10.26]
        ),
        task("contato adesso il silicone bianco, sono 41 pz. sistema la giacenza", ["mag_mov", "005281", -6]),
        task("se Zanella ha piu di 3000 euro di scaduto bloccalo, senno lascia stare", ["cli_blocco", "C044", True]),
        task("quanti dischi da taglio abbiamo in giacenza in tutto, tra le due misure?", answer=366),
        task("annulla l'ordine del silicone di Zanella, dice che non gli serve piu"),
    ]


def system():
    """The wholesaler's functions, and the list in which they record their changes."""

    def tabella(campi, righe):
        return {str(riga[0]): dict(zip(campi.split(), riga, strict=True)) for riga in righe}

    art = tabella("cod descr fornitore listino giac", ARTICOLI)
    cli = tabella("cod rag_soc comune scaduto bloccato", [(*riga, False) for riga in CLIENTI])
    ordini = tabella("num cod_cli cod_art qta stato", ORDINI)
    changes = []

    def errore(messaggio):
        return {"esito": "KO", "msg": messaggio}

    def registra(*modifica):
        changes.append(list(modifica))
        return {"esito": "OK"}

    def sfoglia(righe, pag):
        pagine, pag = max(1, (len(righe) + 4) // 5), int(pag)
        if not 1 <= pag <= pagine:
            return errore(f"pagina fuori intervallo 1-{pagine}")
        return {"esito": "OK", "pag": pag, "tot_pag": pagine, "dati": [dict(r) for r in righe[pag * 5 - 5 : pag * 5]]}

    def filtra(righe, testo, *campi):
        # Dropping the last vowel lets a plural find its singular.
        radici = [p.rstrip("aeio").removesuffix("h") if len(p) > 4 else p for p in (testo or "").lower().split()]
        return [r for r in righe.values() if all(p in " ".join(r[c] for c in campi).lower() for p in radici)]

    def art_cerca(testo: str = "", pag: int = 1) -> dict:
        """Articoli per codice, descrizione o fornitore. 5 per pagina."""
        return sfoglia(filtra(art, testo, "cod", "descr", "fornitore"), pag)

    def cli_cerca(testo: str = "", pag: int = 1) -> dict:
        return sfoglia(filtra(cli, testo, "cod", "rag_soc", "comune"), pag)

    def ord_elenco(cod_cli: str = "", pag: int = 1) -> dict:
        """Ordini clienti, dal più vecchio. 5 per pagina."""
        if cod_cli and cod_cli not in cli:
            return errore("cod_cli inesistente")
        return sfoglia([r for r in ordini.values() if not cod_cli or r["cod_cli"] == cod_cli], pag)

    def ord_ins(cod_cli: str, cod_art: str, qta: int) -> dict:
        if cod_cli not in cli or cod_art not in art:
            return errore("cod_cli o cod_art inesistente")
        if cli[cod_cli]["bloccato"] or int(qta) < 1:
            return errore("cliente bloccato o qta non valida")
        num = max(map(int, ordini)) + 1
        ordini[str(num)] = {"num": num, "cod_cli": cod_cli, "cod_art": cod_art, "qta": int(qta), "stato": "aperto"}
        return {**registra("ord_ins", cod_cli, cod_art, int(qta)), "num": num}

    def ord_stato(num: int, stato: str) -> dict:
        """stato: aperto | evaso | annullato. All'evasione il magazzino si scarica da solo, la notte."""
        if str(num) not in ordini:
            return errore("ordine inesistente")
        if stato.lower() not in ("aperto", "evaso", "annullato"):
            return errore("stato non ammesso")
        ordini[str(num)]["stato"] = stato.lower()
        return registra("ord_stato", int(num), stato.lower())

    def art_prezzo(cod_art: str, listino: float) -> dict:
        if cod_art not in art:
            return errore("cod_art inesistente")
        art[cod_art]["listino"] = round(float(listino), 2)
        return registra("art_prezzo", cod_art, art[cod_art]["listino"])

    def mag_mov(cod_art: str, delta: int) -> dict:
        """Movimento di magazzino: delta positivo carica, negativo scarica."""
        if cod_art not in art:
            return errore("cod_art inesistente")
        art[cod_art]["giac"] += int(delta)
        return {**registra("mag_mov", cod_art, int(delta)), "giac": art[cod_art]["giac"]}

    def cli_blocco(cod_cli: str, bloccato: bool) -> dict:
        if cod_cli not in cli or not isinstance(bloccato, bool):
            return errore("cod_cli inesistente o bloccato non booleano")
        cli[cod_cli]["bloccato"] = bloccato
        return registra("cli_blocco", cod_cli, bloccato)

    return [art_cerca, cli_cerca, ord_elenco, ord_ins, ord_stato, art_prezzo, mag_mov, cli_blocco], changes
