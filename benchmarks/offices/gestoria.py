"""A tax and payroll agency, in Spanish: a thin wrapper on a web API, with envelopes, opaque ids and compound keys.

This office is model-written. The people and firms are made up.
"""

import unicodedata
from datetime import date

EMPRESAS = {
    "c_7f3a": {"razonSocial": "Panadería Olmedilla SL", "cuotaMensual": 140.0, "deuda": 0.0},
    "c_19be": {"razonSocial": "Talleres Urquiza SL", "cuotaMensual": 210.0, "deuda": 630.0},
    "c_c204": {"razonSocial": "Clínica Dental Arenal SLP", "cuotaMensual": 185.0, "deuda": 185.0},
    "c_5d88": {"razonSocial": "Viveros La Solana SL", "cuotaMensual": 160.0, "deuda": 320.0},
}
PLANTILLA = [
    ("t_a41", "c_7f3a", "Cebrián Mora, Nuria", 19600.0, None),
    ("t_0c7", "c_7f3a", "Roldán Gil, Iván", 17800.0, None),
    ("t_e52", "c_19be", "Roldán Sáez, Marcos", 24500.0, None),
    ("t_93d", "c_19be", "Benali Ortiz, Samir", 22300.0, None),
    ("t_6b0", "c_c204", "Ferrer Luna, Paula", 26400.0, None),
    ("t_d18", "c_5d88", "Quispe Rojas, Edwin", 17250.0, None),
    ("t_27f", "c_5d88", "Pardo Nieto, Lucía", 18100.0, None),
    ("t_b65", "c_5d88", "Vega Campos, Tomás", 17250.0, "2026-02-28"),
]
MODELOS = [
    ("c_7f3a", "303", 1284.6, "pendiente"),
    ("c_7f3a", "111", 412.3, "pendiente"),
    ("c_19be", "303", 3920.15, "pendiente"),
    ("c_19be", "111", 1506.4, "presentado"),
    ("c_19be", "115", 684.0, "pendiente"),
    ("c_c204", "111", 935.75, "pendiente"),
    ("c_c204", "115", 855.0, "pendiente"),
    ("c_5d88", "303", 742.9, "presentado"),
]
HOY = "Hoy es lunes 13 de abril de 2026."
CHANGING = ["altaTrabajador", "bajaTrabajador", "putSalario", "putCuota", "marcarPresentado"]


def task(say, *changes, **rest):
    return {"kind": "act", "say": [say], "changes": list(changes), **rest}


def build(folder):
    return [
        task("ya he presentado el 303 de la panaderia, márcalo porfa", ["marcarPresentado", "c_7f3a", "303"]),
        task(
            "La Solana cierra. baja a todos los que sigan en plantilla con fecha 30 de abril",
            ["bajaTrabajador", "t_d18", "2026-04-30"],
            ["bajaTrabajador", "t_27f", "2026-04-30"],
            instructions=HOY,
        ),
        task(
            "alta en la clinica dental: Irene Galán Soto, empieza pasado mañana, 21.500 brutos al año",
            ["altaTrabajador", "c_c204", "galan irene soto", 21500.0, "2026-04-15"],
            instructions=HOY,
        ),
        task("a Roldán el de Urquiza le suben un 3% el sueldo, cámbialo", ["putSalario", "t_e52", 25235.0]),
        task(
            "si los del taller nos deben mas de 500 ponles la cuota a 230, si no a 220",
            ["putCuota", "c_19be", 230.0],
        ),
        task("cuanto suman los modelos q le quedan pendientes a Urquiza?", answer=4604.15),
        task("mira si Tomás Vega de los viveros sigue de alta, y si sigue dale de baja hoy", instructions=HOY),
        task(
            "acabo de mandar todos los 115 que faltaban, ponlos como presentados",
            ["marcarPresentado", "c_19be", "115"],
            ["marcarPresentado", "c_c204", "115"],
        ),
    ]


def words(text):
    bare = unicodedata.normalize("NFD", text).encode("ascii", "ignore").decode()
    return sorted(bare.lower().replace(",", " ").split())


def system():
    """Returns the office's functions, and the list of the changes that they make."""
    empresas = {key: {"id": key, **row} for key, row in EMPRESAS.items()}
    campos = ("id", "empresaId", "nombre", "brutoAnual", "fechaBaja")
    personas = {row[0]: dict(zip(campos, row, strict=True)) for row in PLANTILLA}
    modelos = {row[:2]: dict(zip(("empresaId", "modelo", "importe", "estado"), row, strict=True)) for row in MODELOS}
    changes = []

    def ficha(tabla, clave):
        if clave not in tabla:
            raise LookupError(f"404: no existe {clave}")
        return tabla[clave]

    def respuesta(filas):
        datos = [dict(fila) for fila in filas]
        return {"ok": True, "total": len(datos), "datos": datos}

    def getEmpresas(q: str = "") -> dict:
        """GET /empresas. q filtra por razón social. No trae cuota ni deuda."""
        halladas = [e for e in empresas.values() if all(w in " ".join(words(e["razonSocial"])) for w in words(q))]
        return respuesta({"id": e["id"], "razonSocial": e["razonSocial"]} for e in halladas)

    def getFicha(empresaId: str) -> dict:
        """GET /empresas/{id}. Cuota mensual que nos paga y deuda con la gestoría, en euros."""
        return {"ok": True, "datos": dict(ficha(empresas, empresaId))}

    def getTrabajadores(empresaId: str) -> dict:
        """GET /empresas/{id}/trabajadores. Incluye a los que ya causaron baja."""
        ficha(empresas, empresaId)
        return respuesta(p for p in personas.values() if p["empresaId"] == empresaId)

    def getModelos(empresaId: str | None = None, soloPendientes: bool = False) -> dict:
        """GET /modelos. Declaraciones del trimestre: 303 IVA, 111 retenciones, 115 alquileres."""
        if empresaId:
            ficha(empresas, empresaId)
        suyos = [m for m in modelos.values() if not empresaId or m["empresaId"] == empresaId]
        return respuesta(m for m in suyos if not soloPendientes or m["estado"] == "pendiente")

    def altaTrabajador(empresaId: str, nombre: str, brutoAnual: float, fechaAlta: str) -> dict:
        """POST /trabajadores. nombre con apellidos; fechaAlta AAAA-MM-DD."""
        ficha(empresas, empresaId)
        clave, bruto, fecha = f"t_f{len(personas):02}", float(brutoAnual), date.fromisoformat(fechaAlta).isoformat()
        personas[clave] = dict(zip(campos, (clave, empresaId, nombre, bruto, None), strict=True))
        changes.append(["altaTrabajador", empresaId, " ".join(words(nombre)), bruto, fecha])
        return {"ok": True, "id": clave}

    def bajaTrabajador(trabajadorId: str, fechaBaja: str) -> dict:
        """POST /trabajadores/{id}/baja. Fin de contrato; fechaBaja AAAA-MM-DD."""
        ficha(personas, trabajadorId)["fechaBaja"] = fecha = date.fromisoformat(fechaBaja).isoformat()
        changes.append(["bajaTrabajador", trabajadorId, fecha])
        return {"ok": True}

    def putSalario(trabajadorId: str, brutoAnual: float) -> dict:
        """PUT /trabajadores/{id}/salario"""
        ficha(personas, trabajadorId)["brutoAnual"] = bruto = round(float(brutoAnual), 2)
        changes.append(["putSalario", trabajadorId, bruto])
        return {"ok": True}

    def putCuota(empresaId: str, cuotaMensual: float) -> dict:
        """PUT /empresas/{id}/cuota"""
        ficha(empresas, empresaId)["cuotaMensual"] = cuota = round(float(cuotaMensual), 2)
        changes.append(["putCuota", empresaId, cuota])
        return {"ok": True}

    def marcarPresentado(empresaId: str, modelo: str) -> dict:
        """PATCH /modelos. modelo es el número de la declaración."""
        ficha(modelos, (empresaId, str(modelo)))["estado"] = "presentado"
        changes.append(["marcarPresentado", empresaId, str(modelo)])
        return {"ok": True}

    consultas = [getEmpresas, getFicha, getTrabajadores, getModelos]
    return [*consultas, altaTrabajador, bajaTrabajador, putSalario, putCuota, marcarPresentado], changes
