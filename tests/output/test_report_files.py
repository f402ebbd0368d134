import base64
import json
import re
import zipfile
from io import BytesIO
from pathlib import Path

import docx
import lxml.html
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from matplotlib.figure import Figure
from matplotlib.font_manager import findfont, get_font
from matplotlib.text import Text

from planact import Agent, PlanactError, Result, save_report
from planact.result import Source
from planact.testing import ScriptedModel, call

REPORT = """# Suppliers

## Prices

Alder is **cheapest** [1].

| Supplier | Price |
|---|---|
| Alder | 12.50 [1] |
| Birch | 14.00 [2] |

1. Sign with Alder.
2. Keep Birch.
"""
SOURCES = [
    Source(n=1, title="alder.md", url="/home/ann/alder.md", location="page 2", quote="Alder asks 12.50."),
    Source(n=2, title="Birch", url="https://birch.test/prices", quote="Birch asks 14.00."),
]
MARKUP = [
    "<script>alert(1)</script>",
    '<img src="https://site.test/a">',
    "![a](https://site.test/a)",
    "![a][b]\n\n[b]: https://site.test/a",
    "[a](javascript:alert(1))",
    "[a](file:///etc/hosts)",
    "<javascript:alert(1)>",
    "`<b>` and `` ` <img src=x> `",
    "| a |\n|---|\n| `x | <img src=x>` |",
    "> ```\n<iframe src=x>",
    '"><style>@import "https://site.test/a"</style>',
    "\\![a](https://site.test/a) \\\\![a](https://site.test/a)",
    "!\x00[a](https://site.test/a) <\x1bimg src=x> &#12; \ud800",
]
SALES = "region,month,amount\nNorth,2024-01,10\nSouth,2024-02,25\nEast,2024-03,40\nNorth,2024-03,7\n"
BY_REGION = "SELECT region, sum(amount) AS total FROM sales GROUP BY 1 ORDER BY 2 DESC"


def finished(answer, sources=(), **more):
    return Result(thread="t", status="done", stop_reason="answered", answer=answer, sources=sources, **more)


def saved(result, name):
    save_report(result, name)
    return Path(name).read_text("utf-8")


def live_parts(html):
    root = lxml.html.fromstring(f"<div>{html}</div>")
    allowed = (
        "div p a b em strong s code pre ul ol li blockquote br hr table thead tbody tr th td section span "
        "h1 h2 h3 h4 h5 h6"
    )
    tags = [node.tag for node in root.iter() if node.tag not in allowed.split()]
    return tags + [link for link in root.xpath("//@href") if not re.match("(?i)https?://|mailto:|#source-", link)]


def viewed(markdown):
    viewer = MarkdownIt("commonmark").enable("table")
    viewer.validateLink = lambda url: True
    return viewer.render(markdown)


def queried(query, answer, table=SALES):
    Path("sales.csv").write_text(table, "utf-8")
    return Agent(ScriptedModel([call("sql", query=query), answer]), tools=["sql"]).run("How are sales?")


def charts(result):
    return lxml.html.fromstring(saved(result, "report.html")).xpath("//figure/img")


def test_word_file_has_real_headings_tables_lists_and_sources():
    save_report(finished(REPORT, SOURCES), "report.docx")
    file = docx.Document("report.docx")
    paragraphs = [(paragraph.style.name, paragraph.text) for paragraph in file.paragraphs]
    assert paragraphs == [
        ("Heading 1", "Suppliers"),
        ("Heading 2", "Prices"),
        ("Normal", "Alder is cheapest [1]."),
        ("List Number", "Sign with Alder."),
        ("List Number", "Keep Birch."),
        ("Heading 2", "Sources"),
        ("Source", "[1]\talder.md, page 2"),
        ("Source Passage", "Alder asks 12.50."),
        ("Source", "[2]\tBirch, https://birch.test/prices"),
        ("Source Passage", "Birch asks 14.00."),
    ]
    assert [cell.text for cell in file.tables[0].columns[1].cells] == ["Price", "12.50 [1]", "14.00 [2]"]
    assert set(file.element.xpath("//w:hyperlink/@w:anchor")) == set(file.element.xpath("//w:bookmarkStart/@w:name"))


def test_page_links_each_marker_to_its_passage():
    page = lxml.html.fromstring(saved(finished(REPORT, SOURCES), "report.HTML"))
    assert page.findtext(".//title") == "Suppliers"
    assert page.xpath("//td/a/@href") == ["#source-1", "#source-2"]
    assert page.get_element_by_id("source-2").findtext("blockquote") == "Birch asks 14.00."
    assert not page.xpath("//script | //link | //@src")


def test_chinese_report_has_chinese_headings_and_bold_without_spaces():
    page = lxml.html.fromstring(saved(finished("**结论：**选择甲公司[1]。", SOURCES), "报告.html"))
    assert (page.get("lang"), page.findtext(".//strong"), page.findtext(".//h2")) == ("zh-CN", "结论：", "来源")


def test_other_endings_get_the_markdown_as_written():
    text = REPORT + "\nIf a < b, see [this](https://a.test/x) and `<b>`.\n\n```html\n<img src=x>\n```"
    assert saved(finished(text), "report.txt") == text + "\n"


@pytest.mark.parametrize("markup", MARKUP, ids=range(len(MARKUP)))
def test_markup_in_an_answer_or_a_source_stays_text(markup):
    source = Source.model_construct(n=1, title=markup, url=markup, location=markup, quote=markup)
    result = finished("", [source]).model_copy(update={"answer": f"See [1].\n\n{markup}"})
    assert live_parts(viewed(saved(result, "report.md"))) == []
    assert live_parts(saved(result, "report.html").partition("<main>")[2].rpartition("</main>")[0]) == []
    save_report(result, "report.docx")
    links = [link for link in docx.Document("report.docx").part.rels.values() if link.is_external]
    assert all(link.reltype.endswith("/hyperlink") and link.target_ref.startswith("https://") for link in links)
    assert not re.search(b"<w:(fld|instrText|drawing|object)", zipfile.ZipFile("report.docx").read("word/document.xml"))


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from([*MARKUP[:-1], *"`\\|![]()\n ", "```", "\n\n", "    ", "> ", "- ", "https://a.test/"])))
def test_no_mix_of_markup_comes_alive_in_markdown(pieces):
    assert live_parts(viewed(saved(finished("".join(pieces), SOURCES), "report.md"))) == []


def test_block_that_a_viewer_would_draw_is_plain_code():
    assert saved(finished("```mermaid\ngraph A\n```"), "report.md") == "```\ngraph A\n```\n"


@pytest.mark.parametrize("name", ["answer.json", "answer.md"])
def test_typed_answer_is_saved_without_loss(name):
    output = {"note": "<img src=x> ![a](b) \x1b 中"}
    text = saved(finished("", output=output), name)
    assert json.loads(text) == output
    assert name.endswith("json") or live_parts(viewed(text)) == []


def test_command_writes_the_format_that_the_ending_names(cli, ollama):
    ollama.replies = ["Bears are fewer."]
    assert cli("run", "-o", "report.docx", "How are the bears?").out == "Bears are fewer.\n"
    assert [paragraph.text for paragraph in docx.Document("report.docx").paragraphs] == ["Bears are fewer."]


@pytest.mark.parametrize("name", ["report.pdf", "report.PDF", "report.xlsx", "report.doc"])
def test_other_binary_formats_are_refused_before_the_run(cli, ollama, name):
    refused = cli("run", "-o", name, "Go.")
    assert (refused.status, ollama.requests) == (1, [])
    assert ".docx, .html or .md" in refused.err
    with pytest.raises(PlanactError, match="does not make"):
        save_report(finished("Done."), name)
    assert not Path(name).exists()


def test_waiting_run_is_not_saved():
    with pytest.raises(PlanactError, match="Resume"):
        save_report(finished("").model_copy(update={"status": "waiting"}), "report.md")


def test_chart_shows_the_querys_figures_and_not_the_models():
    result = queried(BY_REGION, "East leads [1].\n\n| Region | Total |\n|---|---|\n| East | 999 |")
    (chart,) = charts(result)
    assert chart.get("alt") == "total: East 40; South 25; North 17"
    picture = base64.b64decode(chart.get("src").removeprefix("data:image/png;base64,"))
    save_report(result, "report.docx")
    assert zipfile.ZipFile(BytesIO(Path("report.docx").read_bytes())).read("word/media/image1.png") == picture


def test_grouped_table_query_gets_a_chart():
    Path("sales.csv").write_text(SALES)
    asked = call("query_table", path="sales.csv", group_by="month", calculate="sum(amount)")
    result = Agent(ScriptedModel([asked, "2024-03 was best, at 47 [1]."]), tools=["query_table"]).run("Best month?")
    assert "2024-03 47" in charts(result)[0].get("alt")


@pytest.mark.parametrize(
    "query",
    [
        "SELECT sum(amount) FROM sales",
        "SELECT 'North', 5 FROM sales UNION SELECT 'East', 6 FROM sales UNION SELECT 'South', 7 FROM sales",
        "SELECT DISTINCT region, CASE region WHEN 'North' THEN 5 WHEN 'East' THEN 6 ELSE 7 END FROM sales",
    ],
)
def test_no_chart_of_one_figure_or_of_figures_typed_into_the_query(query):
    result = queried(query, "North, East and South sold [1].")
    assert result.sources and not result.calls[0].error
    assert charts(result) == []


def test_chinese_labels_are_drawn_in_a_font_that_has_them(monkeypatch):
    drawn, save = {}, Figure.savefig

    def note_fonts(figure, *args, **options):
        save(figure, *args, **options)
        drawn.update({text.get_text(): findfont(text.get_fontproperties()) for text in figure.findobj(Text)})

    monkeypatch.setattr(Figure, "savefig", note_fonts)
    table = "地区,金额\n华北,10\n华南,25\n臺灣,40\n"
    assert len(charts(queried("SELECT 地区, sum(金额) AS 合计 FROM sales GROUP BY 1", "华南是25[1]。", table))) == 1
    for label in ("华北", "臺灣", "合计"):
        assert all(get_font(drawn[label]).get_char_index(ord(character)) for character in label)
