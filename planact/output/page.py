"""A result as one offline HTML page."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape
from importlib.resources import files

from jinja2 import Environment, StrictUndefined
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import OptionsDict

from planact.errors import one_line
from planact.output.document import Document, Figure, compose
from planact.result import Result

_TOOLTIP_CHARACTERS = 300


def to_page(result: Result, name: str) -> str:
    document = compose(result, name)
    template, style = (files("planact.output").joinpath(file).read_text("utf-8") for file in ("page.html", "page.css"))
    options = OptionsDict({"breaks": True, "xhtmlOut": False, "langPrefix": "language-", "highlight": None})  # type: ignore[typeddict-item]
    body = _Renderer(document).render(document.tokens, options, {})
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    return environment.from_string(template).render(document=document, body=body, style=style)


class _Renderer(RendererHTML):
    """Each public method renders the tokens of its name."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._sources = {entry.n: entry for entry in document.sources}

    def marker(self, tokens: Sequence[Token], at: int, *_: object) -> str:
        return self._link(int(tokens[at].content))

    def figure(self, tokens: Sequence[Token], at: int, *_: object) -> str:
        figure: Figure = tokens[at].meta["figure"]
        picture = b64encode(figure.png).decode()
        return (
            f'<figure><img alt="{escape(figure.description)}" src="data:image/png;base64,{picture}">'
            f"<figcaption>{escape(figure.caption)} {self._link(figure.source)}</figcaption></figure>\n"
        )

    def table_open(self, *_: object) -> str:
        return '<div class="wide"><table>\n'

    def table_close(self, *_: object) -> str:
        return "</table></div>\n"

    def _link(self, n: int) -> str:
        entry = self._sources[n]
        tooltip = one_line(f"{entry.title}: {entry.passage}".removesuffix(": ") or n, _TOOLTIP_CHARACTERS)
        return f'<a class="marker" href="#source-{n}" title="{escape(tooltip)}">[{n}]</a>'
