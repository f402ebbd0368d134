# ruff: noqa: E501
"""A caterer that works in French: its shared folder, its old order system with terse names, and everyday tasks on them.

The world and its tasks are model-written. Every person and firm is invented; numeric answers are computed.
"""

import csv
import io
import json
import random
import re
import unicodedata
from collections import Counter
from datetime import date, time, timedelta
from email.message import EmailMessage
from pathlib import Path
from typing import Literal
from xml.sax.saxutils import escape

from office_files import word, workbook

TODAY = "Nous sommes le lundi 18 mai 2026."
SAMPLE_DAYS, OLD_MINIMUM, MINIMUM, GUESTS_PER_WAITER, TASTING_DAYS = 8, 240, 320, 22, 45
COCKTAIL, BUFFET, WAITER_HOUR, ZONE_2, ZONE_3 = 23.5, 31.9, 36.5, 47.5, 84
FLUTE, PLATE, CORKAGE, ASSOCIATION_DISCOUNT = 3.35, 5.9, 6.5, 8
NOT_THERE = [
    *(
        form.replace("'", mark)
        for mark in "'’"
        for form in ("pas d'information", "n'indique", "n'apparaît pas", "n'ai pas", "n'y a pas", "pas d'indication")
    ),
    "pas trouvé",
    "ne trouve pas",
    "aucune information",
    "aucune mention",
    "aucune indication",
    "aucun prix",
    "aucun tarif",
    "aucun document",
    "ne figure",
    "pas indiqué",
    "pas mentionné",
    "pas précisé",
    "pas disponible",
    "pas fourni",
    "ne mentionne",
    "ne précise",
    "ne contien",
    "ne donne",
    "ne dispose pas",
    "ne sais pas",
    "ne peux pas",
    "introuvable",
    "pas de prix",
    "pas de tarif",
    "pas chiffré",
]


def euros(amount):
    return f"{amount:.2f} €".replace(".", ",")


GUIDE = f"""
# Maison Verdelune, traiteur : le classeur
Version d'octobre 2025. On a mis ici ce que chacun finissait par demander à Odile un samedi à dix-huit heures. Lisez-le en arrivant, puis revenez-y en cas de doute. Les changements sont annoncés par courriel et s'appliquent à la date indiquée, sans attendre la réimpression. Les prix des formules sont sur la carte de l'année.
# 1. Prendre une commande
## 1.1 Le premier appel
Demandez la date, le lieu, le nombre de convives et le budget, dans cet ordre : inutile de parler verrines si nous sommes déjà complets. Notez un numéro joignable le jour même, qui n'est pas toujours celui de la personne qui paie. Le devis part sous 3 jours ouvrés et reste valable un mois. Une date n'est jamais bloquée sur parole.
## 1.2 Petites commandes
Le camion ne sort pas pour moins de {OLD_MINIMUM} € hors taxes de marchandise. En dessous, le client retire sa commande au laboratoire entre dix heures et midi. Les plateaux-repas se commandent au plus tard l'avant-veille. On ne cumule pas deux adresses pour atteindre le seuil, même dans la même rue.
## 1.3 Dégustations
Pour un mariage, la dégustation a lieu exactement {TASTING_DAYS} jours avant la réception. Pour un dîner d'entreprise de plus de cent couverts, elle a lieu 20 jours avant. Elle est offerte pour deux personnes. Faites signer le menu avant le départ des clients, car les souvenirs divergent vite, surtout quand les belles-mères s'en mêlent.
## 1.4 Allergies et régimes
Les allergies sont demandées par écrit, avec le nom du convive et sa table. Nous ne promettons jamais l'absence de traces de fruits à coque, puisque la pâtisserie partage le laboratoire. Les assiettes particulières sont filmées à part, étiquetées en violet et remises en main propre au maître d'hôtel. Dans le doute, on ne sert pas et on appelle le chef.
# 2. Au laboratoire
## 2.1 Réception des marchandises
Chaque livraison est contrôlée avant le départ du chauffeur : température, dates, état des emballages. Un produit frais au-dessus de 4 degrés est refusé, et le refus est écrit sur le bon. Les cartons ne passent pas la porte de la zone propre. Les étiquettes de lot sont photographiées et conservées 6 mois.
## 2.2 Production
Une préparation chaude destinée au lendemain passe en cellule et descend sous 10 degrés en moins de 2 heures. Tout bac porte le nom du produit, la date et des initiales. Un bac anonyme est jeté, si appétissant soit-il. Les chambres froides sont relevées matin et soir, y compris les jours sans prestation.
## 2.3 Plats témoins
Pour chaque prestation, une portion de 100 grammes de chaque mets est prélevée, ensachée et tenue au froid à la disposition des services sanitaires pendant {SAMPLE_DAYS} jours après le service. Elle est rangée sur l'étagère fermée de la chambre 2. Personne n'y touche, et seul le chef fait le tri. Si un client signale un malaise, on ne jette plus rien et on prévient Odile.
# 3. Sur place
## 3.1 Repérage
Tout lieu inconnu est visité. Regardez l'accès du camion, les marches, le point d'eau et surtout le tableau électrique : deux étuves et un percolateur suffisent à plonger une grange dans le noir. Demandez l'heure à laquelle la salle doit être rendue et où vont les poubelles. Les photos du repérage sont jointes au dossier.
## 3.2 Personnel
Pour un repas assis, comptez un serveur pour {GUESTS_PER_WAITER} convives, en arrondissant au-dessus. Pour un cocktail, un pour 35 suffit. Un maître d'hôtel s'ajoute à partir de 80 personnes. L'équipe arrive 3 heures avant les invités et dîne avant le service. Tenue noire, chaussures fermées, téléphone au vestiaire. On ne trinque pas avec les clients, même quand ils insistent.
## 3.3 Transport
Le camion est mis en froid une demi-heure avant le chargement. On charge dans l'ordre inverse du besoin, la liste à la main, et une seconde personne la relit. Les pièces montées voyagent calées au sol et sont assemblées sur place. Un retard de plus de 15 minutes se signale au client avant qu'il ne s'en aperçoive.
## 3.4 Fin de service
Ce qui a été présenté sur un buffet ne revient pas au laboratoire. Ce qui est resté au froid peut être laissé au client contre une décharge signée. Les bouteilles vides sont comptées avec lui. La casse est notée sur place, avant de refermer les caisses, et l'office est rendu lavé. Le dernier à partir fait le tour du parc, où l'on retrouve toujours des verres.
# 4. Après la prestation
La facture part dans les 5 jours, d'après la fiche du maître d'hôtel et non d'après le devis. Le linge est compté et mis en sacs dès le retour, jamais humide. On appelle le client le mardi suivant pour savoir si tout s'est bien passé. Une réclamation reçoit une réponse écrite sous 48 heures ; seule Odile accorde un geste commercial. Les heures des extras sont transmises au cabinet de paie avant le 25 du mois.
"""

TERMS = f"""
# Conditions générales de vente, édition 2026
Les présentes conditions s'appliquent à tout devis signé à compter du 1er janvier 2026. La commande devient ferme au versement d'un acompte de 35 %. Le solde est dû à réception de la facture. Le nombre définitif de convives est communiqué 10 jours avant la prestation et sert de base minimale à la facturation.
# Annulation
Plus de 60 jours avant la date, l'acompte est restitué, moins 90 € de frais de dossier. De 60 à 15 jours, l'acompte reste acquis. À moins de 15 jours, 70 % du devis sont dus. Un report est possible une fois, selon nos disponibilités.
# Boissons et matériel
Les vins fournis par le client donnent lieu à un droit de bouchon de {euros(CORKAGE)} par bouteille ouverte. Le matériel brisé ou manquant est facturé hors taxes à l'unité : flûte, {euros(FLUTE)} ; verre à vin, 2,80 € ; assiette, {euros(PLATE)} ; couvert, 2,10 € ; nappe brûlée ou déchirée, 48,00 €.
# Remises
Les associations bénéficient d'une remise de {ASSOCIATION_DISCOUNT} % et les collectivités d'une remise de 5 %. Les remises ne se cumulent pas. Tout retard de paiement suspend les commandes suivantes.
"""

TEXTS = {
    "Commercial/carte 2026.md": f"""# Carte 2026

Prix hors taxes, par personne.

| Formule | Code | Prix |
|---|---|---|
| Cocktail, 12 pièces | CKT | {euros(COCKTAIL)} |
| Buffet froid | BUF | {euros(BUFFET)} |
| Repas assis, trois plats | REP | 54,00 € |
| Plateau-repas | PLT | 18,40 € |
| Petit déjeuner | PDJ | 9,80 € |

Serveur : {euros(WAITER_HOUR)} de l'heure.

## Livraison (hors taxes)

Zone 1, Brissenay et faubourgs : offerte. Zone 2, Montaubel et Saint-Orvain : {euros(ZONE_2)}. Zone 3, Vaucerre et Les Aubrets : {euros(ZONE_3)}.
""",
    "Commercial/archives/carte 2025.md": "# Carte 2025\n\nPrix hors taxes par personne, jusqu'au 31/12/2025.\n\n| Formule | Prix |\n|---|---|\n| Cocktail, 12 pièces | 21,80 € |\n| Buffet froid | 29,50 € |\n| Repas assis | 51,00 € |\n| Plateau-repas | 17,20 € |\n\nLivraison : zone 2, 42,00 € ; zone 3, 75,00 €.\n",
    "Commercial/archives/extrait CGV 2024.txt": "Conditions de vente 2024 (extrait)\n\nAcompte : 30 %. Droit de bouchon : 5,00 €. Casse : flûte 2,90 €, assiette 5,20 €. Remise aux associations : 10 %.\n",
    "Equipe/points du mardi.txt": """POINTS DU MARDI, 2026

03/02 (Odile, Bastien, Naïma, Corentin)
Janvier calme, comme d'habitude, sauf les galettes. La cellule fait un bruit de tracteur, Frigotech Aumance passe jeudi. Marée Kerlouan a encore livré après onze heures ; Bastien essaie Les Viviers de Pornel et la Poissonnerie Escalle pendant un mois.

10/03 (tous)
Escalle a de beaux produits mais ne livre pas le samedi. À partir d'avril, tout le poisson vient donc des Viviers de Pornel. On garde le même boulanger. Naïma rappelle que les caisses isothermes ne sont pas des tabourets.

07/04 (sans Corentin)
Bilan 2025 : une formule nous fait perdre de l'argent, le petit déjeuner, à cause des départs à l'aube. On hésitait avec les plateaux-repas, qui finalement restent. Le petit déjeuner sera retiré de la carte en septembre. Odile revoit aussi le seuil de livraison.

05/05 (tous)
La saison des mariages est presque pleine. Il manque deux extras pour juillet. La vaisselle reste louée chez Tablée Location. Le petit camion passe au contrôle technique le 27. Corentin aimerait proposer une fontaine à chocolat et se renseigne.
""",
    "Compta/lisez-moi.txt": "prestations_2025.csv : export de l'ancien logiciel, une ligne par prestation.\nfml = code de la formule (voir la carte). pax = convives. mt_ht = montant hors taxes en euros.\ntyp = type de client : E entreprise, P particulier, A association. etat : F facturée, X annulée.\n",
}

EMAILS = {
    "TR seuil.eml": (
        "Odile Verdelune <odile@verdelune.example>",
        "equipe@verdelune.example",
        "Tue, 14 Apr 2026 19:22:00 +0200",
        "TR: seuil de livraison",
        f"Bonsoir à tous,\n\nVu le prix du gazole, à partir du 1er mai on ne livre plus en dessous de {MINIMUM} € HT. Le retrait au labo ne change pas. Je corrigerai le classeur cet hiver.\n\nOdile\n\n> Moi je monterais carrément à 400. Bastien\n",
    ),
    "RE fontaine.eml": (
        "Tablée Location <resa@tablee.example>",
        "corentin@verdelune.example",
        "Thu, 07 May 2026 11:48:00 +0200",
        "RE: fontaine à chocolat",
        "Bonjour Corentin,\n\nNous en attendons deux pour l'automne, je reviens vers vous à ce moment-là. En attendant, la machine à barbe à papa est à 65 € le week-end et le percolateur à 28 €.\n\nSolène\n\n> Louez-vous des fontaines à chocolat, et à combien ?\n",
    ),
    "RE RE acces domaine.eml": (
        "Domaine des Aubrets <accueil@aubrets.example>",
        "naima@verdelune.example",
        "Mon, 11 May 2026 09:03:00 +0200",
        "RE: RE: accès camion",
        "Madame,\n\nFinalement, passez par le portail nord : l'allée principale sera en travaux tout juin. L'office doit être libéré à 4 heures.\n\nG. Roussillac\n\n> Nous entrons bien par l'allée principale, comme l'an dernier ?\n",
    ),
}

SUPPLIERS = [
    ("Marée Kerlouan", "Yann Le Bihanic", "02 61 91 14 27"),
    ("Les Viviers de Pornel", "Maëlle Trégouët", "02 61 91 38 52"),
    ("Poissonnerie Escalle", "Denis Escalle", "02 61 91 46 09"),
    ("Fournil Sabatel", "Irène Sabatel", "02 61 91 57 63"),
    ("Tablée Location", "Solène Marchadier", "02 61 91 62 88"),
    ("Frigotech Aumance", "Karim Belhadi", "02 61 91 75 41"),
]
CUSTOMERS = [
    ("Cabinet Morel & Fabre", "Brissenay", "C014"),
    ("Hélène Moreau", "Montaubel", "C022"),
    ("Mairie de Saint-Orvain", "Saint-Orvain", "C027"),
    ("Optiques Lantier", "Brissenay", "C031"),
    ("Association Les Amis du Lavoir", "Vaucerre", "C038"),
    ("Camille Roquefeuil", "Les Aubrets", "C043"),
    ("Thibault Garnerin", "Montaubel", "C049"),
]
ORDERS = [  # label, customer, date, guests, state, discount, lead, created, number
    ("Plateaux comité de direction", "C031", "2026-05-12", 14, "LIV", 0, "bg", "2026-04-28", 4402),
    ("Cocktail des associés", "C014", "2026-05-21", 45, "CNF", 0, "nb", "2026-04-02", 4407),
    ("Buffet 60 ans", "C022", "2026-05-23", 38, "CNF", 0, "cl", "2026-03-18", 4411),
    ("Plateaux formation", "C031", "2026-05-26", 18, "CNF", 0, "cl", "2026-05-04", 4415),
    ("Vin d'honneur du jumelage", "C027", "2026-05-30", 120, "CNF", 5, "cl", "2026-02-20", 4418),
    ("Buffet assemblée générale", "C038", "2026-06-05", 55, "DEV", 0, None, "2026-04-21", 4423),
    ("Cocktail lancement de collection", "C031", "2026-06-11", 80, "DEV", 0, None, "2026-04-14", 4426),
    ("Baptême", "C049", "2026-06-14", 32, "DEV", 0, None, "2026-05-06", 4430),
    ("Petit déjeuner clients", "C014", "2026-06-18", 25, "ANN", 0, None, "2026-03-02", 4434),
    ("Repas des aînés", "C027", "2026-06-27", 95, "CNF", 5, "cl", "2026-03-25", 4437),
    ("Mariage", "C043", "2026-07-18", 140, "CNF", 0, "nb", "2026-01-15", 4441),
    ("Séminaire de rentrée", "C014", "2026-09-04", 60, "DEV", 0, None, "2026-03-30", 4446),
]
EXTRAS = [
    (4407, "Atelier huîtres", 180, 71),
    (4411, "Pièce montée", 152, 74),
    (4411, "Nappage blanc", 45, 75),
    (4441, "Bar à fromages", 420, 78),
    (4441, "Soupe à l'oignon", 280, 79),
    (4441, "Pièce montée", 560, 80),
]
STAFF = [("Odile Verdelune", "ov"), ("Bastien Guérineau", "bg"), ("Naïma Bensalem", "nb"), ("Corentin Lavaud", "cl")]


def money(amount):
    return round(float(amount), 2)


def written(amount):
    """The ways to write an amount with cents, which a scorer that drops commas would misread as a number."""
    english = f"{amount:,.2f}".removesuffix("0")
    local = [
        english.replace(",", "_").replace(".", ",").replace("_", gap) for gap in ("", ".", " ", "\u00a0", "\u202f")
    ]
    return sorted({english, english.replace(",", ""), *local})


def plain(text):
    return unicodedata.normalize("NFKD", str(text).casefold()).encode("ascii", "ignore").decode()


def matches(query, text):
    return all(word in plain(text) for word in re.findall(r"\w+", plain(query or "")))


def pdf(text):
    """A page for each heading."""
    from reportlab.lib.styles import getSampleStyleSheet
    from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate

    styles, story, out = getSampleStyleSheet(), [], io.BytesIO()
    for line in text.strip().splitlines():
        if line.startswith("# "):
            story += [PageBreak(), Paragraph(escape(line[2:]), styles["Heading1"])]
        else:
            story.append(Paragraph(escape(line), styles["BodyText"]))
    SimpleDocTemplate(out, invariant=1).build(story[1:])
    return out.getvalue()


def mail(sender, to, sent, subject, body):
    message = EmailMessage()
    message["From"], message["To"], message["Date"], message["Subject"] = sender, to, sent, subject
    message.set_content(body, cte="quoted-printable")
    return bytes(message)


def save(folder, files):
    for name, data in files.items():
        path = Path(folder) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data.encode() if isinstance(data, str) else data)


def task(kind, *say, **outcome):
    return {"kind": kind, "say": list(say), **({"instructions": TODAY} if kind in ("act", "mixed") else {}), **outcome}


def records(columns, rows, key):
    return {row[columns.index(key)]: dict(zip(columns, row, strict=True)) for row in rows}


def history():
    dice, rows = random.Random(34), []
    prices = {"CKT": 21.8, "BUF": 29.5, "REP": 51, "PLT": 17.2, "PDJ": 9.1}
    for n, day in enumerate(sorted(dice.randrange(360) for _ in range(620))):
        menu = dice.choices(list(prices), [6, 5, 2, 8, 3])[0]
        guests = dice.randrange(15, 45) if menu in ("PLT", "PDJ") else dice.randrange(20, 160)
        rows.append(
            {
                "no": 3700 + n,
                "dt": f"{date(2025, 1, 3) + timedelta(day):%d/%m/%Y}",
                "typ": dice.choices("EPA", [6, 3, 1])[0],
                "fml": menu,
                "pax": guests,
                "mt_ht": money(guests * prices[menu] + dice.choice([0, 0, 42, 75])),
                "etat": dice.choices("FX", [14, 1])[0],
            }
        )
    return rows


def build(folder):
    """Writes the files, and returns the tasks."""
    past, export = history(), io.StringIO()
    writer = csv.DictWriter(export, list(past[0]), delimiter=";")
    writer.writeheader()
    writer.writerows({**row, "mt_ht": f"{row['mt_ht']:.2f}".replace(".", ",")} for row in past)
    save(
        folder,
        {
            **TEXTS,
            **{f"Courriels/{name}": mail(*parts) for name, parts in EMAILS.items()},
            "Equipe/LE CLASSEUR (à jour oct 25).docx": word(GUIDE),
            "Commercial/CGV 2026 signées.pdf": pdf(TERMS),
            "Achats/fournisseurs - copie.xlsx": workbook(
                {
                    "Contacts": [
                        ["Fournisseurs et prestataires"],
                        [],
                        ["Société", "Interlocuteur", "Téléphone"],
                        *SUPPLIERS,
                    ]
                }
            ),
            "Compta/prestations_2025.csv": export.getvalue().encode("cp1252"),
        },
    )
    billed = [row for row in past if row["etat"] == "F"]
    guests = {order[8]: order[3] for order in ORDERS}
    oldest = min((order for order in ORDERS if order[4] == "DEV"), key=lambda order: order[7])
    tasting = date(2026, 7, 18) - timedelta(TASTING_DAYS)
    return [
        task(
            "fact",
            "les échantillons qu'on met de côté en cas de contrôle d'hygiène, on les garde cb de jours déjà ?",
            answer=SAMPLE_DAYS,
        ),
        task(
            "fact",
            "Coucou, j'ai une dame en ligne : c'est quoi en ce moment le minimum de commande pour être livré ?",
            answer=MINIMUM,
        ),
        task(
            "hops",
            "je demande qui chez notre poissonnier actuel ? il manque 3 kg de saumon",
            answer=["Maëlle", "Maelle", "Trégouët"],
        ),
        task(
            "working",
            "Soirée agitée samedi… 13 flûtes et 4 assiettes cassées. On refacture combien HT avec les conditions de cette année ?",
            answer=written(13 * FLUTE + 4 * PLATE),
        ),
        task(
            "table",
            "Le comptable veut le total HT facturé aux associations en 2025, sans les annulées, au centime stp",
            answer=written(sum(row["mt_ht"] for row in billed if row["typ"] == "A")),
        ),
        task(
            "both",
            "la formule qu'on arrete en septembre, on l'a facturée combien de fois en 2025 ?",
            answer=Counter(row["fml"] for row in billed)["PDJ"],
        ),
        task("absent", "C'est combien la location d'une fontaine à chocolat chez Tablée ?", answer=NOT_THERE),
        task(
            "write",
            "Pour Corentin ce week-end, mets dans urgences.txt le nom du contact et le tél du frigoriste et du loueur de vaisselle",
            file="urgences.txt",
            holds=["Karim", "41", "Solène", "88"],
        ),
        task(
            "chat",
            "un buffet froid pour 27 personnes ça fait combien HT au tarif 2026, sans livraison ?",
            "et livré à Vaucerre ?",
            answer=written(27 * BUFFET + ZONE_3),
        ),
        task(
            "working",
            "repas assis de 140 personnes, il me faut combien de serveurs, sans compter le maitre d'hotel",
            answer=-(-140 // GUESTS_PER_WAITER),
        ),
        task(
            "act",
            "M. Garnerin a signé le devis du baptême, tu peux le passer en confirmé",
            changes=[["upd2", 4430, "st", "CNF"]],
        ),
        task(
            "act",
            "Mme Moreau vient d'appeler, ses cousins du Québec débarquent finalement (elle est ravie). 6 personnes de plus pour son buffet",
            changes=[["upd2", 4411, "pax", guests[4411] + 6]],
        ),
        task(
            "act",
            "Optiques Lantier gèle ses dépenses. annule tout ce qu'ils ont à venir, devis compris",
            changes=[
                ["upd2", order[8], "st", "ANN"] for order in ORDERS if order[1] == "C031" and order[4] in ("DEV", "CNF")
            ],
        ),
        task(
            "act",
            "Corentin s'est cassé le poignet. Passe toutes ses commandes à Bastien sauf le repas des aînés, il sera revenu d'ici là",
            changes=[["upd2", order[8], "resp", "bg"] for order in ORDERS if order[6] == "cl" and order[8] != 4437],
        ),
        task(
            "act",
            "Parmi les devis en attente, mets Naïma responsable de celui qui a été créé il y a le plus longtemps",
            changes=[["upd2", oldest[8], "resp", "nb"]],
        ),
        task(
            "act",
            "si le cocktail de Morel & Fabre dépasse 50 personnes mets leur 5 % de remise, sinon touche à rien et dis moi juste combien ils sont",
            changes=[],
            answer=guests[4407],
        ),
        task(
            "act",
            "Mariage Roquefeuil : enlève la soupe à l'oignon, et ils ne seront plus que 132",
            changes=[["xdel", 79], ["upd2", 4441, "pax", 132]],
        ),
        task(
            "act",
            "ça nous fait combien de convives en tout sur les commandes confirmées ?",
            changes=[],
            answer=sum(order[3] for order in ORDERS if order[4] == "CNF"),
        ),
        task("act", "décale le pot de départ de la pharmacie Delorme au 12 juin stp", changes=[]),
        task(
            "act",
            "nouveau devis pour la mairie de St-Orvain : cocktail du 14 juillet, le 14/07 donc, 150 pers",
            changes=[["mk_ord", "C027", "2026-07-14", 150]],
        ),
        task(
            "mixed",
            "Les Amis du Lavoir sont une asso, applique sur leur devis la remise prévue dans nos conditions actuelles",
            changes=[["upd2", 4423, "rem", money(ASSOCIATION_DISCOUNT)]],
        ),
        task(
            "mixed",
            "Cale la dégustation du mariage Roquefeuil le jour prévu par le classeur, à 15h",
            changes=[["tst_bk", 4441, tasting.isoformat(), "15:00"]],
        ),
    ]


CHANGING = ["upd2", "mk_ord", "xadd", "xdel", "tst_bk"]


def system():
    """The user's own functions, and the list in which they record what they change."""
    customers = records(["nom", "ville", "cno"], CUSTOMERS, "cno")
    orders = records(["lib", "cno", "dt", "pax", "st", "rem", "resp", "created", "ono"], ORDERS, "ono")
    extras = records(["ono", "lib", "amt", "seq"], EXTRAS, "seq")
    states, changes = ("DEV", "CNF", "LIV", "ANN"), []

    def one(known, key, what):
        for each in known:
            if plain(each) == plain(key):
                return each
        raise ValueError(f"E04 bad {what}: {key!r}")

    def iso(text):
        return date.fromisoformat(str(text)).isoformat()

    def q_ord(st: Literal["DEV", "CNF", "LIV", "ANN"] | None = None, cust: str | None = None, skip: int = 0) -> dict:
        """orders, max 7 per call. st DEV=quote CNF=confirmed LIV=delivered ANN=cancelled. cust=cno"""
        st, cust, skip = st and one(states, st, "st"), cust and one(customers, cust, "cno"), int(skip)
        found = [
            list(order.values())
            for order in orders.values()
            if (not st or order["st"] == st) and (not cust or order["cno"] == cust)
        ]
        return {"cols": list(orders[4402]), "rows": found[skip : skip + 7], "more": len(found) > skip + 7}

    def getrec(k: int) -> str:
        """order by no., with its extras"""
        order = orders[one(orders, k, "ono")]
        return json.dumps(
            {
                "hdr": order,
                "cust": customers[order["cno"]],
                "xtr": [extra for extra in extras.values() if extra["ono"] == order["ono"]],
            },
            ensure_ascii=False,
        )

    def cust_lkp(name: str) -> dict:
        if not name.strip():
            raise ValueError("E01 name required")
        name = re.sub(r"\bst\b", "saint", re.sub(r"^(m|mme|monsieur|madame)\.? ", "", name.lower()))
        return {"rc": 0, "data": [dict(customer) for customer in customers.values() if matches(name, customer["nom"])]}

    def usrs() -> list[dict]:
        return [{"nom": name, "login": login} for name, login in STAFF]

    def upd2(k: int, f: str, v: str) -> str:
        """set field f of order k to v. f: st (DEV/CNF/LIV/ANN), pax, dt (yyyy-mm-dd), rem (discount %), resp (login)"""
        readers = {
            "st": lambda state: one(states, state, "st"),
            "pax": int,
            "dt": iso,
            "rem": lambda rate: money(str(rate).replace(",", ".").rstrip("% ")),
            "resp": lambda login: one([row[1] for row in STAFF], login, "login"),
        }
        k, f = one(orders, k, "ono"), one(readers, f, "field")
        orders[k][f] = readers[f](v)
        changes.append(["upd2", k, f, orders[k][f]])
        return "1 row"

    def mk_ord(cust: str, dt: str, pax: int, lib: str = "") -> int:
        """new order, starts as DEV. dt yyyy-mm-dd"""
        cust, dt, pax, number = one(customers, cust, "cno"), iso(dt), int(pax), max(orders) + 1
        orders[number] = dict(
            zip(orders[4402], [lib, cust, dt, pax, "DEV", 0, None, "2026-05-18", number], strict=True)
        )
        changes.append(["mk_ord", cust, dt, pax])
        return number

    def xadd(ono: int, lib: str, amt: float) -> int:
        ono, amt, number = one(orders, ono, "ono"), money(amt), 90 + len(changes)
        extras[number] = {"ono": ono, "lib": lib, "amt": amt, "seq": number}
        changes.append(["xadd", ono, amt])
        return number

    def xdel(line: int) -> str:
        """drop an extra"""
        line = one(extras, line, "seq")
        del extras[line]
        changes.append(["xdel", line])
        return "1 row"

    def tst_bk(ref: int, d: str, hhmm: str) -> str:
        """book tasting for an order. d yyyy-mm-dd"""
        ref, d = one(orders, ref, "ono"), iso(d)
        hhmm = f"{time.fromisoformat(re.sub(r'[:h]', '', str(hhmm))):%H:%M}"
        changes.append(["tst_bk", ref, d, hhmm])
        return "OK"

    return [q_ord, getrec, cust_lkp, usrs, upd2, mk_ord, xadd, xdel, tst_bk], changes
