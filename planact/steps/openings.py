"""The forms that a run's tasks will mostly need, so that a server can read their fixed starts before the first task."""

from collections.abc import Iterator

from planact.loop.hooks import Run
from planact.models.form import Form, fields
from planact.steps import calculate, choose, editions, hop, query, reading, returned, sifting, wants
from planact.steps.asking import form_of
from planact.steps.orient import is_on, possible
from planact.steps.select import finding, parts, step, values

_FORMS = {
    "read": [(hop, "split"), (wants, ""), (sifting, ""), (editions, "file"), (reading, "")],
    "select": [
        (step, "action"),
        (parts, "parts"),
        (step, "split"),
        (values, "arguments"),
        (finding, "where"),
        (returned, ""),
    ],
    "calculate": [(calculate, "")],
    "query": [(query, "")],
}


def usual_forms(run: Run, placeholder: str) -> Iterator[Form]:
    """The most used come first, since a task may come before all are read."""
    kinds = possible(run)
    if kinds and kinds != ["select"]:
        yield choose.kind_form(run, kinds)
    kinds += ["calculate"] * ("read" in kinds and is_on(run, "calculate"))
    for module, prompt in (form for kind, forms in _FORMS.items() if kind in kinds for form in forms):
        yield form_of(str(module.__file__), [placeholder], fields(), prompt)
