"""An optician's shop that works in Spanish: a few files, its orders and stock system, and everyday tasks on them.

The world and its tasks are model-written. Everything in it is invented.
"""

import unicodedata
from datetime import date
from pathlib import Path

from office_files import pdf, word

HOY = "Hoy es martes 14 de abril de 2026."
TARIFA = """Óptica Valdeluz: tarifa de taller 2026
Precios por trabajo, con IVA. Se cargan en la cuenta del cliente.
Cambio de plaquetas: 6,50 euros el par. Cambio de una varilla: 19 euros.
Soldadura de montura metálica: 23,50 euros. Si es de titanio: 41 euros.
El ajuste y la limpieza por ultrasonidos no se cobran."""
NORMAS = """
# Normas de mostrador
## Convenios
Los socios del Club Ciclista tienen un 8 % de descuento sobre el importe del encargo.
Los afiliados a la Mutua del Ferrocarril tienen un 15 %. Los descuentos no se acumulan.
## Controles de adaptación
Con progresivas, el control se cita a los 21 días naturales de la entrega. Con lentillas, a los 10 días.
## Recogidas
Los encargos terminados se guardan 90 días en el cajón del mostrador.
"""
CLIENTES = [
    (301, "Amparo Requena Gil", "600 010 231"),
    (302, "Joaquín Beltrán Soto", "600 010 874"),
    (303, "Nuria Beltrán Ochoa", "600 010 459"),
    (304, "Fermín Lacasa Ríos", "600 010 612"),
    (305, "Inés Carrasco Vela", "600 010 908"),
    (306, "Óscar Tejada Mur", "600 010 145"),
    (307, "Pilar Zamora Cano", "600 010 783"),
    (308, "Hugo Salcedo Prat", "600 010 327"),
    (309, "Marisa Quiroga Leal", "600 010 566"),
]
LABORATORIOS = {"L1": "Lentisur", "L2": "Cristalia", "L3": "Ópticos del Cierzo"}
CAMPOS = ("num", "id_cliente", "trabajo", "lab", "estado", "importe", "a_cuenta", "pedido_el", "entregado_el")
ENCARGOS = [
    (8110, 301, "monofocales", "L1", "entregado", 142.0, 142.0, "2026-02-09", "2026-02-17"),
    (8114, 307, "progresivas", "L2", "entregado", 455.0, 455.0, "2026-03-23", "2026-04-06"),
    (8117, 304, "progresivas", "L1", "listo", 389.0, 120.0, "2026-03-26", None),
    (8121, 302, "sol graduadas", "L2", "listo", 176.5, 50.0, "2026-03-30", None),
    (8123, 305, "progresivas", "L3", "en_lab", 420.0, 100.0, "2026-03-31", None),
    (8126, 301, "sol graduadas", "L1", "en_lab", 198.0, 60.0, "2026-04-01", None),
    (8128, 303, "lentillas", "L2", "en_lab", 84.0, 0.0, "2026-04-06", None),
    (8131, 306, "monofocales", "L3", "en_lab", 165.0, 40.0, "2026-04-07", None),
    (8133, 301, "progresivas", "L2", "en_lab", 510.0, 200.0, "2026-04-08", None),
    (8136, 308, "monofocales", "L1", "en_lab", 130.0, 30.0, "2026-04-09", None),
    (8138, 309, "progresivas", "L3", "en_lab", 360.0, 90.0, "2026-04-10", None),
    (8140, 308, "lentillas", "L3", "anulado", 72.0, 0.0, "2026-04-10", None),
]
MONTURAS = [
    ("M-11", "Albor", "Duna carey", 89.0, 4),
    ("M-12", "Albor", "Duna negra", 89.0, 7),
    ("M-20", "Nerea", "Brisa", 120.0, 2),
    ("M-21", "Nerea", "Cala", 135.0, 0),
    ("M-22", "Nerea", "Faro", 150.0, 5),
    ("M-30", "Pizco", "Grillo infantil", 54.0, 9),
    ("M-31", "Pizco", "Lince infantil", 62.0, 3),
]
CHANGING = ["cambiar_estado", "mandarALab", "mod_importe", "act_montura", "nueva_cita", "cargo_cta"]


def llano(texto):
    return unicodedata.normalize("NFD", str(texto)).encode("ascii", "ignore").decode().lower()


def system():
    """The shop's functions, and the list in which they record what they change."""
    clientes = {c[0]: dict(zip(("id_cliente", "nombre", "tfno"), c, strict=True)) for c in CLIENTES}
    encargos = {e[0]: dict(zip(CAMPOS, e, strict=True)) for e in ENCARGOS}
    monturas = {m[0]: dict(zip(("ref", "marca", "modelo", "pvp", "uds"), m, strict=True)) for m in MONTURAS}
    citas = [{"id_cliente": 306, "fecha": "2026-04-16", "hora": "10:00", "motivo": "graduacion"}]
    estados, changes = ("en_lab", "listo", "entregado", "anulado"), []

    def clave(valor, validos, que):
        hallados = [v for v in validos if llano(v) == llano(valor)]
        if not hallados:
            raise ValueError(f"No existe {que} {valor!r}")
        return hallados[0]

    def buscaCliente(texto: str) -> list[dict]:
        """Clientes por nombre o apellidos (vale un trozo, con o sin tildes)."""
        return [dict(c) for c in clientes.values() if all(p in llano(c["nombre"]) for p in llano(texto).split())]

    def ver_encargos(id_cliente: int | None = None, estado: str = "", lab: str = "", pagina: int = 1) -> dict:
        """Encargos, de 5 en 5. estado: en_lab, listo, entregado o anulado. lab: código del laboratorio.

        a_cuenta es lo que el cliente ya ha pagado del importe.
        """
        filtro = {
            "id_cliente": id_cliente and clave(id_cliente, clientes, "el cliente"),
            "estado": estado and clave(estado, estados, "el estado"),
            "lab": lab and clave(lab, LABORATORIOS, "el código de laboratorio"),
        }
        filas = [dict(e) for e in encargos.values() if all(e[k] == v for k, v in filtro.items() if v)]
        pagina = max(int(pagina), 1)
        return {"encargos": filas[5 * pagina - 5 : 5 * pagina], "pagina": pagina, "paginas": (len(filas) + 4) // 5}

    def labs() -> list[dict]:
        return [{"codigo": codigo, "nombre": nombre} for codigo, nombre in LABORATORIOS.items()]

    def stock_monturas(marca: str = "") -> list[dict]:
        """monturas de la tienda, con precio y unidades"""
        return [dict(m) for m in monturas.values() if llano(marca or "") in llano(m["marca"])]

    def agenda_gab() -> list[dict]:
        """Citas del gabinete."""
        return [dict(c) for c in citas]

    def cambiar_estado(num: int, estado: str) -> dict:
        """Estado de un encargo: en_lab, listo (ya en tienda, sin recoger), entregado o anulado."""
        num, estado = clave(num, encargos, "el encargo"), clave(estado, estados, "el estado")
        encargos[num]["estado"] = estado
        changes.append(["cambiar_estado", num, estado])
        return dict(encargos[num])

    def mandarALab(num: int, cod_lab: str) -> str:
        """Pasa un encargo a otro laboratorio."""
        num, cod_lab = clave(num, encargos, "el encargo"), clave(cod_lab, LABORATORIOS, "el código de laboratorio")
        encargos[num]["lab"] = cod_lab
        changes.append(["mandarALab", num, cod_lab])
        return "Hecho"

    def mod_importe(num: int, importe: float) -> dict:
        """Guarda el nuevo importe total del encargo, en euros."""
        num = clave(num, encargos, "el encargo")
        encargos[num]["importe"] = round(float(importe), 2)
        changes.append(["mod_importe", num, encargos[num]["importe"]])
        return dict(encargos[num])

    def act_montura(ref: str, pvp: float | None = None, uds: int | None = None) -> dict:
        """Sobrescribe el precio y/o las unidades en stock. Lo que no se pasa queda igual."""
        montura = monturas[clave(ref, monturas, "la referencia")]
        nuevo = {"pvp": None if pvp is None else round(float(pvp), 2), "uds": None if uds is None else int(uds)}
        for campo, valor in nuevo.items():
            if valor is not None and valor != montura[campo]:
                montura[campo] = valor
                changes.append(["act_montura", montura["ref"], campo, valor])
        return dict(montura)

    def nueva_cita(id_cliente: int, fecha: str, hora: str, motivo: str) -> dict:
        """Cita en gabinete. fecha AAAA-MM-DD, hora HH:MM, motivo: graduacion, control o tension."""
        horas, minutos = str(hora).split(":")[:2]
        cita = {
            "id_cliente": clave(id_cliente, clientes, "el cliente"),
            "fecha": date.fromisoformat(str(fecha)).isoformat(),
            "hora": f"{int(horas):02}:{int(minutos):02}",
            "motivo": clave(motivo, ("graduacion", "control", "tension"), "el motivo"),
        }
        citas.append(cita)
        changes.append(["nueva_cita", *cita.values()])
        return dict(cita)

    def cargo_cta(id_cliente: int, euros: float, concepto: str = "") -> str:
        """Cargo suelto (arreglos, líquidos...) en la cuenta del cliente."""
        changes.append(["cargo_cta", clave(id_cliente, clientes, "el cliente"), round(float(euros), 2)])
        return "Cargo anotado"

    consultas = [buscaCliente, ver_encargos, labs, stock_monturas, agenda_gab]
    return [*consultas, cambiar_estado, mandarALab, mod_importe, act_montura, nueva_cita, cargo_cta], changes


def build(folder):
    """Writes the files, and returns the tasks."""
    Path(folder, "tarifa taller 2026.pdf").write_bytes(pdf(TARIFA))
    Path(folder, "Normas mostrador (def).docx").write_bytes(word(NORMAS))

    def task(say, *changes, kind="act", **outcome):
        return {"kind": kind, "say": [say], "instructions": HOY, "changes": list(changes), **outcome}

    return [
        task("fermin lacasa acaba de llevarse sus gafas, apuntalo", ["cambiar_estado", 8117, "entregado"]),
        task("han llegado del lab las de sol de Amparo Requena, ponlas listas", ["cambiar_estado", 8126, "listo"]),
        task(
            "a los del Cierzo se les ha roto la biseladora, todo lo q tengan en laboratorio pasalo a Lentisur",
            *(["mandarALab", num, "L1"] for num in (8123, 8131, 8138)),
        ),
        task("nos han traido 6 duna carey mas, sumalas al stock", ["act_montura", "M-11", "uds", 10]),
        task(
            "sube un 6% las monturas Nerea menos la Faro",
            ["act_montura", "M-20", "pvp", 127.2],
            ["act_montura", "M-21", "pvp", 143.1],
        ),
        task(
            "Ha llamado Nuria Beltrán, que con el lío de la mudanza no ve ni los carteles. "
            "Dale cita para graduarse pasado mañana a las 17:30",
            ["nueva_cita", 303, "2026-04-16", "17:30", "graduacion"],
        ),
        task(
            "si lo de Inés Carrasco sigue en el laboratorio quitale 35€ del importe por el retraso",
            ["mod_importe", 8123, 385.0],
        ),
        task("de los encargos q siguen en Cristalia anula el mas antiguo", ["cambiar_estado", 8128, "anulado"]),
        task(
            "Hugo Salcedo se lleva 3 botes de liquido a 8,90 cada uno, cargaselo en cuenta en un solo apunte",
            ["cargo_cta", 308, 26.7],
        ),
        task("cuanto nos queda por cobrar en total de los encargos que estan en laboratorio?", answer=1347),
        task("pasame el tfno de quien tiene el encargo mas caro", answer=["010 231", "010231", "01 02 31"]),
        task(
            "si Marisa Quiroga ha dejado menos de 50 a cuenta anula su encargo, si no dime cuanto le falta por pagar",
            answer=270,
        ),
        task("anula las progresivas de Ramiro Escudero, q se lo ha pensado mejor"),
        task(
            "a joaquin beltran le hemos soldado la montura, es de titanio. cargale lo que marque la tarifa",
            ["cargo_cta", 302, 41.0],
            kind="mixed",
        ),
        task(
            "Óscar Tejada es de la mutua del ferrocarril y no le hicimos el dto, aplicaselo a su encargo",
            ["mod_importe", 8131, 140.25],
            kind="mixed",
        ),
        task(
            "cita a Pilar Zamora para el control de sus progresivas el dia que toque segun las normas, a las 11",
            ["nueva_cita", 307, "2026-04-27", "11:00", "control"],
            kind="mixed",
        ),
    ]
