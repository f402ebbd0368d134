"""An office that works in Spanish.

An olive growers' co-operative with its own mill: its shared folder, its management system, and everyday tasks on them.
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

OLD_LITRES, NEW_LITRES, SAMPLE_MONTHS, RECOUNT_DAYS, VISIT_DAYS = 90, 135, 19, 12, 25
PANEL, RESIDUES, URGENT_PERCENT = 64, 118, 25
BOX, ISLAND_POSTAGE, CARD, ADVANCE_PER_KILO = 97, 14, 13, 0.35

REGLAMENTO = f"""
# 1. Para qué sirve este reglamento
Aquí se recoge cómo trabajamos en la Cooperativa Olivarera Virgen del Almendral. Los estatutos dicen lo que somos; estas páginas dicen lo que se hace cada día en el patio, en la bodega y en la oficina. Casi todos los apartados nacieron de una discusión en plena campaña, así que conviene leerlos antes de que empiece la siguiente.
La última revisión es de septiembre de 2025. Los cambios posteriores los comunica la gerente por correo y valen desde la fecha que ella indique. Los precios no figuran aquí porque cambian cada campaña: están en la carpeta Tarifas. Si algo contradice a los estatutos, mandan los estatutos.
# 2. La oficina
## 2.1 Horario
Fuera de campaña abrimos de ocho a tres. En campaña la oficina abre también por la tarde y el patio no cierra hasta que descarga el último remolque de la cola. Quien llega primero escucha el contestador, enciende el ordenador de la báscula y comprueba que los tiques de la víspera han pasado al programa. Quien sale el último cierra la caja fuerte y apaga el brasero.
## 2.2 Atención al socio
Los kilos, los rendimientos y los cobros de un socio solo se le dicen a él o a quien tenga autorizado por escrito. Ser su hermano o su vecino de linde no es una autorización. Por teléfono no se cambian cuentas bancarias: hay que venir con el carné y un certificado del banco. A los mayores que no usan el móvil se les sigue imprimiendo el extracto sin ponerles mala cara.
# 3. Altas y bajas
## 3.1 Entrada de nuevos socios
El interesado presenta la solicitud, las escrituras o el contrato de arrendamiento y la referencia catastral de cada finca. El consejo rector resuelve en su siguiente reunión. La aportación al capital puede pagarse de una vez o descontarse de las tres primeras liquidaciones. El socio se compromete a traer toda la cosecha de las fincas inscritas y a permanecer un mínimo de 5 años.
## 3.2 Fincas
Toda finca recién inscrita recibe una visita de reconocimiento del técnico, que se fija exactamente {VISIT_DAYS} días naturales después de la fecha de inscripción. En ella se cuentan los olivos y se anotan la variedad y el riego. Las ventas, herencias y arrendamientos se comunican antes del 30 de septiembre, porque con la campaña empezada no se cambia el titular de los kilos ya entregados.
## 3.3 Bajas
La baja se pide por escrito con 6 meses de antelación y nunca surte efecto a mitad de campaña. El capital se devuelve en los plazos que marcan los estatutos, una vez restadas las deudas. Cuando fallece un socio, los herederos pueden seguir entregando a su nombre mientras arreglan los papeles, pero no se paga nada hasta saber a quién.
# 4. Recepción de la aceituna
## 4.1 En el patio
Se descarga por orden de llegada y no se guarda sitio. El socio pasa su tarjeta por el lector y declara de qué finca viene la carga. La aceituna de vuelo y la de suelo entran por líneas distintas; si vienen mezcladas, todo el remolque cuenta como suelo. No se admite fruto en sacos de plástico, ni recogido hace más de 48 horas, ni en remolques que huelan a gasóleo o a estiércol.
## 4.2 Pesada
El peso que vale es el de la aceituna limpia, después de quitar hoja, piedras y barro. El socio revisa el tique antes de salir del patio. Un tique equivocado se anula y se hace otro, y jamás se corrige a bolígrafo. Las básculas se verifican antes de cada campaña y se comprueban los lunes con las pesas patrón, delante de cualquier socio que quiera mirar.
## 4.3 Rendimiento graso
De cada entrega se toma una bolsa que va al laboratorio con un código y sin nombre. El resultado se comunica por mensaje. El socio que no esté conforme puede pedir un contraanálisis hasta {RECOUNT_DAYS} días naturales después de la fecha de la comunicación; pasado ese plazo el dato es firme. Si la diferencia supera un punto, el segundo análisis lo paga la cooperativa, y si no, el socio.
## 4.4 Aceituna ecológica
Entra solo por la línea tres y a primera hora, con la maquinaria recién lavada. Hay que tener el certificado en vigor el día de la entrega. Ante cualquier duda se muele como convencional, porque un solo remolque puede descalificar un depósito entero.
# 5. Fábrica y bodega
## 5.1 Molturación
El fruto de vuelo se muele en el día. La masa destinada a virgen extra no pasa de 27 grados en la batidora, aunque así se saque algo menos. El maestro anota en cada turno temperaturas, tiempos y grasa del orujo. Nadie mete la mano en un sinfín sin haber cortado la corriente y puesto su candado. En la fábrica no se fuma, no se come y no se lleva colonia.
## 5.2 Depósitos
Cada depósito tiene una ficha con las fechas de llenado, los kilos y la categoría. Se purga cada semana durante el primer mes. Los trasiegos los ordena el maestro y se apuntan antes de abrir la llave, no después. Está prohibido entrar en un depósito a solas o sin medir antes el oxígeno. La bodega se mantiene a oscuras y con la puerta cerrada.
## 5.3 Testigos
De toda partida que abandona la bodega a granel se extraen tres frascos, que se lacran en presencia del transportista. Uno viaja con la carga, otro va al laboratorio y el tercero queda bajo custodia en el armario de la bodega durante {SAMPLE_MONTHS} meses, por si el comprador discute la calidad. Vencido ese tiempo se vacía en el depósito de lampante. De los lotes envasados se guarda una botella hasta su fecha de consumo preferente.
## 5.4 Subproductos
El alperujo sale a diario hacia la orujera, con su albarán. El hueso se seca y se vende para calefacción, primero a los socios. La hoja se la pueden llevar los ganaderos sin pagar nada. El nivel de la balsa se mira cada mañana y siempre después de una tormenta; si queda menos de medio metro libre, se avisa a la gerente a la hora que sea.
# 6. Ventas
## 6.1 Graneles
Las ventas a granel las decide la comisión de ventas y se cierran por escrito. No se carga una cisterna sin su certificado de lavado ni sin haber visto el ingreso en el banco. Se pesa vacía y llena en nuestra báscula. Lo que se ha vendido y a qué precio no se comenta en el bar.
## 6.2 Envasado y tienda
Los pedidos se sirven por orden de fecha y sale primero el lote más antiguo. En cada albarán figura el lote, para poder localizarlo en menos de 4 horas si hubiera que retirarlo. Los clientes nuevos pagan por adelantado sus dos primeros pedidos. Las roturas en el transporte se reponen sin discutir y luego se reclaman a la agencia. El aceite que se enturbia con el frío no está malo, y hay que explicarlo con paciencia todos los inviernos.
## 6.3 Aceite para la casa
Cada socio puede retirar para su consumo hasta {OLD_LITRES} litros por campaña a precio de socio, que se le descuentan de la liquidación. Lo que pase de ahí se cobra a precio de tienda. El cupo no se acumula de un año para otro ni se cede, y ese aceite no se puede revender.
# 7. Pagos a los socios
## 7.1 Anticipos
Quien lo necesite puede pedir un anticipo a cuenta de la aceituna ya entregada. El importe por kilo lo fija el consejo para cada campaña y consta en el acta. Se paga por transferencia los viernes, nunca en metálico. No se anticipa nada sobre cosecha que sigue en el árbol, por buena pinta que tenga.
## 7.2 Liquidación
Se liquida por kilos de aceite y por calidad, no por kilos de aceituna. Hay un pago en abril, otro en julio y el cierre cuando se ha vendido todo. Antes se restan los anticipos, los suministros y el aceite retirado. Todos cobran el mismo precio medio, con independencia del día en que se vendiera su depósito.
# 8. Servicio técnico y suministros
El técnico visita las fincas con cita, ayuda con el cuaderno de campo y da los avisos de mosca y repilo. Los fitosanitarios solo se despachan a quien enseña el carné de aplicador, y los envases vuelven enjuagados al punto de recogida. Hay que respetar el plazo de seguridad antes de recolectar. Quien contamine un depósito responde del daño. El gasóleo se sirve con la tarjeta de socio y se factura a fin de mes.
# 9. Quejas
Las quejas se presentan por escrito en la oficina y se contestan en 20 días hábiles. Quien no quede satisfecho puede acudir al consejo rector y después a la asamblea. Con el basculista no se discute en la cola: se anota la incidencia en el tique y se habla al día siguiente, con todos más descansados.
# 10. Personal
De noviembre a febrero no hay vacaciones. Los turnos se cuelgan los jueves y los cambios se avisan al maestro. Los eventuales reciben ropa, botas y la charla de seguridad antes de pisar el patio. Quien use su coche para un recado cobra 0,26 euros por kilómetro. No se aceptan regalos de compradores ni de corredores, salvo los dulces de Navidad, que se dejan en el mostrador.
"""

LABORATORIO = [
    [
        "Laboratorio Oleocampo Sur: tarifa 2026/27",
        "Precios por muestra para la Cooperativa Virgen del Almendral, sin IVA, desde el 1 de octubre de 2026.",
        "Rendimiento graso en aceituna: 3 euros. Acidez y peróxidos: 21 euros.",
        f"Panel de cata: {PANEL} euros. Residuos de plaguicidas: {RESIDUES} euros.",
        f"Análisis foliar: 39 euros. El servicio urgente lleva un recargo del {URGENT_PERCENT} % sobre el total.",
    ],
    [
        "Condiciones",
        "Recogemos las muestras cada tarde durante la campaña, sin coste. Para la cata hace falta medio litro en vidrio oscuro.",
        "El plazo normal es de cinco días hábiles y el urgente de 48 horas. Los sobrantes se conservan en nuestras instalaciones 2 meses.",
        "Las facturas vencen a los 30 días. Los informes solo se envían a la dirección de correo que figura en el contrato.",
    ],
]
SEGURO = [
    [
        "Mutua Agraria del Guadal: póliza de almazara",
        "Resumen de la póliza 44-20871. Vigencia: del 1 de julio de 2026 al 30 de junio de 2027.",
        "Quedan cubiertos los edificios, la maquinaria y el aceite almacenado, este último a precio de mercado del día del siniestro.",
        "La aceituna está cubierta desde que se descarga en la tolva. Los tractores y remolques de los socios no lo están.",
    ],
    [
        "Franquicias",
        "La franquicia general es de 900 euros. En avería de maquinaria es de 1.800 euros, en derrame de aceite de 2.400 y en robo de 3.000.",
        "Se excluyen las mermas, la pérdida de calidad por el paso del tiempo y las sanciones por vertidos.",
    ],
    [
        "Siniestros",
        "Deben comunicarse en siete días al mediador. En caso de robo se acompañará la denuncia y la ficha de los depósitos afectados.",
        "El asegurado hará lo razonable para reducir el daño y conservará las piezas averiadas hasta la visita del perito.",
    ],
]

TEXTS = {
    "Tarifas/tarifa envasado 26-27.md": f"""# Tarifa de envasado desde el 1 de noviembre de 2026

Precios por caja, IVA incluido.

| Producto | Caja | Precio |
|---|---|---|
| Virgen extra, garrafa de 5 l | 3 garrafas | {BOX} € |
| Virgen, garrafa de 5 l | 3 garrafas | 82 € |
| Cosecha temprana, botella de 500 ml | 12 botellas | 108 € |
| Ecológico, lata de 1 l | 8 latas | 92 € |

## Portes

Recogido en tienda no hay portes. Envío a la península: 9 € por caja. Envío a Baleares: {ISLAND_POSTAGE} € por caja.
""",
    "Tarifas/viejas/tarifa 25-26.md": """# Tarifa 2025/26 (anulada el 31 de octubre de 2026)

Caja de virgen extra de 5 l, 104 €. Caja de virgen, 89 €. Portes por caja: península 8 €, Baleares 12 €.
Duplicado de tarjeta de socio, 10 €.
""",
    "Tarifas/cobros a socios VIGENTE.txt": f"""LO QUE SE COBRA AL SOCIO - campaña 26/27, IVA incluido

Duplicado de la tarjeta de socio ...... {CARD} €
Contraanálisis ........................ 7 €
Cuaderno de campo ..................... 45 €
Saco de hueso de 15 kg ................ 4 €

Se carga en la cuenta del socio, sin gastos de gestión. Los certificados son gratis.
""",
    "Tarifas/BORRADOR ideas Paco.txt": """Sin aprobar, no decírselo a nadie

La caja de extra podría ir a 99 con el porte incluido. La tarjeta a 20, a ver si así dejan de perderla. Anticipo de 0,45 si sube el aceite.
""",
    "Fábrica/proveedores (bueno).md": """# Proveedores

| Empresa | Para qué | Preguntar por | Teléfono |
|---|---|---|---|
| Centrífugas Montoro | decánter y centrífugas | Eloy Barragán | 953000412 |
| Pesajes Alcaide | básculas | Rocío Alcaide | 953000587 |
| Electro Zafra | electricidad | Julián Mesa | 953000236 |
| Envases La Loma | garrafas y tapones | Charo Viedma | 953000771 |
| Orujera San Blas | alperujo | Fermín Ortuño | 953000348 |
| Biomasas del Llano | alperujo | Amparo Quesada | 953000925 |
| Transportes Cobo | cisternas | Nacho Cobo | 953000164 |
| Laboratorio Oleocampo Sur | análisis | Irene Salido | 953000693 |
""",
    "Campaña 25-26/qué es cada columna.txt": """Listados de la campaña 2025/26 (Encarna, marzo)

entradas_2526.csv: una línea por cada entrega de aceituna.
  tique = número de tique; f_ent = fecha; n_soc = número de socio; kg = kilos netos; rdto = rendimiento graso en %
  proc: V = vuelo, S = suelo
  pto = punto de recepción: ALM = patio de la almazara, CER = Los Cerrillos, FUE = Fuente Vieja, EST = La Estación

cisternas_2526 (copia).csv: una línea por cada cisterna vendida.
  cat: VE = virgen extra, VI = virgen, LA = lampante; kg = kilos de aceite; eur_kg = precio sin IVA
""",
    "Actas/consejo 15 sep 26.md": """# Consejo rector, 15 de septiembre de 2026

Asisten: Paco, Remedios, Andrés, Lourdes y la gerente, Marta.

Alperujo. Se han recibido dos ofertas. La retirada de esta campaña se adjudica a Biomasas del Llano, que pone camión también los
domingos. Se agradece a Orujera San Blas los años de servicio.

Puntos de recepción. Se cierra definitivamente el de Fuente Vieja, porque arreglar su báscula no compensa. Se habló de cerrar
también La Estación, pero se mantiene.

Hay goteras en el almacén de envases. Andrés pedirá precio.
""",
    "Actas/consejo 20 oct 26.md": f"""# Consejo rector, 20 de octubre de 2026

Asisten: Paco, Remedios, Lourdes y Marta. Andrés se excusa.

Anticipos. Vistos los precios y lo que ofrece la caja rural, el anticipo de la campaña 2026/27 queda en {str(ADVANCE_PER_KILO).replace(".", ",")} euros por kilo de
aceituna entregada. Lourdes proponía más, pero se prefiere ser prudentes.

El patio abre el 3 de noviembre. Se contratan cuatro eventuales. Encarna insiste en que los pedidos se marquen como enviados el día
que salen. La comida de fin de campaña será donde siempre.
""",
    "Actas/2025/octubre.txt": """Consejo del 21 de octubre de 2025

Anticipo para la campaña 2025/26: 0,42 euros por kilo. El alperujo lo sigue retirando Orujera San Blas. Se aprueba pintar la fachada
y cambiar el toldo de la tienda.
""",
    "Oficina/quién es quién.txt": """Paco Linares, presidente
Marta Olmedo, gerente, ext. 21
Encarna Ruiz, administración, ext. 22
Sebas Moral, maestro de almazara, ext. 30
Noelia Gámez, tienda y pedidos, ext. 25
""",
    "Oficina/impresora de tiques OJO.txt": "Si saca el tique en blanco es que el rollo está al revés. No darle golpes. Los rollos están en el altillo, detrás de los calendarios.\n",
    "Socios/carta inicio campaña MODELO.md": """Estimado socio:

El patio abre el [fecha]. Traiga su tarjeta, limpie el remolque y no mezcle vuelo con suelo. Si ha cambiado de teléfono o de fincas,
pase antes por la oficina.

El consejo rector
""",
    "Socios/aviso camino de la ermita.txt": "Mientras duren las obras del puente, los remolques entran por el camino de la ermita y salen por la carretera. No aparcar delante del colegio. Si llueve, cuidado con la cuesta.\n",
}

EMAILS = [
    (
        "RE cupo de aceite",
        "Marta Olmedo <marta@almendral.example>",
        "Mon, 09 Nov 2026 09:31:00 +0100",
        f"""Hablado con el consejo. Desde hoy cada socio puede llevarse hasta {NEW_LITRES} litros por campaña a precio de socio. Esto sustituye a lo que pone el reglamento, que ya corregiré. Sigue sin poder cederse.

Marta

> Con {OLD_LITRES} litros no les llega, todos tienen hijos fuera y me lo dicen a diario.
> ¿No podríamos subir a 180? Noelia
""",
    ),
    (
        "RE ruido en el decanter",
        "Eloy Barragan <eloy@montoro.example>",
        "Thu, 12 Nov 2026 18:20:00 +0100",
        """Sebas, el sinfín se puede recargar, pero hasta que no lo abra no te doy precio. El juego de correas que me pedías son 214 euros.

Eloy

> ¿Por cuánto saldría reparar el sinfín del decánter? Y dime también las correas. Sebas
""",
    ),
    (
        "RV puente de diciembre",
        "Encarna Ruiz <encarna@almendral.example>",
        "Mon, 16 Nov 2026 12:04:00 +0100",
        "El patio abre todo el puente. La oficina y la tienda cierran el día 8. Las transferencias de esa semana salen el viernes, como siempre.\n",
    ),
    (
        "RE RE etiquetas",
        "Charo Viedma <charo@laloma.example>",
        "Wed, 18 Nov 2026 10:47:00 +0100",
        """Pues tapón verde entonces. Os llegan con el próximo camión.

> El dorado no, que parece de colonia.
>> Tengo tapón verde y dorado, ¿cuál os mando?
""",
    ),
]

SOCIOS = [  # number, name, kilos this season, owed for supplies
    (112, "Antonio Cañas Rubio", 18420, 0),
    (147, "Dolores Pulido Vera", 7360, 284.6),
    (163, "Antonio Herrera Gil", 11250, 1130),
    (208, "Josefa Marín Soto", 4980, 0),
    (231, "Ramón Expósito Lara", 22140, 642.35),
    (256, "Hermanos Tejada CB", 36900, 2075),
    (274, "Inés Valero Cruz", 0, 0),
    (289, "Manuel Arjona Peña", 9110, 97.5),
]
FINCAS = [  # id, name, member, trees, registered
    ("F-031", "El Chaparral", 112, 940, "2009-06-15"),
    ("F-044", "La Solana", 147, 410, "2012-09-03"),
    ("F-052", "Los Llanos", 256, 1650, "2010-05-20"),
    ("F-058", "Cañada Honda", 163, 620, "2014-07-11"),
    ("F-067", "La Umbría", 231, 780, "2015-09-22"),
    ("F-073", "Cerro Gordo", 256, 1120, "2017-04-06"),
    ("F-079", "El Pozuelo", 208, 260, "2018-08-30"),
    ("F-085", "Las Viñas", 231, 540, "2020-02-17"),
    ("F-090", "Haza del Cura", 256, 380, "2021-09-09"),
    ("F-096", "La Solana Baja", 289, 505, "2023-03-28"),
    ("F-102", "El Romeral", 274, 330, "2026-11-16"),
]
PEDIDOS = [  # id, customer, product, boxes, date, state, carrier
    (4471, "Ultramarinos Benavente", "extra 5 l", 20, "2026-10-28", "enviado", "AG1"),
    (4476, "Asador El Roble", "extra 5 l", 8, "2026-11-03", "enviado", "AG2"),
    (4482, "Delicias Ribera", "temprana 500 ml", 15, "2026-11-10", "pendiente", "AG2"),
    (4485, "Ultramarinos Benavente", "virgen 5 l", 30, "2026-11-12", "pendiente", "AG1"),
    (4488, "Herbolario Salvia", "ecológico 1 l", 6, "2026-11-09", "pendiente", None),
    (4490, "Asador El Roble", "extra 5 l", 12, "2026-11-13", "pendiente", "AG2"),
    (4493, "Panadería Trigal", "virgen 5 l", 25, "2026-11-16", "pendiente", None),
    (4495, "Delicias Ribera", "ecológico 1 l", 10, "2026-11-17", "pendiente", "AG3"),
    (4498, "Conservas Marea", "extra 5 l", 44, "2026-11-18", "pendiente", "AG2"),
    (4501, "Ultramarinos Benavente", "temprana 500 ml", 5, "2026-11-19", "pendiente", None),
    (4503, "Colegio Santa Ana", "extra 5 l", 9, "2026-11-19", "anulado", None),
    (4506, "Panadería Trigal", "extra 5 l", 7, "2026-11-20", "pendiente", "AG1"),
]
AGENCIAS = [("AG1", "Rapisur"), ("AG2", "Envíos Galgo"), ("AG3", "TransOlivo")]
STATES, VISITS = ("pendiente", "enviado", "anulado"), ("reconocimiento", "plagas", "poda")
NOT_THERE = [
    *["no consta", "no figura", "no aparece", "no se indica", "no indica", "no se especifica", "no especifica"],
    *[
        "no se menciona",
        "no menciona",
        "no he encontrado",
        "no encuentro",
        "no encontr",
        "no se encontr",
        "no se encuentra",
    ],
    *["no se ha encontrado", "no hay información", "no hay datos", "no hay precio", "no hay un precio", "sin precio"],
    *["no da precio", "no dio", "no ha dado", "no dará", "no puede dar", "no se puede determinar", "no contiene"],
    *["no dispongo", "no se proporciona", "no está disponible", "no se sabe", "no tengo información", "no se conoce"],
    *["not found", "not in the", "not contain", "n't contain", "not say", "not given", "not listed", "no price"],
]


def euros(amount):
    return round(float(amount), 2)


def saved(office_file):
    out = io.BytesIO()
    office_file.save(out)
    return out.getvalue()


def rules():
    from docx import Document

    document = Document()
    document.add_heading("Cooperativa Virgen del Almendral: reglamento de régimen interno", 0)
    for line in REGLAMENTO.strip().splitlines():
        if line.startswith("#"):
            marks, title = line.split(" ", 1)
            document.add_heading(title, len(marks))
        else:
            document.add_paragraph(line)
    return saved(document)


def pdf(pages):
    from reportlab.lib.styles import getSampleStyleSheet
    from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate

    styles, story, out = getSampleStyleSheet(), [], io.BytesIO()
    for title, *paragraphs in pages:
        story.append(Paragraph(escape(title), styles["Heading1"]))
        story += [*(Paragraph(escape(text), styles["BodyText"]) for text in paragraphs), PageBreak()]
    SimpleDocTemplate(out, invariant=1, title=pages[0][0]).build(story[:-1])
    return out.getvalue()


def phone(member):
    return str(953001000 + member * 37 % 900)


def workbook():
    from openpyxl import Workbook

    book = Workbook()
    groves, members = book.active, book.create_sheet("Socios")
    groves.title = "Fincas"
    for row in [["Fincas de la zona norte, noviembre de 2026"], [], ["Código", "Finca", "N.º socio", "Olivos"]]:
        groves.append(row)
    for grove in FINCAS:
        groves.append(grove[:4])
    for row in [["Socios de la zona norte"], [], ["N.º socio", "Nombre", "Teléfono"]]:
        members.append(row)
    for number, name, *_ in SOCIOS:
        members.append([number, name, phone(number)])
    return saved(book)


def exports():
    dice, loads, tankers = random.Random(58), [], []
    for n, offset in enumerate(sorted(dice.randrange(105) for _ in range(1150))):
        loads.append(
            {
                "tique": 50001 + n,
                "f_ent": f"{date(2025, 11, 4) + timedelta(offset):%d/%m/%Y}",
                "n_soc": dice.randrange(100, 270),
                "pto": dice.choices(["ALM", "CER", "FUE", "EST"], [11, 4, 2, 3])[0],
                "proc": dice.choices("VS", [130 - offset, 10 + offset // 2])[0],
                "kg": dice.randrange(280, 5200),
                "rdto": round(dice.uniform(15, 21) + offset / 30, 1),
            }
        )
    for n in range(26):
        grade = dice.choices(["VE", "VI", "LA"], [5, 3, 2])[0]
        tankers.append(
            {
                "albaran": f"G{701 + n}",
                "fecha": f"{date(2025, 12, 2) + timedelta(4 * n):%d/%m/%Y}",
                "cat": grade,
                "kg": dice.randrange(21000, 25500, 20),
                "eur_kg": euros({"VE": 4.5, "VI": 3.9, "LA": 3.4}[grade] + dice.uniform(-0.2, 0.2)),
            }
        )
    return loads, tankers


def table(rows):
    """As a Spanish spreadsheet saves it: semicolons and decimal commas."""
    out = io.StringIO()
    writer = csv.writer(out, delimiter=";")
    writer.writerow(rows[0])
    for row in rows:
        writer.writerow(str(cell).replace(".", ",") for cell in row.values())
    return out.getvalue().encode()


def task(kind, *say, **outcome):
    if "number" in outcome:
        number = outcome["number"]
        places = 0 if number == int(number) else 2
        forms = {f"{number:.{places}f}", f"{number:,.{places}f}"}
        outcome["answer"] = sorted(forms | {form.translate(str.maketrans(",.", ".,")) for form in forms})
    return {"kind": kind, "say": list(say), **outcome}


def build(folder):
    """Writes the files, and returns the tasks."""
    loads, tankers = exports()
    files = {name: text.encode() for name, text in TEXTS.items()}
    files["Oficina/Reglamento interno DEFINITIVO sept25.docx"] = rules()
    files["Fábrica/tarifa laboratorio_26-27.pdf"] = pdf(LABORATORIO)
    files["Oficina/resumen póliza Mutua.pdf"] = pdf(SEGURO)
    files["Socios/zona norte ESTE ES EL BUENO.xlsx"] = workbook()
    files["Campaña 25-26/entradas_2526.csv"] = table(loads)
    files["Campaña 25-26/cisternas_2526 (copia).csv"] = table(tankers)
    for subject, sender, sent, body in EMAILS:
        message = EmailMessage()
        message["From"], message["To"] = sender, "oficina@almendral.example"
        message["Date"], message["Subject"] = sent, subject
        message.set_content(body, cte="quoted-printable")
        files[f"correos guardados/{subject}.eml"] = bytes(message)
    for name, data in files.items():
        path = Path(folder) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)

    last = date(2026, 11, 17) + timedelta(RECOUNT_DAYS)
    from_ground = [load["kg"] for load in loads if load["proc"] == "S"]
    kilos, owed = ({row[0]: row[column] for row in SOCIOS} for column in (2, 3))
    waiting = [row for row in PEDIDOS if row[5] == "pendiente"]
    boxes = {row[0]: row[3] for row in PEDIDOS}

    return [
        task(
            "fact",
            "el armario está lleno de botes de las cisternas que vendimos. cuántos meses hay que guardarlos antes de tirarlos",
            number=SAMPLE_MONTHS,
        ),
        task(
            "fact", "¿Cuántos litros se puede llevar ahora un socio para su casa a precio de socio?", number=NEW_LITRES
        ),
        task(
            "hops",
            "necesito el teléfono del dueño de Cañada Honda",
            answer=[phone(163), " ".join(re.findall("...", phone(163)))],
        ),
        task(
            "working",
            "Mando al laboratorio una muestra para cata y plaguicidas, y la quiero urgente. ¿Cuánto nos cobran sin IVA?",
            number=euros((PANEL + RESIDUES) * (1 + URGENT_PERCENT / 100)),
        ),
        task(
            "working",
            "A Ramón le comunicamos el rendimiento el 17 de noviembre de 2026 y dice que ni hablar. ¿Cuál es el último día para que pida el contraanálisis?",
            answer=[
                f"{last.day} de nov",
                f"{last.day} nov",
                f"nov {last.day}",
                f"November {last.day}",
                last.isoformat(),
                f"{last.day}/11",
                f"{last.day}-11",
            ],
        ),
        task(
            "table",
            "Marta pregunta cuántos kilos de aceituna de suelo entraron en total en la campaña 25/26",
            number=sum(from_ground),
        ),
        task(
            "both",
            "el punto de recepción que cerramos en septiembre, cuántas entregas tuvo en la campaña 25/26?",
            number=Counter(load["pto"] for load in loads)["FUE"],
        ),
        task("absent", "cuánto nos cobra Montoro por reparar el sinfín del decánter", answer=NOT_THERE),
        task(
            "write",
            "Este finde me quedo yo en el patio. Apúntame en averias.txt la empresa y el teléfono de los de las básculas y del electricista",
            file="averias.txt",
            holds=["Alcaide", "953000587", "Zafra", "953000236"],
        ),
        task(
            "chat",
            "¿A cuánto está la caja de virgen extra de 5 litros?",
            "ah espera, que es para mandarla a Baleares. en cuánto se queda con el porte",
            number=BOX + ISLAND_POSTAGE,
        ),
        task("act", "ya ha salido lo del herbolario, márcalo", changes=[["cambiar_estado_pedido", 4488, "enviado"]]),
        task(
            "act",
            "Ha estado aquí Dolores Pulido, que por cierto ya es abuela, una niña. Dice que en La Solana tiene mucha mosca, ponle una visita de plagas para el 1 de diciembre de 2026.",
            changes=[["nueva_visita", "F-044", "2026-12-01", "plagas"]],
        ),
        task(
            "act",
            "Los de Galgo están de huelga. Pasa todos sus pedidos pendientes a Rapisur",
            changes=[["set_agencia", row[0], "AG1"] for row in waiting if row[6] == "AG2"],
        ),
        task(
            "act",
            "Los Tejada quieren que el técnico les vea todas las fincas. Visita de poda en cada una el 9 de febrero de 2027.",
            changes=[["nueva_visita", row[0], "2027-02-09", "poda"] for row in FINCAS if row[2] == 256],
        ),
        task(
            "act", "conservas marea quiere 18 cajas más en su pedido", changes=[["modif_cajas", 4498, boxes[4498] + 18]]
        ),
        task(
            "act",
            "Si Ramón Expósito debe menos de 800 € de suministros hazle un anticipo de 1.500 €. Si no, déjalo y dime cuánto debe.",
            changes=[["pagar_anticipo", 231, euros(1500)]] if owed[231] < 800 else [],
        ),
        task(
            "act",
            "Estoy organizando la envasadora. ¿Cuántas cajas suman todos los pedidos pendietes?",
            changes=[],
            number=sum(row[3] for row in waiting),
        ),
        task("act", "anula el pedido de Bodegas Carrascal, que al final no lo quieren", changes=[]),
        task(
            "mixed",
            "Josefa Marín ha perdido la tarjeta de socia. Cárgale lo que cobramos por hacerle otra.",
            changes=[["cargo_socio", 208, euros(CARD)]],
        ),
        task(
            "mixed",
            "Manuel Arjona pide el anticipo por todos los kilos que lleva entregados esta campaña. Házselo a lo que fijó el consejo para la 26/27",
            changes=[["pagar_anticipo", 289, euros(kilos[289] * ADVANCE_PER_KILO)]],
        ),
    ]


CHANGING = ["cambiar_estado_pedido", "set_agencia", "modif_cajas", "nueva_visita", "cargo_socio", "pagar_anticipo"]


def system():
    """The user's own functions, and the list in which they record what they change."""
    members = {row[0]: {"num_socio": row[0], "nombre": row[1], "kg_entregados_26_27": row[2]} for row in SOCIOS}
    debts = {row[0]: row[3] for row in SOCIOS}
    groves = {
        row[0]: dict(zip(["cod", "finca", "num_socio", "olivos", "inscrita"], row, strict=True)) for row in FINCAS
    }
    columns = ["id", "cliente", "producto", "cajas", "fecha", "estado", "agencia"]
    orders = {row[0]: dict(zip(columns, row, strict=True)) for row in PEDIDOS}
    visits = [
        {"finca": "F-031", "fecha": "2026-11-25", "tipo": "plagas"},
        {"finca": "F-067", "fecha": "2027-02-02", "tipo": "poda"},
    ]
    carriers, changes = dict(AGENCIAS), []

    def one(records, key, what):
        for known in records:
            if str(known) == str(key):
                return known
        raise ValueError(f"No existe {what} {key!r}")

    def plain(text):
        return unicodedata.normalize("NFD", text or "").encode("ascii", "ignore").decode().lower()

    def holds(text, wanted):
        return all(
            part in plain(text) for part in re.findall(r"\w+", plain(wanted)) if part not in ("el", "la", "los", "las")
        )

    def buscar_socio(nombre: str = "") -> list[dict]:
        """Socios cuyo nombre contiene el texto, con los kilos que llevan esta campaña. Vacío: todos."""
        return [dict(row) for row in members.values() if holds(row["nombre"], nombre)]

    def lst_fincas(num_socio: int | None = None, texto: str = "") -> list[dict]:
        """Fincas inscritas.

        Args:
            num_socio: solo las de este socio
            texto: parte del nombre de la finca
        """
        owner = one(members, num_socio, "el socio") if num_socio else None
        return [
            dict(row) for row in groves.values() if owner in (None, row["num_socio"]) and holds(row["finca"], texto)
        ]

    def get_pedidos(cliente: str | None = None, estado: str | None = None) -> dict:
        """Pedidos de aceite envasado. cliente: parte del nombre. estado: pendiente/enviado/anulado."""
        state = one(STATES, estado, "el estado") if estado else None
        rows = [
            dict(row) for row in orders.values() if state in (None, row["estado"]) and holds(row["cliente"], cliente)
        ]
        return {"ok": True, "resultados": rows}

    def agencias() -> list[dict]:
        return [{"cod": code, "nombre": name} for code, name in carriers.items()]

    def deudas_suministros() -> str:
        """Lo que debe cada socio, en JSON."""
        return json.dumps(
            [{"socio": key, "nombre": members[key]["nombre"], "debe": debt} for key, debt in debts.items() if debt],
            ensure_ascii=False,
        )

    def agenda_tecnico() -> list[dict]:
        """visitas ya apuntadas"""
        return [dict(visit) for visit in visits]

    def cambiar_estado_pedido(id_pedido: int, estado: Literal["pendiente", "enviado", "anulado"]) -> dict:
        """Cambia el estado de un pedido."""
        key, state = one(orders, id_pedido, "el pedido"), one(STATES, estado, "el estado")
        orders[key]["estado"] = state
        changes.append(["cambiar_estado_pedido", key, state])
        return dict(orders[key])

    def set_agencia(pedido: int, cod_agencia: str) -> str:
        """Pone la agencia de transporte de un pedido, en lugar de la que tuviera."""
        key, carrier = one(orders, pedido, "el pedido"), one(carriers, cod_agencia, "el código de agencia")
        orders[key]["agencia"] = carrier
        changes.append(["set_agencia", key, carrier])
        return "hecho"

    def modif_cajas(id_pedido: int, cajas: int) -> dict:
        """Guarda el nuevo número total de cajas de un pedido."""
        key = one(orders, id_pedido, "el pedido")
        orders[key]["cajas"] = round(float(cajas))
        changes.append(["modif_cajas", key, orders[key]["cajas"]])
        return dict(orders[key])

    def nueva_visita(cod_finca: str, fecha: str, tipo: str = "reconocimiento") -> dict:
        """Apunta una visita del técnico. fecha: AAAA-MM-DD. tipo: reconocimiento/plagas/poda."""
        key, kind = one(groves, cod_finca, "el código de finca"), one(VISITS, tipo.lower(), "el tipo")
        visits.append({"finca": key, "fecha": date.fromisoformat(str(fecha)).isoformat(), "tipo": kind})
        changes.append(["nueva_visita", *visits[-1].values()])
        return dict(visits[-1])

    def cargo_socio(num_socio: int, importe: float, concepto: str = "") -> str:
        """Cobra un importe en euros en la cuenta del socio."""
        key = one(members, num_socio, "el socio")
        debts[key] = euros(debts[key] + euros(importe))
        changes.append(["cargo_socio", key, euros(importe)])
        return f"Cargado. Debe {debts[key]:.2f}"

    def pagar_anticipo(num_socio: int, importe: float) -> str:
        """Ordena un anticipo al socio, en euros."""
        key = one(members, num_socio, "el socio")
        changes.append(["pagar_anticipo", key, euros(importe)])
        return "Anticipo incluido en la remesa del viernes"

    return [
        buscar_socio,
        lst_fincas,
        get_pedidos,
        agencias,
        deudas_suministros,
        agenda_tecnico,
        cambiar_estado_pedido,
        set_agencia,
        modif_cajas,
        nueva_visita,
        cargo_socio,
        pagar_anticipo,
    ], changes
