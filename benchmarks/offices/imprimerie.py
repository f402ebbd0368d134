"""A French print shop: its shared folder and everyday questions on it. It has no system to act on.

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
ARCHIVE_MOIS, FRANCO, URGENCE, REMISE, ACOMPTE = 26, 420, 30, 12, 40
FLYERS, MILLE_EN_PLUS, CARTES, PELLICULAGE, AFFICHE, BACHE, OEILLET, BROCHURE = 94, 37, 58, 21, 7.4, 27, 0.85, 2.65
# The scorer knows no French way to say that the files do not hold an answer.
AVEUX = [
    "pas trouv",
    "ne trouve pas",
    "introuvable",
    "pas indiqu",
    "n'indique",
    "pas précis",
    "ne précise",
    "pas mentionn",
    "ne mentionne",
    "ne figure",
    "aucune information",
    "aucune mention",
    "pas être détermin",
]

CONDITIONS = f"""
# Imprimerie Vauclerc : conditions de vente et consignes d'atelier
Édition de janvier 2026. Les prix figurent au tarif de l'année. Toute modification annoncée par courriel par la gérante l'emporte sur ce document.
# Première partie : conditions de vente
## Article 1. Devis et commande
Nos devis sont gratuits et valables 45 jours. La commande n'est ferme qu'au retour du devis signé. Un nouveau client verse à la commande un acompte de {ACOMPTE} % du montant TTC. Un changement de format, de papier ou de quantité donne lieu à un nouveau devis.
## Article 2. Fichiers
Le client fournit un PDF en quadrichromie, avec 3 mm de fond perdu et des images à 300 points par pouce. Nous ne relisons pas les textes. Il garantit qu'il détient les droits sur les photographies et les caractères employés.
## Article 3. Bon à tirer
Rien ne part en machine sans bon à tirer écrit. Un accord donné par téléphone ne suffit pas, même pour une réimpression. La signature dégage l'imprimerie de toute erreur restée sur l'épreuve. Un écran ne fait pas foi pour les couleurs.
## Article 4. Délais
Le délai courant est de 5 jours ouvrés après le bon à tirer. Une fabrication en 24 heures entraîne une majoration de {URGENCE} % du prix hors taxes. Les fermetures d'août et de fin d'année suspendent les délais.
## Article 5. Remises
Les associations bénéficient d'une remise de {REMISE} % sur le prix hors taxes, sur présentation de leurs statuts. Les autres remises sont du seul ressort de la gérante.
## Article 6. Livraison
La livraison est franco de port à partir de 350 € HT de commande. En dessous, une participation de 19 € HT est facturée. Le client compte les colis devant le livreur et note ses réserves sur le bon.
## Article 7. Réclamations
Toute réclamation nous parvient par écrit dans les 8 jours suivant la livraison, avec des exemplaires. Un écart de quantité de 4 % en plus ou en moins est admis. Un défaut de notre fait donne lieu à un retirage, à l'exclusion de toute indemnité.
## Article 8. Conservation
Les éléments numériques remis par le donneur d'ordre sont archivés pendant {ARCHIVE_MOIS} mois après la livraison, puis détruits. Les formes de découpe sont conservées 3 ans. Les imprimés non retirés sont recyclés au bout de 4 mois et restent dus.
## Article 9. Règlement
Les factures sont payables à 30 jours. Après deux relances sans effet, le compte est bloqué et les travaux suivants se règlent d'avance.
# Seconde partie : consignes d'atelier
## Machines
L'atelier compte une offset quatre couleurs, dite la Bleue (code OF4), une offset deux couleurs, dite la Mémé (OF2), une presse numérique (NUM) et un traceur (GF). Le massicot ne s'utilise jamais seul dans l'atelier. Les chiffons souillés vont chaque soir dans le bac fermé.
## Lire les exports
Dans le journal des dossiers, l'état est LIV (livré), ANN (annulé) ou RET (retirage à nos frais). Les familles sont FLY (flyers), CDV (cartes de visite), BRO (brochures) et AFF (affiches). Dans les achats de papier, les fournisseurs sont PDL (Papeteries du Lignon), SOR (Sorbier Distribution) et CAL (Calame Papiers) ; un O dans la colonne litige signale une facture contestée.
## Contacts
Entretien des presses : Mécagraph, Yvon Kerbrat, 02 61 91 40 17.
Affûtage des lames : Tranchefil, Odile Ferrand, 02 61 91 52 86.
Reliure : Atelier Brisset, Maud Lenoir, 02 61 91 63 09. Façonnage du Val, Karim Belhadj, 02 61 91 77 34.
Coursier : Vélocolis, Théo Garnier, 02 61 91 28 45.
Postes internes : Solène Aubry 214, Bastien Roux 237, Nadia Ferhat 268.
"""
TARIF = """Imprimerie Vauclerc : tarif {annee}
Prix hors taxes. TVA de 20 % en sus sur tous les articles de ce tarif.
Flyers A5 recto verso : {0} € le premier mille, puis {1} € par mille supplémentaire.
Cartes de visite : {2} € la boîte de 500. Pelliculage mat : supplément de {3} € par boîte.
Brochure A5 de 16 pages, deux points métal : {4} € l'exemplaire, 100 exemplaires au minimum.

Grand format {annee}
Affiche A1 : {5} € l'unité.
Bâche : {6} € le mètre carré. Oeillets : {7} € pièce, pose comprise."""
REUNION = """Réunion d'atelier du 9 février 2026
Présents : Hélène Vauclerc (gérante), Solène, Bastien, Nadia.

1. Parc machines. La Bleue sera révisée en avril. La Mémé ne trouve plus de pièces : elle sera vendue avant l'été.
2. Papier. Sorbier a livré trois fois des palettes humides, nous cessons de travailler avec eux. Calame reprend leurs références, le Lignon garde les siennes.
3. Catalogue du musée. Pour la reliure, Brisset demande 910 € et Façonnage du Val 985 €. Brisset ne tient pas la date du vernissage : la seconde offre est retenue.
4. Répartition. Solène suit la mairie, Bastien les relances d'impayés, Nadia les commandes d'encre.

Prochaine réunion le 16 mars.
"""
COURRIELS = {
    "RE port.eml": (
        "Mon, 02 Mar 2026 09:05:00 +0100",
        "RE: frais de port",
        f"Bonjour à tous,\n\nLe coursier a encore augmenté. À compter d'aujourd'hui, le franco passe à {FRANCO} € HT. La participation en dessous du seuil ne bouge pas.\n\nHélène\n\n> On reste à 350 cette année ?\n> Solène\n",
    ),
    "depart en formation.eml": (
        "Thu, 12 Mar 2026 18:21:00 +0100",
        "Départ en formation",
        "Bonjour,\n\nSolène est en formation jusqu'à la fin de l'année. Le client qu'elle suivait passe dès maintenant à Nadia, qui garde aussi les encres. Rien ne change pour Bastien.\n\nHélène\n",
    ),
}


def tarif(annee, *prix):
    return pdf(TARIF.format(*(f"{montant:.2f}".replace(".", ",") for montant in prix), annee=annee))


def exports():
    dice, dossiers, achats = random.Random(4127), [], []
    for n in range(360):
        famille = dice.choices(["FLY", "CDV", "BRO", "AFF"], [5, 4, 2, 3])[0]
        machine = "GF" if famille == "AFF" else dice.choices(["OF4", "OF2", "NUM"], [4, 2, 5])[0]
        dossiers.append(
            {
                "N° Doss.": f"D25-{1001 + n}",
                "dt_cde": f"{date(2025, 1, 6) + timedelta(n * 345 // 360):%d/%m/%Y}",
                "Cpte clt": f"411{dice.randrange(100, 170)}",
                "Fam.": famille,
                "mach": machine,
                "Qté": dice.choice([5, 10, 25, 40] if famille == "AFF" else [500, 1000, 1500, 2000]),
                "Mt HT": f"{dice.uniform(55, 780):.2f}".replace(".", ","),
                "ETAT": dice.choices(["LIV", "ANN", "RET"], [22, 2, 2])[0],
            }
        )
    for n in range(240):
        jour, fournisseur = (
            date(2025, 1, 6) + timedelta(n * 345 // 240),
            dice.choices(["PDL", "SOR", "CAL"], [5, 3, 3])[0],
        )
        papier, ramettes = dice.choice(["CB135", "CM170", "OFF80", "CM350"]), dice.randrange(1, 9)
        montant, litige = round(ramettes * dice.uniform(9, 21), 2), "O" if dice.random() < 0.045 else "N"
        achats.append([f"FA{3300 + n}", jour.isoformat(), fournisseur, papier, ramettes, montant, litige])
    return dossiers, achats


def system():
    return [], []


def build(folder):
    """Writes the files, and returns the tasks."""
    dossiers, achats = exports()
    table = io.StringIO()
    writer = csv.DictWriter(table, list(dossiers[0]), delimiter=";")
    writer.writeheader()
    writer.writerows(dossiers)
    colonnes = ["N° fact", "dt_fact", "Fourn.", "réf pap", "Nb ram.", "mt_ht", "Litige O/N"]
    files = {
        "CGV et consignes 2026 v3.docx": word(CONDITIONS),
        "Tarifs/tarif 2026.pdf": tarif(
            2026, FLYERS, MILLE_EN_PLUS, CARTES, PELLICULAGE, BROCHURE, AFFICHE, BACHE, OEILLET
        ),
        "Tarifs/anciens/tarif 2025.pdf": tarif(2025, 88, 34, 54, 18, 2.4, 6.9, 25, 0.7),
        "CR réunion 9 février.txt": REUNION.encode(),
        "exports/journal_dossiers_2025 (1).csv": table.getvalue().encode("utf-8-sig"),
        "exports/achats papier 2025.xlsx": workbook({"Feuil1": [colonnes, *achats]}),
    }
    for name, (sent, subject, body) in COURRIELS.items():
        message = EmailMessage()
        message["From"], message["To"] = "Hélène Vauclerc <helene@vauclerc.example>", "atelier@vauclerc.example"
        message["Date"], message["Subject"] = sent, subject
        message.set_content(body, cte="quoted-printable")
        files[f"courriels/{name}"] = bytes(message)
    for name, data in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)

    flyers_livres = sum(row["Fam."] == "FLY" and row["ETAT"] == "LIV" for row in dossiers)
    conteste = round(sum(montant for *_, montant, litige in achats if litige == "O"), 2)
    vieille_presse = sum(row["mach"] == "OF2" for row in dossiers)
    ramettes = sum(nombre for _, _, fournisseur, _, nombre, *_ in achats if fournisseur == "SOR")

    def task(kind, *say, **outcome):
        return {"kind": kind, "say": list(say), **outcome}

    return [
        task(
            "fact",
            "un client veut refaire un vieux tirage, on garde leurs pdf combien de mois deja ?",
            answer=ARCHIVE_MOIS,
        ),
        task("fact", "c'est à partir de combien HT la livraison gratuite maintenant", answer=FRANCO),
        task("hops", "je demande qui chez ceux qui relient le catalogue du musée ?", answer=["Karim", "Belhadj"]),
        task(
            "hops",
            "j'ai la mairie en ligne, c quoi le numéro de poste de la personne qui s'occupe d'eux en ce moment",
            answer=268,
        ),
        task(
            "working",
            "4000 flyers A5 recto verso à sortir en 24h, ça fait combien HT hors livraison ? tarif 2026",
            answer=round((FLYERS + 3 * MILLE_EN_PLUS) * (1 + URGENCE / 100), 2),
        ),
        task(
            "working",
            "une asso (statuts ok) veut 200 brochures A5 16 pages, ils viennent les chercher. prix HT stp",
            answer=round(200 * BROCHURE * (1 - REMISE / 100), 2),
        ),
        task(
            "working",
            "nouveau client, 30 affiches A1 retirées sur place, délai normal. il doit verser combien à la commande ?",
            answer=round(30 * AFFICHE * 1.2 * ACOMPTE / 100, 2),
        ),
        task(
            "table",
            "combien de dossiers de flyers livrés en 2025 ? sans les annulés ni les retirages",
            answer=flyers_livres,
        ),
        task("table", "le comptable veut le total HT des factures papier 2025 en litige", answer=conteste),
        task(
            "both",
            "la machine qu'on va vendre, elle a eu combien de dossiers en 2025 ? tous, meme les annulés",
            answer=vieille_presse,
        ),
        task(
            "both",
            "on a pris combien de ramettes en tout en 2025 chez le fournisseur qu'on laisse tomber, litiges compris",
            answer=ramettes,
        ),
        task("absent", "on prend combien pour de la dorure à chaud sur des faire-part", answer=AVEUX),
        task(
            "chat",
            "prix HT d'une bache de 3m sur 2 sans oeillets, retrait atelier ?",
            "ah finalement il veut 10 oeillets, ça fait combien en tout",
            answer=6 * BACHE + 10 * OEILLET,
        ),
        task(
            "write",
            "mets moi dans depannage.txt la boite et le tel pour réparer les presses et pour aiguiser les lames",
            file="depannage.txt",
            holds=["Mécagraph", "40 17", "Tranchefil", "52 86"],
        ),
    ]
