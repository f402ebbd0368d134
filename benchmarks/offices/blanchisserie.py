"""A commercial laundry, in French: look-ups return lines of text, and orders are listed only by customer account.

This office is model-written. The people and firms are made up.
"""

import unicodedata
from datetime import datetime

CLIENTS = {
    "411GOE": ("Hôtel des Goélands", "T1"),
    "411MAR": ("Brasserie du Marché", "T2"),
    "411TIL": ("Résidence Les Tilleuls", "T3"),
    "411PHA": ("Hôtel du Vieux Phare", "T1"),
    "411ONA": ("Spa Ondana", "T3"),
    "411COL": ("Auberge du Colombier", "T2"),
}
TOURNEES = {"T1": ("Littoral", "Yannick"), "T2": ("Centre-ville", "Samira"), "T3": ("Plateau", "Loïc")}
BONS = [
    ("BL-0871", "411GOE", "draps", 180, "05/06/2026", "livré"),
    ("BL-0874", "411TIL", "draps", 95, "05/06/2026", "livré"),
    ("BL-0880", "411GOE", "draps", 160, "10/06/2026", "en cours"),
    ("BL-0881", "411GOE", "serviettes", 240, "11/06/2026", "en cours"),
    ("BL-0883", "411MAR", "nappes", 60, "10/06/2026", "en cours"),
    ("BL-0884", "411MAR", "tabliers", 25, "10/06/2026", "en cours"),
    ("BL-0886", "411TIL", "draps", 110, "11/06/2026", "prêt"),
    ("BL-0887", "411TIL", "serviettes", 130, "12/06/2026", "en cours"),
    ("BL-0889", "411ONA", "peignoirs", 45, "11/06/2026", "prêt"),
    ("BL-0890", "411PHA", "draps", 85, "12/06/2026", "en cours"),
    ("BL-0892", "411COL", "nappes", 38, "12/06/2026", "en cours"),
]
TARIF = {"draps": 1.35, "serviettes": 0.55, "nappes": 2.15, "tabliers": 1.1, "peignoirs": 2.6}
AUJOURDHUI = "Nous sommes le mardi 9 juin 2026."
CHANGING = ["creer_bon", "maj_etat", "reporter_livraison", "faire_avoir", "changer_tournee"]


def task(say, *changes, **rest):
    return {"kind": "act", "say": [say], "changes": list(changes), **rest}


def build(folder):
    return [
        task("les nappes de la brasserie sont finies, passe les en prêt stp", ["maj_etat", "BL-0883", "prêt"]),
        task(
            "Tilleuls fermé aux livraisons cette semaine, décale tout ce qui est pas encore livré au lundi 15",
            ["reporter_livraison", "BL-0886", "15/06/2026"],
            ["reporter_livraison", "BL-0887", "15/06/2026"],
            instructions=AUJOURDHUI,
        ),
        task(
            "le vieux phare a appelé, nouveau bon : 70 serviettes à livrer ce vendredi",
            ["creer_bon", "411PHA", "serviettes", 70, "12/06/2026"],
            instructions=AUJOURDHUI,
        ),
        task(
            "on a rendu 14 draps tachés aux Goelands, fais leur un avoir pour ces 14 au prix du tarif",
            ["faire_avoir", "411GOE", 18.9],
        ),
        task(
            "si les peignoirs du spa sont prêts mets le client sur la tournée de Samira, sinon touche à rien",
            ["changer_tournee", "411ONA", "T2"],
        ),
        task("ça fait combien de pièces en tout qu'il nous reste à livrer aux goélands ?", answer=400),
        task("annule le bon de tabliers du Colombier, ils en veulent plus"),
        task(
            "Yannick change de poste, bascule tous les clients de sa tournée sur celle de Loic",
            ["changer_tournee", "411GOE", "T3"],
            ["changer_tournee", "411PHA", "T3"],
        ),
    ]


def plain(text):
    return unicodedata.normalize("NFD", text).encode("ascii", "ignore").decode().lower().strip()


def system():
    """Returns the office's functions, and the list of the changes that they make."""
    comptes = {compte: list(row) for compte, row in CLIENTS.items()}
    bons = {row[0]: list(row) for row in BONS}
    changes = []

    def parmi(valeur, connus, quoi):
        for connu in connus:
            if plain(connu) == plain(str(valeur)):
                return connu
        raise ValueError(f"{quoi} introuvable : {valeur}")

    def jour(texte):
        try:
            return datetime.strptime(texte, "%d/%m/%Y").strftime("%d/%m/%Y")
        except ValueError:
            raise ValueError("Date attendue au format JJ/MM/AAAA") from None

    def clients(nom: str = "") -> str:
        """Comptes clients dont le nom contient `nom` (vide = tous)."""
        lignes = [f"{compte};{n};{t}" for compte, (n, t) in comptes.items() if plain(nom) in plain(n)]
        return "\n".join(["compte;nom;tournee", *lignes])

    def bons_du_client(compte: str) -> str:
        """Tous les bons d'un compte client (411...)."""
        compte = parmi(compte, comptes, "Compte")
        lignes = [";".join(map(str, bon)) for bon in bons.values() if bon[1] == compte]
        return "\n".join(["bon;compte;article;pieces;livraison;etat", *lignes])

    def tournees() -> str:
        return "\n".join(f"{code} {nom} (chauffeur : {qui})" for code, (nom, qui) in TOURNEES.items())

    def tarif() -> str:
        return "\n".join(f"{article} : {prix:.2f} € HT la pièce".replace(".", ",") for article, prix in TARIF.items())

    def creer_bon(compte: str, article: str, pieces: int, livraison: str) -> str:
        """Nouveau bon. article comme dans le tarif, livraison JJ/MM/AAAA."""
        ligne = [parmi(compte, comptes, "Compte"), parmi(article, TARIF, "Article"), int(pieces), jour(livraison)]
        bon = f"BL-{int(max(bons)[3:]) + 1:04}"
        bons[bon] = [bon, *ligne, "en cours"]
        changes.append(["creer_bon", *ligne])
        return f"{bon} créé"

    def maj_etat(bon: str, etat: str) -> str:
        """etat : en cours, prêt, livré ou annulé"""
        bon, etat = parmi(bon, bons, "Bon"), parmi(etat, ("en cours", "prêt", "livré", "annulé"), "État")
        bons[bon][5] = etat
        changes.append(["maj_etat", bon, etat])
        return f"{bon} : {etat}"

    def reporter_livraison(bon: str, livraison: str) -> str:
        """livraison JJ/MM/AAAA"""
        bon, livraison = parmi(bon, bons, "Bon"), jour(livraison)
        bons[bon][4] = livraison
        changes.append(["reporter_livraison", bon, livraison])
        return f"{bon} : livraison le {livraison}"

    def faire_avoir(compte: str, montant_ht: float, motif: str = "") -> str:
        compte, montant = parmi(compte, comptes, "Compte"), round(float(montant_ht), 2)
        changes.append(["faire_avoir", compte, montant])
        return f"Avoir enregistré sur {compte}"

    def changer_tournee(compte: str, code_tournee: str) -> str:
        compte, code = parmi(compte, comptes, "Compte"), parmi(code_tournee, TOURNEES, "Code tournée")
        comptes[compte][1] = code
        changes.append(["changer_tournee", compte, code])
        return f"{compte} passe en {code}"

    lectures = [clients, bons_du_client, tournees, tarif]
    return [*lectures, creer_bon, maj_etat, reporter_livraison, faire_avoir, changer_tournee], changes
