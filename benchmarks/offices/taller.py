# ruff: noqa: E501
"""A vehicle repair shop that works in Spanish: its shared folder, its workshop system, and everyday tasks on them.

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

TODAY = "Hoy es jueves, 12 de marzo de 2026."
FREE_DAYS, OLD_STORAGE, STORAGE, PARTS_KEPT, EXCESS = 3, 9, 14, 45, 450
HOUR, BODY_HOUR, DIAGNOSIS, FLEET_DISCOUNT = 46, 52, 35, 15
TOW_BASE, TOW_KM, TOW_NIGHT_BASE, TOW_NIGHT_KM = 48, 1.15, 73, 1.65
BATTERY_RISE, RECHECK_DAYS = 6, 21
NOT_THERE = [
    "no consta",
    "no aparece",
    "no figura",
    "no encuentro",
    "no encontr",
    "no he encontrado",
    "no se encuentra",
    "no se encontr",
    "no se ha encontrado",
    "no hay",
    "no se menciona",
    "no menciona",
    "no se indica",
    "no indica",
    "no especifica",
    "no se especifica",
    "no contiene",
    "no incluye",
    "no dispongo",
    "no tengo",
    "no puedo",
    "no pude",
    "no he podido",
    "no está disponible",
    "no se proporciona",
    "no viene",
    "no dice",
    "no existe",
    "ningún documento",
    "ninguno de los",
]

MANUAL = f"""
# Talleres Valdeolmo: normas de la casa
Revisión de octubre de 2025. Estas páginas recogen lo que antes se explicaba de palabra junto a la máquina del café. Léelas la primera semana y vuelve a ellas antes de improvisar. Lo que cambie entre una revisión y otra lo comunica Amparo por correo, y vale desde la fecha que ella diga.
# 1. Apertura y cierre
Abrimos de lunes a viernes de ocho a una y media y de tres y media a siete. El primero que llega desconecta la alarma, purga el calderín del compresor y mira el buzón de llaves, porque muchos clientes dejan el coche la noche anterior. Todo vehículo que haya amanecido en el patio debe tener su orden abierta antes de las nueve.
El último en salir baja los elevadores, cierra la llave general del aire y comprueba que no queda ningún cargador de baterías enchufado. Los trapos con disolvente van al bidón metálico con tapa. Las llaves de los clientes duermen en el armario blindado, nunca puestas ni encima de la rueda.
# 2. Recepción
## 2.1 La vuelta al coche
Antes de aceptar un vehículo se le da una vuelta completa con el cliente delante. Se apuntan golpes, arañazos, kilómetros y nivel de combustible, y se hacen cuatro fotos, una por esquina. Pregunta dónde guarda el tornillo antirrobo de las ruedas: nos ahorra media mañana de llamadas. Los objetos de valor se los lleva el cliente. Escribe la avería con sus palabras, aunque creas saber ya lo que es.
## 2.2 Presupuestos
El presupuesto se da siempre por escrito y se mantiene 12 días hábiles. No se toca un tornillo sin la firma o un mensaje de conformidad. Si al desmontar aparece algo más, se para el trabajo y se avisa en un máximo de 48 horas, con foto y con el nuevo importe. Un sí por teléfono no basta: pide que lo repita por escrito. No se dan precios a ojo en el mostrador, porque el cliente solo recuerda la cifra más baja.
## 2.3 Coche de cortesía
Hay dos, y se reservan para reparaciones de más de ocho horas de trabajo. El conductor ha de tener 25 años cumplidos y 2 de carné. Se deja una fianza de 150 euros con tarjeta y se devuelve con el depósito como salió. Apunta siempre la hora de entrega y la de devolución, que luego llegan las multas y nadie se acuerda de quién lo llevaba.
# 3. En la nave
## 3.1 Cuidado del vehículo
Funda de asiento, de volante y alfombrilla de papel, sin excepciones. No se cambian las emisoras ni se fuma dentro. La prueba en carretera se hace por el circuito del polígono y no pasa de 15 kilómetros salvo permiso del jefe de taller. Las ruedas se aprietan con dinamométrica y quien las aprieta pone sus iniciales en la orden.
## 3.2 Híbridos y eléctricos
Solo interviene en alta tensión quien tenga el curso en vigor. Se acordona el puesto, se retira el conector de servicio, se guarda bajo candado y se esperan 10 minutos antes de medir. Un eléctrico que llegue accidentado se aparca fuera, a cinco metros de cualquier otro, y no pasa la noche bajo techo.
## 3.3 Material sustituido
Los componentes retirados del vehículo pertenecen a su dueño y se le ofrecen en la entrega. Si no se pronuncia, se etiquetan con el número de orden y permanecen en la jaula del altillo durante {PARTS_KEPT} días, pasados los cuales se entregan al gestor de chatarra. Los cascos de alternadores y motores de arranque son aparte: vuelven al proveedor en 20 días o nos los cobra.
## 3.4 Trabajos de motor
Tras cambiar una junta de culata se cita al cliente para un control gratuito justo {RECHECK_DAYS} días naturales después de la fecha de entrega. Tras una distribución el control es a los 60 días, y tras un embrague no hace falta. En el control se miran niveles, fugas y memoria de averías. Si el cliente no acude, se deja anotado, porque importa en caso de reclamación.
# 4. Recambios
Se pide siempre por número de bastidor. Al recibir el reparto se coteja el albarán pieza por pieza antes de que se vaya la furgoneta. Lo que sale de la estantería se descuenta en el momento, no el viernes de memoria. No montamos piezas traídas por el cliente en frenos, dirección ni suspensión. El material de desguace solo se usa con consentimiento escrito y nunca en elementos de seguridad. El recuento general se hace en junio y en diciembre, entre dos personas.
# 5. Entrega y cobro
## 5.1 Entrega
Una orden está terminada cuando el coche se ha probado y limpiado, y entregada cuando el cliente se lo ha llevado. Explica la factura línea por línea y menciona lo que convendrá hacer en la próxima visita. Ningún vehículo sale sin pagar, salvo los de empresas con convenio firmado. Si viene a recogerlo otra persona, hace falta un mensaje del titular.
## 5.2 Gastos de estancia
Avisado el cliente de que el trabajo está acabado, dispone de {FREE_DAYS} días hábiles para retirar el vehículo. A partir de ahí se facturan {OLD_STORAGE} euros diarios en concepto de estancia. Al mes se envía un burofax y el asunto pasa a la gestoría. El coche no se saca a la calle por mucho que estorbe.
## 5.3 Garantía
Respondemos de nuestras reparaciones durante 6 meses o 10.000 kilómetros, lo que llegue antes. Una vuelta en garantía pasa por delante de cualquier cita y la revisa un mecánico distinto del que hizo el trabajo. No se discute en el mostrador de quién es la culpa. Si piden la hoja de reclamaciones se entrega en el acto y se avisa a Amparo.
# 6. Residuos y seguridad
Aceite, anticongelante y líquido de frenos van cada uno a su depósito; mezclarlos multiplica el precio de la recogida. Las baterías se dejan de pie en el cubeto. Los justificantes de retirada se archivan cinco años. Un derrame se cubre con sepiolita y no se baldea. Nadie trabaja bajo un coche sujeto solo por el gato, y nadie se queda solo en la nave con un elevador subido. Cualquier lesión, aunque sea un corte, se apunta ese mismo día.
"""

POLICY = f"""
# Mutua Cierzo Alto. Multirriesgo de talleres, anualidad 2026
Tomador: Talleres Valdeolmo, S.L. Póliza MT-58213. Efecto desde el 1 de enero hasta el 31 de diciembre de 2026. Este resumen anula el de la anualidad anterior. La prima anual es de 3.940 euros, fraccionada en dos recibos.
Se asegura la actividad de mecánica, electricidad, chapa y pintura de turismos y furgonetas. Quedan fuera los vehículos de competición y los de más de 3.500 kilos.
# Local y maquinaria
Incendio y explosión: hasta 620.000 euros, sin franquicia. Daños por agua: franquicia de 200 euros. Avería de maquinaria, incluidos elevadores y cabina de pintura: franquicia de 600 euros, siempre que estén al día las revisiones del fabricante.
Robo de herramienta: hasta 30.000 euros, con franquicia de 350 euros. Es condición que la alarma esté conectada fuera del horario de apertura.
# Vehículos confiados
Daños a vehículos de terceros mientras permanecen dentro del recinto: franquicia de 300 euros por siniestro.
Daños a vehículos de terceros durante su circulación por vía pública para comprobar la reparación: queda a cargo del asegurado una franquicia de {EXCESS} euros por siniestro. El conductor debe estar en plantilla y llevar copia de la orden.
# Siniestros
Se comunicarán en el plazo de 7 días, con fotografías y relato firmado. El asegurado no reconocerá responsabilidad ni reparará los daños antes de la visita del perito. Mediadora: Nieves Arrufat, teléfono 976 000 481.
"""

TOWING = f"""
# Grúas El Cabezo. Tarifa para talleres 2026
Precios sin IVA. Los kilómetros se cuentan solo con el vehículo cargado.
Servicio diurno, laborables de 8 a 20 h: enganche {TOW_BASE} euros más {str(TOW_KM).replace(".", ",")} euros por kilómetro.
Servicio nocturno, sábados, domingos y festivos: enganche {TOW_NIGHT_BASE} euros más {str(TOW_NIGHT_KM).replace(".", ",")} euros por kilómetro.
# Suplementos
Extracción de garaje subterráneo: 40 euros. Uso de carros por ruedas bloqueadas: 25 euros. Espera superior a media hora: 18 euros por cada media hora. Los rescates fuera de calzada se presupuestan aparte. Facturamos a fin de mes.
"""

TEXTS = {
    "Tarifas/tarifa 2026.md": f"""# Tarifa de taller 2026

En vigor desde el 7 de enero. Precios sin IVA.

| Concepto | Euros |
|---|---|
| Hora de mecánica | {HOUR} |
| Hora de chapa y pintura | {BODY_HOUR} |
| Hora de electricidad | 49 |
| Diagnosis con máquina | {DIAGNOSIS} |
| Alineado de dirección | 42 |
| Carga de aire acondicionado | 68 |
| Llevar el coche a la ITV (tasas aparte) | 30 |
| Montaje y equilibrado, por rueda | 13 |
""",
    "Tarifas/tarifa 2025 (vieja).md": "# Tarifa de taller 2025\n\nPrecios sin IVA, hasta el 31 de diciembre de 2025.\n\n| Concepto | Euros |\n|---|---|\n| Hora de mecánica | 43 |\n| Hora de chapa y pintura | 48 |\n| Hora de electricidad | 45 |\n| Diagnosis con máquina | 30 |\n| Alineado de dirección | 39 |\n| Carga de aire acondicionado | 62 |\n",
    "Seguros/resumen poliza 2025.txt": "Mutua Cierzo Alto, anualidad 2025 (vence el 31/12/2025)\n\nFranquicias: vehículos de clientes dentro del recinto, 250 euros; en pruebas por vía pública, 375 euros; maquinaria, 500 euros; robo, 300 euros.\n",
    "Clientes/convenios de flota.txt": f"""CONVENIOS CON EMPRESAS, 2026

Panadería La Espiga Tuerta: tres furgonetas. {FLEET_DISCOUNT} % de descuento en mano de obra, nada en piezas. Pagan a 30 días. Solo pueden dejarlas a partir de las doce, cuando acaban el reparto.

Autoescuela Rotonda Norte: cinco turismos. 10 % en mano de obra y 5 % en piezas. Pagan a 15 días. Mirar siempre los dobles mandos.

Fontanería Lacasta: convenio terminado en diciembre; pagan al recoger, como cualquiera.
""",
    "Oficina/reuniones 2026.md": f"""# Reuniones de los lunes

## 12 de enero
Están Amparo, Rubén, Iker, Noelia y Chema. Diciembre cerró mejor que el año pasado, sobre todo por la chapa. Se recuerda que las fotos de recepción no son opcionales: el retrovisor del Clio lo hemos pagado nosotros. El elevador 3 baja a tirones y no se usa hasta que lo vean. Se habla de subir las baterías un 4 %, pero se deja hasta conocer la tarifa del distribuidor.

## 26 de enero
La recogida del aceite usado ha fallado dos veces. Amparo pedirá oferta a Ecolubre y a Reciclados Monegrillo. Noelia hará el curso de alta tensión en abril. Chema pide una lijadora nueva; se verá después de pagar el seguro.

## 9 de febrero
Ecolubre es algo más barata, pero solo viene una vez al mes. Se firma con Reciclados Monegrillo, que pasa cada quince días, y se da de baja a Oleogest. El elevador 3 ya está reparado. Rubén propone abrir los sábados de julio y no convence a nadie.

## 23 de febrero
Dejamos de comprar a Frenauto del Ebro: es el tercer envío de discos alabeados. Lo pendiente se pide a Recambios Aljafar. Siguen quedándose coches acabados en el patio semanas enteras; Amparo mandará un correo sobre eso.

## 9 de marzo
Llegó la tarifa del distribuidor. Se acuerda subir el precio de venta de todas las baterías un {BATTERY_RISE} % y el de las escobillas un 3 %. Falta meterlo en el programa. Los aceites se quedan igual. En agosto cerraremos del 10 al 23.
""",
    "Compras/LEEME export.txt": "compras_2025.csv sale del programa de contabilidad, una línea por albarán.\nprov: código del proveedor (ver agenda de proveedores). fam: familia de la pieza. base: euros sin IVA.\nsit: P = pagado, D = devuelto al proveedor, R = reclamado.\n",
}

EMAILS = {
    "coches en el patio.eml": (
        "Amparo Used <amparo@valdeolmo.example>",
        "todos@valdeolmo.example",
        "Wed, 25 Feb 2026 09:12:00 +0100",
        "coches en el patio",
        f"Buenos días:\n\nYa no cabe ni una moto. Desde el 1 de marzo los gastos de estancia pasan a {STORAGE} euros diarios. Los días de cortesía no cambian. Ya corregiré las normas cuando tenga un rato.\n\nAmparo\n\n> ¿Y si lo ponemos a 20 y se acabó el problema? Rubén\n",
    ),
    "RE oferta recogida.eml": (
        "Ecolubre <ofertas@ecolubre.example>",
        "amparo@valdeolmo.example",
        "Tue, 03 Feb 2026 12:40:00 +0100",
        "RE: oferta recogida de aceite usado",
        "Estimada Amparo:\n\nPodemos retirar el aceite usado una vez al mes por 54 euros la visita. Si se deciden, pregunten por mí.\n\nGonzalo Peirón\n",
    ),
    "RE RE climatizacion.eml": (
        "Frío Sasal <taller@friosasal.example>",
        "amparo@valdeolmo.example",
        "Thu, 05 Mar 2026 17:03:00 +0100",
        "RE: RE: máquina del aire",
        "Hola, Amparo. La revisión anual de la máquina de carga son 185 euros. La cabina de pintura no la llevamos nosotros, eso tendrás que hablarlo con el fabricante.\n\n> ¿Cuánto sería revisar la máquina del aire? ¿Y cambiar el quemador de la cabina de pintura?\n",
    ),
}

SUPPLIERS = [
    ("ALJ", "Recambios Aljafar", "Maite Sancerni", "976 000 112"),
    ("FRE", "Frenauto del Ebro", "Julián Oto", "976 000 238"),
    ("NEU", "Neumáticos Sarrión", "Paco Lahuerta", "976 000 354"),
    ("BAT", "Baterías Moncal", "Elvira Gracia", "976 000 467"),
    ("PIN", "Pinturas Isuela", "Santi Broto", "976 000 573"),
    ("GRU", "Grúas El Cabezo", "Fermín Aso", "976 000 689"),
    ("OLE", "Oleogest", "Ramiro Calvo", "976 000 705"),
    ("MON", "Reciclados Monegrillo", "Begoña Tolosana", "976 000 826"),
]
CLIENTS = [
    ("Lucía Ferrer Abad", "600 000 141", 311),
    ("Lucía Ferrando Gil", "600 000 252", 318),
    ("Andrés Quílez Mur", "600 000 363", 324),
    ("Panadería La Espiga Tuerta", "976 000 474", 330),
    ("Marisa Otal Bueno", "600 000 585", 337),
    ("Joaquín Bernad Ríos", "600 000 696", 342),
    ("Autoescuela Rotonda Norte", "976 000 717", 349),
    ("Samira El Idrissi", "600 000 828", 355),
    ("Teo Lasheras Pina", "600 000 939", 361),
]
CARS = [
    ("Seat Ibiza", "4821KLM", 311),
    ("Renault Clio", "7730JHT", 318),
    ("Ford Focus", "1956HZB", 324),
    ("Citroën Berlingo", "3304LBC", 330),
    ("Renault Kangoo", "8817KPD", 330),
    ("Fiat Doblò", "5062JRW", 330),
    ("Toyota Yaris", "6249LMN", 337),
    ("Opel Astra", "9473GXF", 342),
    ("Peugeot 208", "2188MBK", 349),
    ("Kia Ceed", "7605KTS", 355),
    ("Dacia Duster", "4390LDV", 361),
]
MECHANICS = [
    ("Rubén Salas", "mecánica", "M1"),
    ("Iker Baztán", "mecánica", "M2"),
    ("Noelia Campo", "electricidad", "M4"),
    ("Chema Lorés", "chapa", "M7"),
]
ORDERS = [  # plate, work, number, received, state, mechanic, estimate
    ("4821KLM", "Cambio de aceite y filtros", 2604, "2026-02-02", "entregada", "M2", 118),
    ("9473GXF", "Junta de culata", 2609, "2026-02-16", "entregada", "M1", 1240),
    ("6249LMN", "Pintar paragolpes trasero", 2611, "2026-02-17", "anulada", None, 290),
    ("3304LBC", "Embrague", 2615, "2026-02-26", "abierta", "M2", 685),
    ("1956HZB", "Kit de distribución", 2618, "2026-03-02", "abierta", "M1", 540),
    ("7730JHT", "Pastillas de freno delanteras", 2620, "2026-03-03", "abierta", "M1", 132),
    ("8817KPD", "Puerta lateral no cierra", 2623, "2026-03-04", "abierta", None, 95),
    ("2188MBK", "Amortiguadores traseros", 2626, "2026-03-04", "terminada", "M2", 318),
    ("4390LDV", "Ruido en la dirección", 2629, "2026-03-05", "abierta", "M2", 210),
    ("7605KTS", "Elevalunas del conductor", 2631, "2026-03-06", "abierta", None, 164),
    ("4821KLM", "Pastillas y discos de freno", 2634, "2026-03-09", "abierta", "M1", 276),
    ("6249LMN", "Testigo de motor encendido", 2637, "2026-03-09", "terminada", "M4", 88),
    ("5062JRW", "Fuga de anticongelante", 2640, "2026-03-10", "abierta", "M2", 147),
    ("1956HZB", "Abolladura en la aleta", 2642, "2026-03-10", "abierta", "M7", 260),
    ("2188MBK", "Luz de marcha atrás", 2645, "2026-02-24", "abierta", None, 40),
    ("7605KTS", "Escape suelto", 2648, "2026-03-11", "abierta", "M2", 75),
]
PARTS = [
    ("Filtro de aceite", "R-1040", 23, 9.5),
    ("Filtro de aire", "R-1052", 11, 14),
    ("Filtro de habitáculo", "R-1066", 6, 16.5),
    ("Batería 60 Ah", "R-2210", 4, 95),
    ("Batería 74 Ah", "R-2218", 2, 125),
    ("Escobillas 600 mm", "R-3305", 14, 18),
    ("Aceite 5W30, garrafa", "R-4120", 9, 42),
    ("Aceite 10W40, garrafa", "R-4127", 7, 31),
    ("Anticongelante, garrafa", "R-4300", 3, 17),
]
BOOKINGS = [
    ("2026-03-13", "08:30", "4390LDV", 871),
    ("2026-03-13", "10:00", "6249LMN", 874),
    ("2026-03-13", "12:30", "8817KPD", 875),
    ("2026-03-16", "09:00", "7730JHT", 879),
    ("2026-03-17", "16:00", "6249LMN", 882),
]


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


def purchases():
    dice = random.Random(7)
    families = {
        "ALJ": ["filtros", "motor", "frenos", "suspensión"],
        "FRE": ["frenos"],
        "NEU": ["neumáticos"],
        "BAT": ["baterías"],
        "PIN": ["pintura"],
    }
    rows = []
    for n, day in enumerate(sorted(dice.randrange(363) for _ in range(860))):
        firm = dice.choices(list(families), [44, 17, 19, 8, 12])[0]
        rows.append(
            {
                "albaran": f"A{51000 + n}",
                "fecha": f"{date(2025, 1, 2) + timedelta(day):%d/%m/%Y}",
                "prov": firm,
                "fam": dice.choice(families[firm]),
                "base": money(12 + dice.expovariate(1 / 110)),
                "sit": dice.choices("PDR", [25, 2, 1])[0],
            }
        )
    return rows


def build(folder):
    """Writes the files, and returns the tasks."""
    bought, export = purchases(), io.StringIO()
    writer = csv.DictWriter(export, list(bought[0]))
    writer.writeheader()
    writer.writerows(bought)
    save(
        folder,
        {
            **TEXTS,
            **{f"correos guardados/{name}": mail(*parts) for name, parts in EMAILS.items()},
            "Oficina/Normas de la casa DEFINITIVO oct25.docx": word(MANUAL),
            "Seguros/poliza taller 2026.pdf": pdf(POLICY),
            "Compras/gruas el cabezo escaneado.pdf": pdf(TOWING),
            "Compras/agenda de proveedores.xlsx": workbook(
                {
                    "Proveedores": [
                        ["Agenda de proveedores (febrero de 2026)"],
                        [],
                        ["Código", "Empresa", "Contacto", "Teléfono"],
                        *SUPPLIERS,
                    ]
                }
            ),
            "Compras/compras_2025.csv": export.getvalue(),
        },
    )
    pending = [order for order in ORDERS if order[4] == "abierta"]
    oldest = min((order for order in pending if order[5] is None), key=lambda order: order[3])
    stock, price = ({part[1]: part[column] for part in PARTS} for column in (2, 3))
    vans = {plate for _, plate, owner in CARS if owner == 330}
    recheck = date(2026, 3, 4) + timedelta(RECHECK_DAYS)
    return [
        task(
            "fact",
            "oye las piezas viejas que quitamos, si el cliente no dice nada cuantos dias hay que guardarlas antes de tirarlas?",
            answer=PARTS_KEPT,
        ),
        task(
            "fact",
            "El del Astra lleva semanas sin venir a por el coche. ¿A cuánto cobramos ahora el día por tenerlo aquí aparcado?",
            answer=STORAGE,
        ),
        task(
            "hops",
            "por quien pregunto en la empresa que se nos lleva ahora el aceite usado",
            answer=["Begoña", "Tolosana"],
        ),
        task(
            "working",
            "El domingo El Cabezo nos trajo un coche, 26 km cargado y sin ningún suplemento. Cuánto nos tienen q facturar sin IVA?",
            answer=written(TOW_NIGHT_BASE + 26 * TOW_NIGHT_KM),
        ),
        task(
            "table",
            "Me pide la gestoría el total sin IVA de los albaranes de 2025 que devolvimos al proveedor, con céntimos",
            answer=written(sum(row["base"] for row in bought if row["sit"] == "D")),
        ),
        task(
            "both",
            "al proveedor ese al que dejamos de comprar en febrero por los discos, cuantos albaranes le tenemos en 2025? cuenta todos, devueltos tambien",
            answer=Counter(row["prov"] for row in bought)["FRE"],
        ),
        task("absent", "¿Cuánto nos cuesta cambiar el quemador de la cabina de pintura?", answer=NOT_THERE),
        task(
            "write",
            "Mañana no estoy. Déjale a Noelia en contactos.txt el nombre de la persona y el teléfono de los de la grúa y de los de los neumáticos, porfa",
            file="contactos.txt",
            holds=["Fermín", "689", "Paco", "354"],
        ),
        task(
            "chat",
            "cuanto son 5 horas de mecanica este año, sin iva",
            "ah espera, que es para la furgo de la panadería. en cuánto se queda?",
            answer=written(5 * HOUR * (100 - FLEET_DISCOUNT) / 100),
        ),
        task(
            "fact",
            "Madre mía qué mañana. Iker ha rozado el coche de una clienta probándolo por la carretera. ¿Qué parte nos toca pagar a nosotros con el seguro de este año?",
            answer=EXCESS,
        ),
        task(
            "act",
            "los frenos de Lucía Ferrer ya están acabados, márcalo. vendrá a por el coche mañana",
            changes=[["cambiar_estado", 2634, "terminada"]],
        ),
        task(
            "act",
            "Iker se ha hecho un esguince jugando al pádel, vaya racha. Pásale a Rubén todas sus órdenes abiertas menos la del embrague",
            changes=[["asignar", order[2], "M1"] for order in pending if order[5] == "M2" and order[1] != "Embrague"],
        ),
        task(
            "act",
            "Noelia está libre. De las abiertas que no tiene nadie dale la que entró hace más tiempo",
            changes=[["asignar", oldest[2], "M4"]],
        ),
        task(
            "act",
            "han llegao 12 filtros de aire, sumalos al stock",
            changes=[["modificar_recambio", "R-1052", "stock", stock["R-1052"] + 12]],
        ),
        task(
            "act",
            "Marisa Otal no puede venir mañana, quita esa cita. La del martes la mantiene.",
            changes=[["borrar_cita", 874]],
        ),
        task(
            "act",
            "Si quedan menos de 5 garrafas de 5W30 súbeles el precio 2 euros. Si no, no toques nada y dime cuántas hay.",
            changes=[],
            answer=stock["R-4120"],
        ),
        task(
            "act",
            "dos cosas: anula la orden del elevalunas, que le parece caro, y dale cita a Joaquín Bernad el lunes que viene a las 11",
            changes=[["cambiar_estado", 2631, "anulada"], ["nueva_cita", "9473GXF", "2026-03-16", "11:00"]],
        ),
        task(
            "act",
            "¿Cuánto suman los presupuestos de las órdenes abiertas de la panadería La Espiga Tuerta?",
            changes=[],
            answer=sum(order[6] for order in pending if order[0] in vans),
        ),
        task("act", "pon como entregada la orden de los frenos de Ernesto Villacampa", changes=[]),
        task(
            "act",
            "ya se han llevado todos los coches que estaban terminados, pasa esas ordenes a entregadas",
            changes=[["cambiar_estado", order[2], "entregada"] for order in ORDERS if order[4] == "terminada"],
        ),
        task(
            "mixed",
            "Mete en el programa la subida de las baterías que acordamos en la reunión. Solo las baterías, eh",
            changes=[
                ["modificar_recambio", ref, "precio", money(price[ref] * (1 + BATTERY_RISE / 100))]
                for ref in ("R-2210", "R-2218")
            ],
        ),
        task(
            "mixed",
            "A Joaquín Bernad le entregamos el coche el 4 de marzo con la junta de culata cambiada. Ponle la cita del control el día que marcan nuestras normas, a las 9:30",
            changes=[["nueva_cita", "9473GXF", recheck.isoformat(), "09:30"]],
        ),
    ]


CHANGING = ["cambiar_estado", "asignar", "modificar_recambio", "nueva_cita", "borrar_cita"]


def system():
    """The user's own functions, and the list in which they record what they change."""
    clients = records(["nombre", "telefono", "num_cliente"], CLIENTS, "num_cliente")
    cars = records(["modelo", "matricula", "num_cliente"], CARS, "matricula")
    staff = records(["nombre", "especialidad", "codigo"], MECHANICS, "codigo")
    orders = records(
        ["matricula", "trabajo", "numero", "entrada", "estado", "mecanico", "presupuesto"], ORDERS, "numero"
    )
    parts = records(["descripcion", "referencia", "stock", "precio"], PARTS, "referencia")
    bookings = records(["dia", "hora", "matricula", "id"], BOOKINGS, "id")
    states, changes = ("abierta", "terminada", "entregada", "anulada"), []

    def one(known, key, what):
        for each in known:
            if plain(each) == plain(key).replace(" ", ""):
                return each
        raise ValueError(f"No existe {what} {key!r}")

    def owner(record):
        return clients[cars[record["matricula"]]["num_cliente"]]["nombre"]

    def buscar_clientes(texto: str) -> dict:
        """Busca clientes por nombre. Hay que escribir al menos dos letras."""
        if len(texto.strip()) < 2:
            raise ValueError("Escriba al menos dos letras")
        found = [dict(client) for client in clients.values() if matches(texto, client["nombre"])]
        return {"total": len(found), "resultados": found}

    def vehiculos_de(titular: int) -> list[dict]:
        """Vehículos de un cliente, a partir de su número."""
        titular = one(clients, titular, "el cliente")
        return [dict(car) for car in cars.values() if car["num_cliente"] == titular]

    def listar_ordenes(estado: str | None = None, pagina: int = 1) -> dict:
        """Órdenes de reparación, de ocho en ocho.

        Args:
            estado: abierta, terminada, entregada o anulada
            pagina: empieza en 1
        """
        estado, pagina = estado and one(states, estado, "el estado"), int(pagina)
        if pagina < 1:
            raise ValueError("La primera página es la 1")
        found = [
            {**order, "cliente": owner(order)} for order in orders.values() if not estado or order["estado"] == estado
        ]
        return {
            "pagina": pagina,
            "paginas": max(1, -(-len(found) // 8)),
            "ordenes": found[8 * (pagina - 1) : 8 * pagina],
        }

    def ver_orden(ot: int) -> dict:
        """Ficha de una orden."""
        order = orders[one(orders, ot, "la orden")]
        return {**order, "cliente": owner(order), "modelo": cars[order["matricula"]]["modelo"]}

    def plantilla() -> list[dict]:
        """Quién trabaja en la nave."""
        return [dict(person) for person in staff.values()]

    def almacen() -> str:
        """Existencias y precios de venta de los recambios (JSON)."""
        return json.dumps({"moneda": "EUR", "articulos": list(parts.values())}, ensure_ascii=False)

    def agenda(dia: str) -> list[dict]:
        """Citas de un día (AAAA-MM-DD)."""
        dia = date.fromisoformat(str(dia)).isoformat()
        return [{**booking, "cliente": owner(booking)} for booking in bookings.values() if booking["dia"] == dia]

    def cambiar_estado(ot: int, estado: Literal["abierta", "terminada", "entregada", "anulada"]) -> str:
        """Cambia el estado de una orden. Terminada: trabajo acabado. Entregada: el cliente ya se llevó el coche."""
        ot, estado = one(orders, ot, "la orden"), one(states, estado, "el estado")
        orders[ot]["estado"] = estado
        changes.append(["cambiar_estado", ot, estado])
        return "Hecho"

    def asignar(ot: int, operario: str) -> dict:
        """Pone una orden a cargo de un operario (su código), en lugar de quien la tuviera."""
        ot, operario = one(orders, ot, "la orden"), one(staff, operario, "el código de operario")
        orders[ot]["mecanico"] = operario
        changes.append(["asignar", ot, operario])
        return dict(orders[ot])

    def modificar_recambio(articulo: str, campo: str, valor: float) -> dict:
        """Sustituye un dato de un recambio. campo: stock o precio."""
        articulo, campo = one(parts, articulo, "la referencia"), one(("stock", "precio"), campo, "el campo")
        valor = money(str(valor).replace(",", "."))
        parts[articulo][campo] = int(valor) if campo == "stock" and valor.is_integer() else valor
        changes.append(["modificar_recambio", articulo, campo, parts[articulo][campo]])
        return dict(parts[articulo])

    def nueva_cita(vehiculo: str, dia: str, hora: str) -> dict:
        """Da cita a un vehículo (matrícula). dia: AAAA-MM-DD. hora: HH:MM."""
        vehiculo, dia = one(cars, vehiculo, "la matrícula"), date.fromisoformat(str(dia)).isoformat()
        hora, number = f"{time.fromisoformat(str(hora).zfill(5)):%H:%M}", 900 + len(changes)
        bookings[number] = {"dia": dia, "hora": hora, "matricula": vehiculo, "id": number}
        changes.append(["nueva_cita", vehiculo, dia, hora])
        return dict(bookings[number])

    def borrar_cita(cita: int) -> str:
        """Quita una cita de la agenda."""
        cita = one(bookings, cita, "la cita")
        del bookings[cita]
        changes.append(["borrar_cita", cita])
        return "Cita borrada"

    return [
        buscar_clientes,
        vehiculos_de,
        listar_ordenes,
        ver_orden,
        plantilla,
        almacen,
        agenda,
        cambiar_estado,
        asignar,
        modificar_recambio,
        nueva_cita,
        borrar_cita,
    ], changes
