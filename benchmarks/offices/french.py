"""An office that works in French.

The world and its tasks are model-written. Every person and firm is invented; numeric answers are computed.
"""

# ruff: noqa: E501

import csv
import io
import json
import random
import re
import unicodedata
from collections import Counter
from datetime import date, timedelta
from email.message import EmailMessage
from pathlib import Path
from typing import Literal
from xml.sax.saxutils import escape

from office_files import steady, workbook

TITLES, UNKNOWN = ("m", "mme", "monsieur", "madame", "famille", "dossier"), "Valeur inconnue : {!r}"
GARDE_BIJOUX, ANCIEN_SEUIL, NOUVEAU_SEUIL, DELAI_PLAQUE = 14, 1800, 2350, 40
SALON_FORFAIT, SALON_JOUR, GRANIT_ROCHE, GRANIT_VASSEUR = 265, 74, 3290, 2845
CHENE, CAPITON, REGISTRE, REMISE = 1240, 165, 42, 7

MANUAL = f"""
# 1. À quoi sert ce guide
La maison Delorme-Aubry accompagne les familles du canton depuis trois générations. Ce guide rassemble nos façons de faire ; il ne remplace ni la réglementation ni le bon sens. Dernière révision : novembre 2025. Quand Hélène modifie une règle, elle l'annonce par courriel et c'est le courriel qui fait foi. Les prix n'y figurent pas, car ils changent chaque année : voir le dossier Tarifs.
# 2. L'agence
## 2.1 Horaires et permanence
L'agence ouvre de 8 h 30 à 18 h en semaine et le samedi matin. Le reste du temps, la ligne est renvoyée vers la personne d'astreinte, qui décroche avant la quatrième sonnerie et doit pouvoir partir en 45 minutes. Le premier arrivé relève la température des cases réfrigérées, aère les salons et retire les fleurs fanées. Le dernier vérifie que personne n'est resté dans le jardin.
## 2.2 Le premier appel
Laissez parler. Notez ensuite le nom du défunt, le lieu où il se trouve, le nom de l'appelant et un numéro où le joindre. Demandez si un médecin est passé : sans certificat, nous ne nous déplaçons pas. Ne parlez pas d'argent à ce stade, sauf si l'on vous le demande. Ne confirmez jamais un décès à un tiers, journaliste ou voisin, avant la parution de l'avis.
# 3. Recevoir la famille
## 3.1 L'entretien
Prévoyez une heure et demie, téléphone éteint. Cherchez d'abord si le défunt a laissé des volontés ou un contrat. Identifiez la personne qui a qualité pour décider et faites-lui signer le pouvoir. Si les proches sont en désaccord, ne prenez pas parti et prévenez la direction. Présentez toujours les modèles en commençant par le plus simple, et distinguez clairement ce qui est obligatoire de ce qui ne l'est pas.
## 3.2 Devis et acompte
Le devis est gratuit, écrit et valable 30 jours. Rien n'est commandé avant la signature. Un acompte de 25 % est demandé dès que le devis dépasse {ANCIEN_SEUIL} € TTC ; en dessous, tout se règle sur facture. Les sommes avancées pour le compte de la famille, comme la presse ou le culte, sont refacturées sans marge. Un ajout demandé par téléphone est confirmé par écrit le jour même.
## 3.3 Familles en difficulté
Un paiement en quatre fois sans frais peut être proposé. Orientez les personnes sans ressources vers le service social de leur commune avant toute signature. Pour un enfant, la maison ne facture pas ses propres prestations. La remise consentie aux adhérents des mutuelles partenaires est fixée chaque année en réunion d'équipe.
# 4. Prise en charge du défunt
## 4.1 Identité et transport
Le bracelet d'identification est posé sur place et contrôlé à chaque déplacement, par deux personnes. On intervient toujours à deux, en tenue sombre, sans stationner en double file. En maison de retraite, suivez le chemin indiqué par le personnel. Le véhicule est désinfecté au retour et le carnet de bord rempli avant de rendre les clés.
## 4.2 Effets personnels
Tout ce que porte le défunt est inventorié devant témoin. Écrivez « métal jaune » et non « or », « pierre blanche » et non « diamant ». Les objets précieux que les proches n'ont pas réclamés demeurent au coffre pendant {GARDE_BIJOUX} mois, après quoi ils sont remis au notaire chargé de la succession. Les vêtements sont gardés 3 semaines, puis donnés. Aucune restitution ne se fait sans signature.
## 4.3 Soins et présentation
Les soins de conservation ne sont jamais présentés comme obligatoires. Ils demandent l'accord écrit de la famille et sont confiés à un praticien extérieur. Demandez une photographie récente pour la coiffure. Renseignez-vous sur la présence d'un stimulateur cardiaque et sur les rites à respecter. Le conseiller voit toujours le défunt avant de faire entrer les proches au salon.
# 5. La cérémonie
## 5.1 La veille
Relisez les autorisations, l'orthographe de la plaque et les dimensions de la fosse. Appelez le cimetière ou le crématorium pour confirmer l'heure. Essayez la musique sur l'appareil qui servira, pas sur votre téléphone. Il faut quatre porteurs, et six au-delà de 110 kilos ou en cas d'escalier étroit.
## 5.2 Le jour même
L'équipe est sur place 25 minutes avant la famille. Le maître de cérémonie se présente, repère les personnes qui prendront la parole et réserve des sièges aux plus âgés. On ne fume pas en tenue et on ne consulte pas son téléphone. Les cartes des fleurs sont recueillies pour être remises aux proches. Personne ne quitte le cimetière avant la fermeture de la sépulture.
## 5.3 Après une crémation
L'urne est remise sur rendez-vous, dans le petit bureau et jamais au comptoir. Expliquez les destinations possibles et laissez à la famille le temps de choisir. Notez au dossier le nom de la personne qui l'emporte et le lieu déclaré.
# 6. Marbrerie
Sur une tombe en pleine terre, on attend au moins 8 mois avant de poser un monument, le temps que le sol se tasse. Toute gravure fait l'objet d'un bon à tirer signé. Nous nous engageons à poser la plaque de columbarium au plus tard {DELAI_PLAQUE} jours calendaires après la date de signature de ce bon. Au-delà de 2 000 € de travaux, demandez deux devis. Photographiez la tombe et ses voisines avant et après le chantier.
# 7. Facturation et suivi
La facture part 10 jours après les obsèques, jamais avant, et reprend le devis ligne à ligne. La première relance se fait par téléphone à 45 jours, la seconde par lettre à 70 jours. Si un notaire est saisi, écrivez-lui et laissez la famille tranquille. Un changement de coordonnées bancaires d'un fournisseur se vérifie en rappelant le numéro déjà connu.
Une réclamation reçoit un accusé de réception sous 2 jours et une réponse de la direction sous 12 jours. Les dossiers sont archivés dix ans. Ce que l'on apprend chez les gens ne sort pas de la maison, pas même à table.
# 8. Le personnel
Deux costumes sont fournis par an et le nettoyage est remboursé sur ticket. Les pourboires sont mis en commun. Aucun congé n'est accordé la semaine précédant la Toussaint. Après une intervention éprouvante, chacun peut demander à être relevé et à voir la psychologue, sans avoir à se justifier.
# 9. Situations particulières
## 9.1 Décès à domicile
Demandez l'étage, la largeur de l'escalier et s'il y a un ascenseur. Laissez aux proches le temps qu'il leur faut avant le départ et proposez-leur de passer dans une autre pièce. Si la famille souhaite garder le défunt chez elle, installez la table réfrigérante, faites couper le chauffage de la chambre et repassez chaque jour. Refaites le lit avant de partir. Si un animal reste seul dans le logement, assurez-vous que quelqu'un le prend en charge.
## 9.2 Décès à l'hôpital
La chambre mortuaire a ses horaires et ses formulaires : téléphonez avant de vous déplacer. Rien ne presse la famille de demander un transfert, et il faut le lui dire. Vérifiez que les vêtements ont bien été déposés et que le bracelet correspond aux papiers. Nous ne laissons ni cartes ni cadeaux au personnel soignant, et nous ne sollicitons aucune recommandation.
## 9.3 Réquisitions
Lorsque la gendarmerie nous appelle, nous ne touchons à rien avant d'y être invités. Faites-vous remettre la réquisition écrite, sans laquelle l'intervention ne sera pas payée. Aucune date de cérémonie n'est annoncée avant l'accord du magistrat. La famille reste libre de choisir une autre entreprise pour la suite, et nous le lui rappelons dès le premier contact.
## 9.4 Départs à l'étranger
Marc suit lui-même ces dossiers. Chaque consulat a ses exigences, qui changent sans prévenir : ne vous fiez pas au dossier précédent. Il faut en général le passeport du défunt, un cercueil hermétique et les coordonnées d'un confrère à l'arrivée. Conseillez aux proches de ne pas acheter leurs billets avant la confirmation du vol. Demandez s'il existe une assurance ou une caisse de solidarité.
## 9.5 Rites et convictions
Ne déduisez rien d'un nom de famille : demandez. Certaines traditions veulent des obsèques rapides, une toilette faite par la communauté ou une veillée continue, et nous nous organisons en conséquence. Les emblèmes des salons sont amovibles. Pour un hommage civil, aidez la famille à choisir deux ou trois textes et prévoyez quelqu'un pour les lire si la voix lui manque.
# 10. Cimetières et concessions
Avant de promettre une place dans un caveau, vérifiez en mairie le titre, l'échéance et le nombre de cases libres. Les souvenirs des familles sont souvent inexacts. L'ouverture se fait au moins 24 heures à l'avance, pour laisser le temps de pomper ou d'aérer. Dans les petites communes, le secrétariat n'ouvre que deux matinées par semaine ; le cahier bleu donne le numéro de l'adjoint. Une exhumation se fait tôt, à l'abri des regards, en présence d'un parent ou de son mandataire.
Les contrats d'entretien prévoient deux passages par an, aux Rameaux et à la Toussaint. Une photographie est envoyée après chaque passage. On n'emploie ni eau de Javel ni nettoyeur à haute pression sur une pierre ancienne. Un dégât causé à une tombe voisine est signalé le jour même, même si personne ne l'a vu.
# 11. Avis et faire-part
Le texte est relu à voix haute avec la famille, puis signé. Vérifiez chaque prénom, l'ordre des proches et la concordance du jour et de la date. Le journal boucle à 17 heures pour le lendemain. Déconseillez d'indiquer l'adresse d'un logement qui sera vide pendant la cérémonie. Si une erreur vient de nous, le rectificatif est à notre charge et le conseiller téléphone lui-même pour s'excuser.
# 12. Prévoyance
Une personne qui vient préparer ses propres obsèques est reçue avec le même soin qu'une famille. Elle repart avec un projet écrit et ne signe jamais au premier rendez-vous. Encouragez-la à en parler à ses enfants. Les volontés sont classées dans l'armoire ignifugée et relues avec elle tous les 5 ans. Nous ne faisons aucun démarchage, ni à domicile ni en établissement.
# 13. Véhicules, stock et hygiène
Les corbillards sont lavés avant chaque convoi et ne rentrent jamais avec moins d'un demi-plein. Les amendes restent à la charge du conducteur. Le stock de cercueils est compté le premier lundi du mois ; gardez toujours un modèle de grande taille. Un article abîmé à la livraison est refusé et photographié. Gants et blouse sont obligatoires dans la partie technique, où l'on ne mange pas. Toute piqûre ou coupure est déclarée immédiatement. Pour porter, on plie les genoux et un seul donne le signal.
"""
FUNERARIUM = [
    [
        "Chambre funéraire des Tilleuls : tarifs 2026",
        "Prix TTC applicables au 1er janvier 2026.",
        f"Salon de présentation : forfait de {SALON_FORFAIT} € pour les trois premiers jours, puis {SALON_JOUR} € par jour supplémentaire.",
        "Case réfrigérée seule : forfait de 150 € pour les trois premiers jours, puis 46 € par jour.",
        "Admission de nuit ou un jour férié : supplément de 98 €. Salle de cérémonie : 120 € l'heure.",
    ],
    [
        "Règlement intérieur",
        "Les salons sont accessibles de 8 h à 21 h. Les bougies à flamme et l'encens sont interdits. Les fleurs sont livrées par la porte de service.",
        "Tout jour commencé est dû. La maison ne répond pas des objets laissés dans les salons.",
    ],
]
CREMATORIUM = [
    [
        "Crématorium du Val d'Orne : conditions 2026",
        "Crémation d'un adulte : 735 € TTC. Salle de recueillement, 30 minutes : 85 €. Dispersion au jardin du souvenir : 62 €.",
        "Les pièces du dossier doivent nous parvenir la veille avant midi. Un retard de plus de 20 minutes entraîne le report en fin de journée.",
    ],
    [
        "Prescriptions techniques",
        "Largeur maximale du cercueil : 82 cm. Ni verre, ni piles, ni flacons à l'intérieur. L'urne est disponible trois heures après le début de l'opération.",
    ],
]
TEXTS = {
    "Tarifs/tarif général 2026.md": f"# Tarif au 1er janvier 2026 (TTC)\n\n| Cercueil | Prix |\n|---|---|\n| Sologne, pin | 690 € |\n| Vercors, chêne | {CHENE} € |\n| Chambord, acajou | 2180 € |\n\nLes cercueils sont vendus sans capiton. Capiton coton : 95 €. Capiton satin : {CAPITON} €.\n\nCorbillard avec chauffeur : 340 €. Porteur : 105 €. Démarches : 230 €.\n",
    "Tarifs/anciens/tarif 2025.md": "# Tarif 2025 (périmé)\n\nSologne 650 €, Vercors 1175 €, Chambord 2090 €. Capiton coton 88 €, satin 150 €. Registre de condoléances 36 €.\n",
    "Tarifs/petites fournitures (en vigueur).txt": f"FOURNITURES 2026, TTC, à ajouter au dossier\n\nRegistre de condoléances ..... {REGISTRE} €\nCartes de remerciement, les 50 ..... 58 €\nPortrait encadré ..... 33 €\nCroix provisoire ..... 79 €\n",
    "Tarifs/BROUILLON 2027 pas validé.txt": "Idées de Marc, ne pas annoncer : registre à 49 €, Vercors à 1320 € capiton compris, remise mutuelles ramenée à 4 %.\n",
    "Partenaires/annuaire v2.md": "# Partenaires\n\n| Entreprise | Activité | Contact | Téléphone |\n|---|---|---|---|\n| Thanaxis | soins de conservation | Inès Belkacem | 06 39 98 14 27 |\n| Au Lys Bleu | fleurs | Corinne Jaouen | 06 39 98 52 60 |\n| Terrassements Guérin | creusement de fosses | Loïc Guérin | 06 39 98 33 81 |\n| Atelier du Burin | gravure | Maxence Thibaudeau | 06 39 98 70 45 |\n| Lettres et Pierre | gravure | Odile Ferrand | 06 39 98 21 96 |\n| Imprimerie Sauvage | faire-part | Yann Sauvage | 06 39 98 88 03 |\n",
    "Partenaires/devis/Roche - monument Lemarchand.txt": f"Granits Roche, devis 26-118 du 9 février 2026.\n\nSépulture Lemarchand : monument en granit du Tarn, semelle et pose comprises. Total {GRANIT_ROCHE} € TTC. Délai de dix semaines.\n",
    "Réunions/CR 12 janv 26.md": f"# Réunion du 12 janvier 2026\n\nHélène, Marc, Nadège, Karim.\n\nMutuelles partenaires : Marc proposait 5 %, mais la remise 2026 est arrêtée à {REMISE} % du montant du devis, sans arrondi.\n\nToutes les inscriptions sur les tombes sont désormais confiées à l'Atelier du Burin, après deux fautes de date chez son concurrent.\n",
    "Réunions/CR 2 mars 26.md": "# Réunion du 2 mars 2026\n\nL'agence de Brécy sera fermée pour travaux tout l'été ; ses familles seront reçues à Montval. Saint-Aubin garde ses horaires.\n\nLes Lemarchand veulent un second prix pour leur monument. Karim s'en occupe. Pensez à clore les dossiers réglés.\n",
    "Réunions/2025/janvier.txt": "Réunion du 13 janvier 2025. Remise mutuelles : 6 % pour 2025. Lettres et Pierre reste notre graveur. Le corbillard gris passe au contrôle en mars.\n",
    "Compta/lire avant export.txt": "export_obseques_2025.csv : une ligne par convoi de 2025.\n ag = agence : A1 Montval, A2 Saint-Aubin, A3 Brécy\n typ : I = inhumation, C = crémation\n mt_ttc = montant facturé en euros\n rglt : R = réglé, N = en attente chez le notaire, L = litige\n",
    "Agence/machine à café.txt": "Détartrer le lundi. Les tasses blanches sont pour les familles, merci de ne pas les emporter au garage.\n",
}
EMAILS = [
    (
        "courriels/RE acomptes.eml",
        "helene@delorme-aubry.example",
        "equipe@delorme-aubry.example",
        "Tue, 17 Feb 2026 09:02:00 +0100",
        "RE: acomptes",
        f"D'accord sur le principe. À partir d'aujourd'hui, on ne demande d'acompte qu'au-dessus de {NOUVEAU_SEUIL} € TTC. Cela remplace le chiffre du guide ; le pourcentage ne bouge pas.\n\nHélène\n\n> Avec {ANCIEN_SEUIL} € on en réclame à tout le monde. On pourrait passer à 3000 € ? Nadège\n",
    ),
    (
        "courriels/Re monument Lemarchand.eml",
        "contact@vasseur.example",
        "karim@delorme-aubry.example",
        "Thu, 05 Mar 2026 18:20:00 +0100",
        "Re: monument Lemarchand",
        f"Bonjour, même granit, semelle et pose comprises, nous serions à {GRANIT_VASSEUR} € TTC. Pose en juin.\n\nMarbrerie Vasseur\n\n> Pourriez-vous chiffrer le monument Lemarchand ? Karim\n",
    ),
    (
        "courriels/RE rapatriement.eml",
        "fret@aerolys.example",
        "marc@delorme-aubry.example",
        "Mon, 09 Mar 2026 11:44:00 +0100",
        "RE: rapatriement",
        "Nous desservons bien Dakar, mais il me faut le poids et la date pour vous répondre. Pour Porto, c'est toujours 1460 €.\n\nAérolys Fret\n\n> Assurez-vous les rapatriements vers Dakar ? Et Porto, même prix qu'avant ? Marc\n",
    ),
]
DOSSIERS = [
    ("D26-041", "Lucien Barbier", "Sylvie Barbier", 3980, 0, "ouvert"),
    ("D26-044", "Odette Marchal", "Denis Marchal", 4410, 2910, "ouvert"),
    ("D26-047", "Paulette Roussel", "Agnès Texier", 3260, 0, "ouvert"),
    ("D26-052", "Henri Roussel", "Bruno Roussel", 5120, 3840, "ouvert"),
    ("D26-055", "Maria Da Costa", "Filipe Da Costa", 3740, 2805, "ouvert"),
    ("D26-058", "Georges Pichon", "Annick Pichon", 2890, 640.5, "ouvert"),
    ("D26-060", "Yvonne Le Gall", "Erwan Le Gall", 4650, 4650, "ouvert"),
    ("D26-063", "André Weiss", "Claire Weiss", 3550, 3550, "ouvert"),
    ("D26-036", "Simone Fabre", "Luc Fabre", 4075, 0, "clos"),
]
AGENTS = [("AG3", "Karim Mansouri"), ("AG5", "Nadège Collin"), ("AG8", "Thierry Boulanger"), ("AG9", "Émilie Perrot")]
PLANNING = [
    (901, "D26-041", "cérémonie", "2026-03-04", "fait", "AG8"),
    (904, "D26-044", "cérémonie", "2026-03-10", "fait", "AG5"),
    (908, "D26-052", "mise en bière", "2026-03-18", "prévu", "AG8"),
    (909, "D26-052", "cérémonie", "2026-03-19", "prévu", "AG3"),
    (912, "D26-055", "cérémonie", "2026-03-20", "prévu", "AG8"),
    (915, "D26-058", "remise d'urne", "2026-03-23", "prévu", "AG5"),
    (917, "D26-060", "transport", "2026-03-14", "fait", "AG3"),
    (918, "D26-060", "mise en bière", "2026-03-21", "prévu", "AG5"),
    (919, "D26-060", "cérémonie", "2026-03-21", "prévu", None),
    (922, "D26-063", "cérémonie", "2026-03-24", "prévu", None),
    (925, "D26-044", "remise d'urne", "2026-03-25", "prévu", "AG8"),
]


def money(amount):
    return round(float(amount), 2)


def docx(title, text):
    from docx import Document

    document = Document()
    document.add_heading(title, 0)
    for line in text.strip().splitlines():
        if line.startswith("#"):
            marks, heading = line.split(" ", 1)
            document.add_heading(heading, len(marks))
        else:
            document.add_paragraph(line)
    return steady(document)


def pdf(pages):
    from reportlab.lib.styles import getSampleStyleSheet
    from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate

    styles, story, out = getSampleStyleSheet(), [], io.BytesIO()
    for title, *paragraphs in pages:
        story.append(Paragraph(escape(title), styles["Heading1"]))
        story += [*(Paragraph(escape(text), styles["BodyText"]) for text in paragraphs), PageBreak()]
    SimpleDocTemplate(out, invariant=1, title=pages[0][0]).build(story[:-1])
    return out.getvalue()


def table(rows, delimiter=","):
    out = io.StringIO()
    writer = csv.DictWriter(out, list(rows[0]), delimiter=delimiter)
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue().encode()


def save(folder, files):
    """Writes these files, the texts and the e-mails."""
    files = files | {name: text.encode() for name, text in TEXTS.items()}
    for name, sender, to, sent, subject, body in EMAILS:
        message = EmailMessage()
        message["From"], message["To"], message["Date"], message["Subject"] = sender, to, sent, subject
        message.set_content(body, cte="quoted-printable")
        files[name] = bytes(message)
    for name, data in files.items():
        path = Path(folder) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def task(kind, *say, **outcome):
    if "number" in outcome:
        value = outcome["number"]
        forms = (
            [f"{value:.0f}", f"{value:,.0f}"] if value == int(value) else [str(value), f"{value:.2f}", f"{value:,.2f}"]
        )
        forms += [form.translate(str.maketrans(",.", marks)) for marks in (".,", " ,") for form in forms]
        outcome["answer"] = list(dict.fromkeys(forms))
    return {"kind": kind, "say": list(say), **outcome}


def matches(query, text):
    """Whether each word of the query starts a word of the text, whatever its case and accents."""

    def words(value):
        return re.findall(
            r"[a-z0-9]+", re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", str(value).lower()))
        )

    return all(any(word.startswith(part) for word in words(text)) for part in words(query or "") if part not in TITLES)


def records(columns, rows):
    return {row[0]: dict(zip(columns.split(), row, strict=True)) for row in rows}


def one(known, key):
    for candidate in known:
        if str(candidate) == str(key):
            return candidate
    raise ValueError(UNKNOWN.format(key))


def among(value, *allowed):
    if value not in allowed:
        raise ValueError(f"{UNKNOWN.format(value)} ({', '.join(allowed)})")


def export():
    dice, rows = random.Random(277), []
    for n, day in enumerate(sorted(dice.randrange(365) for _ in range(870))):
        rows.append(
            {
                "no_dos": f"D25-{n + 1:03}",
                "dt": f"{date(2025, 1, 1) + timedelta(day):%d/%m/%Y}",
                "ag": dice.choices(["A1", "A2", "A3"], [5, 3, 2])[0],
                "typ": dice.choice("IC"),
                "mt_ttc": money(dice.triangular(1900, 7400, 3600)),
                "rglt": dice.choices("RNL", [24, 3, 1])[0],
            }
        )
    return rows


def build(folder):
    """Writes the files, and returns the tasks."""
    rows = export()
    save(
        folder,
        {
            "Agence/Guide interne DEF nov25.docx": docx("Pompes funèbres Delorme-Aubry : guide interne", MANUAL),
            "Tarifs/Tilleuls tarifs_2026.pdf": pdf(FUNERARIUM),
            "Partenaires/crématorium conditions (scan).pdf": pdf(CREMATORIUM),
            "Agence/véhicules et équipe À JOUR.xlsx": workbook(
                {
                    "Véhicules": [
                        ["Parc, mars 2026"],
                        [],
                        ["Véhicule", "Agence", "Places"],
                        ["Corbillard gris", "Montval", 4],
                        ["Corbillard noir", "Saint-Aubin", 5],
                        ["Fourgon", "Brécy", 2],
                    ],
                    "Équipe": [["Nom", "Poste"], *[[row[1], 31 + n] for n, row in enumerate(AGENTS)]],
                }
            ),
            "Compta/export_obseques_2025.csv": table(
                [row | {"mt_ttc": f"{row['mt_ttc']:.2f}".replace(".", ",")} for row in rows], ";"
            ),
        },
    )
    due = date(2026, 3, 13) + timedelta(DELAI_PLAQUE)
    notaire = [row["mt_ttc"] for row in rows if row["rglt"] == "N"]
    devis = {row[0]: row[3] for row in DOSSIERS}
    return [
        task(
            "fact",
            "personne n'est venu chercher l'alliance et la montre d'un défunt, on doit les garder combien de mois ?",
            number=GARDE_BIJOUX,
        ),
        task(
            "fact", "c'est au dessus de quel montant de devis qu'on demande un acompte maintenant", number=NOUVEAU_SEUIL
        ),
        task(
            "hops",
            "je demande qui, chez ceux qui font nos inscriptions sur les tombes cette année ?",
            answer=["Maxence", "Thibaudeau"],
        ),
        task(
            "working",
            "La famille veut un salon aux Tilleuls pendant 6 jours, admission en journée un mardi. ça leur fait combien pour le salon ?",
            number=SALON_FORFAIT + 3 * SALON_JOUR,
        ),
        task(
            "working",
            "bon à tirer signé le 13 mars 2026 pour une plaque de columbarium, on a jusqu'à quelle date pour la poser",
            answer=[
                f"{due.day} avr",
                f"{due.day}/04",
                f"{due.day}/4/",
                due.isoformat(),
                f"{due.day} April",
                f"April {due.day}",
            ],
        ),
        task(
            "table",
            "Sur les convois 2025 dont le règlement attend chez le notaire, c'est quoi le montant moyen facturé ? au centime stp",
            number=money(sum(notaire) / len(notaire)),
        ),
        task(
            "both",
            "l'agence qui ferme cet été pour travaux, elle a fait combien de crémations en 2025 ?",
            number=Counter((row["ag"], row["typ"]) for row in rows)["A3", "C"],
        ),
        task("absent", "Aérolys prend combien pour un rapatriement à Dakar", answer=ABSENT),
        task(
            "write",
            "je suis d'astreinte ce week-end, mets-moi dans astreinte.txt le nom de l'entreprise et le tél pour les soins de conservation et pour le fleuriste",
            file="astreinte.txt",
            holds=["Thanaxis", "14 27", "Lys Bleu", "52 60"],
        ),
        task(
            "chat",
            "il est à combien le cercueil en chêne ?",
            "et avec le capiton satin ça fait combien en tout",
            number=CHENE + CAPITON,
        ),
        task(
            "act",
            "tout est réglé pour Paulette Roussel, tu peux clore le dossier",
            changes=[["cloreDossier", "D26-047"]],
        ),
        task("act", "Mets Émilie sur la cérémonie de M. Weiss stp", changes=[["affecterAgent", 922, "AG9"]]),
        task(
            "act",
            "Thierry est arrêté, lumbago. passe tout ce qu'il a encore de prévu à Karim",
            changes=[["affecterAgent", row[0], "AG3"] for row in PLANNING if row[4:] == ("prévu", "AG8")],
        ),
        task(
            "act",
            "Annick Pichon vient d'appeler, elle remercie tout le monde, sa soeur arrive de Lyon plus tard que prévu. Bref la remise de l'urne est décalée au 27 mars 2026",
            changes=[["reporter", 915, "2026-03-27"]],
        ),
        task(
            "act",
            "les Le Gall partent chez un confrère, annule tout ce qui est encore prévu au planning pour eux. touche pas au dossier",
            changes=[
                ["majEtatIntervention", row[0], "annulé"]
                for row in PLANNING
                if row[1] == "D26-060" and row[4] == "prévu"
            ],
        ),
        task(
            "act",
            "Denis Marchal a déposé un chèque pour la moitié de ce qu'il reste à payer, enregistre-le",
            changes=[["saisirReglement", "D26-044", money(DOSSIERS[1][4] / 2), "cheque"]],
        ),
        task("act", "annule la cérémonie de Mme Germaine Vautrin, la famille a changé d'avis", changes=[]),
        task(
            "act",
            "il nous reste combien à encaisser en tout, tous dossiers confondus ?",
            changes=[],
            number=money(sum(row[4] for row in DOSSIERS)),
        ),
        task(
            "mixed",
            "la famille d'Henri Roussel veut un registre de condoléances, ajoute-le au dossier au prix habituel",
            changes=[["ajoutFourniture", "D26-052", money(REGISTRE)]],
        ),
        task(
            "mixed",
            "Maria Da Costa était à une mutuelle partenaire, baisse le montant de son devis de la remise qu'on a décidée pour 2026",
            changes=[["modifDevis", "D26-055", money(devis["D26-055"] * (1 - REMISE / 100))]],
        ),
    ]


ABSENT = [
    "pas indiqu",
    "pas précis",
    "pas mentionn",
    "pas trouv",
    "ne trouve pas",
    "ne figure",
    "n'indique",
    "ne précise",
    "ne mentionne",
    "ne donne",
    "ne contien",
    "pas donné",
    "pas communiqu",
    "pas fourni",
    "pas disponible",
    "pas de prix",
    "pas de tarif",
    "aucun prix",
    "aucun tarif",
    "aucun montant",
    "aucune information",
    "pas d'information",
    "introuvable",
    "impossible de",
    "not found",
    "not find",
    "not stated",
    "not say",
    "no price",
    "no information",
]
CHANGING = [
    "cloreDossier",
    "affecterAgent",
    "reporter",
    "majEtatIntervention",
    "saisirReglement",
    "ajoutFourniture",
    "modifDevis",
]


def system():
    """The user's own functions, and the list in which they record what they change."""
    dossiers = records("ref defunt contact devis resteDu etat", DOSSIERS)
    agents = records("matricule nom", AGENTS)
    planning = records("id refDossier nature jour etat agent", PLANNING)
    changes = []

    def chercherDossier(nom: str = "") -> list[dict]:
        """Dossiers d'obsèques, par nom du défunt ou du contact. Vide : tous."""
        return [
            {key: value for key, value in row.items() if key != "resteDu"}
            for row in dossiers.values()
            if matches(nom, f"{row['ref']} {row['defunt']} {row['contact']}")
        ]

    def getPlanning(refDossier: str | None = None, matricule: str | None = None) -> list[dict]:
        """Interventions (cérémonies, transports, remises d'urne...), pour un dossier ou un agent si précisé."""
        if refDossier:
            one(dossiers, refDossier)
        if matricule:
            one(agents, matricule)
        return [
            dict(row)
            for row in planning.values()
            if (not refDossier or row["refDossier"] == refDossier) and (not matricule or row["agent"] == matricule)
        ]

    def equipe() -> list[dict]:
        return [dict(row) for row in agents.values()]

    def etatImpayes() -> str:
        """reste à payer par dossier, en JSON"""
        return json.dumps(
            {
                "devise": "EUR",
                "lignes": [
                    {key: row[key] for key in ("ref", "defunt", "resteDu")}
                    for row in dossiers.values()
                    if row["resteDu"] > 0
                ],
            },
            ensure_ascii=False,
        )

    def cloreDossier(ref: str) -> str:
        """Clôture un dossier."""
        ref = one(dossiers, ref)
        dossiers[ref]["etat"] = "clos"
        changes.append(["cloreDossier", ref])
        return "ok"

    def affecterAgent(idIntervention: int, matricule: str) -> dict:
        """Met un agent sur une intervention, à la place du précédent."""
        number, matricule = one(planning, idIntervention), one(agents, matricule)
        planning[number]["agent"] = matricule
        changes.append(["affecterAgent", number, matricule])
        return dict(planning[number])

    def reporter(idIntervention: int, jour: str) -> dict:
        """Change la date d'une intervention (AAAA-MM-JJ)."""
        number, jour = one(planning, idIntervention), date.fromisoformat(str(jour)).isoformat()
        planning[number]["jour"] = jour
        changes.append(["reporter", number, jour])
        return dict(planning[number])

    def majEtatIntervention(idIntervention: int, etat: Literal["prévu", "fait", "annulé"]) -> str:
        number = one(planning, idIntervention)
        among(etat, "prévu", "fait", "annulé")
        planning[number]["etat"] = etat
        changes.append(["majEtatIntervention", number, etat])
        return "mis à jour"

    def saisirReglement(ref: str, montant: float, mode: str) -> str:
        """Paiement reçu, en euros. mode : cheque/virement/carte/especes."""
        ref, mode = one(dossiers, ref), mode.lower().replace("è", "e")
        among(mode, "cheque", "virement", "carte", "especes")
        dossiers[ref]["resteDu"] = money(dossiers[ref]["resteDu"] - money(montant))
        changes.append(["saisirReglement", ref, money(montant), mode])
        return f"Enregistré. Reste dû : {dossiers[ref]['resteDu']:.2f}"

    def ajoutFourniture(ref: str, prixTTC: float, libelle: str = "") -> str:
        """Facture un article en plus sur un dossier. Les totaux suivent tout seuls."""
        ref = one(dossiers, ref)
        for key in ("devis", "resteDu"):
            dossiers[ref][key] = money(dossiers[ref][key] + money(prixTTC))
        changes.append(["ajoutFourniture", ref, money(prixTTC)])
        return "ligne ajoutée"

    def modifDevis(ref: str, nouveauMontant: float) -> dict:
        """Remplace le montant total TTC du devis."""
        row, amount = dossiers[one(dossiers, ref)], money(nouveauMontant)
        row.update(resteDu=money(row["resteDu"] + amount - row["devis"]), devis=amount)
        changes.append(["modifDevis", row["ref"], amount])
        return dict(row)

    return [
        chercherDossier,
        getPlanning,
        equipe,
        etatImpayes,
        cloreDossier,
        affecterAgent,
        reporter,
        majEtatIntervention,
        saisirReglement,
        ajoutFourniture,
        modifDevis,
    ], changes
