import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from planact.errors import ToolError
from planact.formats import decode, encoding_of, limits, read_sections
from planact.text.sections import Section
from tests.formats.samples import PICTURE, docx, paragraph, pdf, table, text_of, zipped

SIMPLIFIED = ["你好，世界", "玫瑰的价格是3.5元", "会议在周三", "name,城市\nAnn,北京"]
TRADITIONAL = ["你好，世界", "玫瑰的價格是3.5元", "會議在週三", "臺灣天氣", "name,城市\nAnn,高雄"]
WESTERN = ["café", "Müller", "informação", "Ångström", "£5", "Die Größe der Räume ist für uns „zu klein“ – 20 €."]
PROSE = "Roses need six hours of sun each day, and a soil that drains well after the heavy rains of spring. "


@pytest.mark.parametrize(
    ("encoding", "lines"),
    [
        ("gb18030", SIMPLIFIED),
        ("big5", TRADITIONAL),
        ("cp1252", WESTERN),
        *((name, SIMPLIFIED + TRADITIONAL + WESTERN) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-32")),
        (
            "utf-8",
            ["да", "Łódź", "π ≈ 3", "😀", "\x1b[31mred\x1b[0m", "Ω", "ő", "a~{bc~}d", "name,price\nRose\x00,3.5\n"],
        ),
        (
            "cp1250",
            [
                "Ł. Nowak, Łódź, ul. Główna",
                "Róże potrzebują sześciu godzin słońca dziennie i gleby, która dobrze przepuszcza wodę.",
            ],
        ),
        ("cp1254", ["Güller her gün altı saat güneşe ve suyu iyi geçiren bir toprağa ihtiyaç duyar."]),
        ("cp949", ["장미는 매일 여섯 시간의 햇빛과 물이 잘 빠지는 흙이 필요합니다."]),
        ("cp874", ["กุหลาบต้องการแสงแดดวันละหกชั่วโมงและดินที่ระบายน้ำได้ดี"]),
        ("cp1251", ["Розам нужно шесть часов солнца каждый день и почва, которая хорошо пропускает воду."]),
        ("cp932", ["バラには毎日六時間の日光と、水はけのよい土が必要です。春の大雨のあとは特に注意してください。"]),
    ],
)
def test_one_short_line_is_decoded(encoding, lines):
    assert [decode(line.encode(encoding)) for line in lines] == lines


@pytest.mark.parametrize(("ending", "encoding"), [("价格", "utf-8"), ("Müller", "cp1252")])
def test_encoding_that_shows_only_late_is_found(ending, encoding):
    assert decode((PROSE * 3000 + ending).encode(encoding)).endswith(ending)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_without_its_mark_has_to_be_named(encoding):
    data = "The meeting is on Wednesday: 会议在周三".encode(encoding)
    with pytest.raises(ToolError, match="UTF-16 text, name that with --encoding"):
        decode(data)
    assert decode(data, encoding) == "The meeting is on Wednesday: 会议在周三"


@pytest.mark.parametrize("price", ["£{}", "£ {}", "{} €", "¥{}"])
def test_currency_sign_is_not_taken_for_a_letter(price):
    text = "item,cost" + "".join(f"\r\npen,{price.format(n)}" for n in range(100))
    assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030"])
def test_encoding_is_named_as_python_names_it(encoding):
    assert encoding_of("玫瑰的价格是3.5元".encode(encoding)) == encoding


@pytest.mark.parametrize(
    ("header", "encoding"),
    [("订单号,日期,单价", "gbk"), ("ref,day,£ each", "cp1252"), ("Nr;Größe;€", "cp1252"), ("Номер;Цена", "cp1251")],
)
def test_table_of_figures_keeps_its_few_letters(header, encoding):
    text = header + "".join(f"\r\n{1000 + n},2026-01-{n % 28 + 1:02},{n * 1.5},paid" for n in range(300))
    assert decode(text.encode(encoding)) == text


def test_ascii_counts_as_utf8():
    assert encoding_of(b"plain") == encoding_of(b"") == "utf-8"


def test_text_cut_inside_a_character_keeps_the_rest():
    assert decode(("玫瑰的价格是三元" * 50).encode()[:-1]).endswith("玫瑰的价格是三\ufffd")


def test_named_utf8_keeps_the_text_around_a_stray_byte():
    assert decode(b"\xe9 " + "Müller".encode(), "utf-8") == "\ufffd Müller"


@pytest.mark.parametrize(
    ("encoding", "declared"),
    [("gb18030", "GB2312"), ("utf-8", "ISO-8859-1"), ("utf-8", "gbk"), ("gb18030", "ascii"), ("gb18030", "hex")],
)
def test_loose_or_wrong_declaration_is_survived(encoding, declared):
    assert decode("朱镕基的讲话".encode(encoding), declared) == "朱镕基的讲话"


def test_declared_charset_comes_first():
    assert decode("да".encode("koi8-r"), "koi8-r") == "да"
    assert text_of('<meta charset="koi8-r"><p>да'.encode("koi8-r"), "a.html") == "да"


def test_text_is_unchanged_but_for_line_ends():
    assert read_sections(b"  a <b>\r\n\r\tb \r\n", "a.md") == ("", [Section("  a <b>\n\n\tb \n")])


@pytest.mark.parametrize(
    ("data", "name", "why"),
    [
        (b"\x89PNG\r\n\x1a\n", "a.txt", "picture"),
        (random.Random(1).randbytes(3000), "a.txt", "binary"),
        (bytes(range(256)), "a.dat", "binary"),
        (bytes(100), "a.txt", "binary"),
        (b"\x00\x01\x02\x03", "a.bin", "binary"),
        (zipped({"a.txt": "a"}), "a.zip", "binary"),
        (pdf(PICTURE, PICTURE), "a.pdf", "scanned"),
        (
            pdf("a", trailer=f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>"),
            "a.pdf",
            "encrypted",
        ),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + "EncryptedPackage".encode("utf-16-le"), "a.docx", "encrypted"),
        (b"%PDF-1.4 and no more", "a.pdf", "damaged"),
        (b"not a document", "a.docx", "damaged"),
        (docx(paragraph("a"))[:-30], "a.docx", "damaged"),
        (docx("<w:p>"), "a.docx", "damaged"),
        (docx("<w:p>" * 5000 + "</w:p>" * 5000), "a.docx", "damaged"),
        (docx(paragraph("&a;"), '<!DOCTYPE d [<!ENTITY a "b">]>'), "a.docx", "damaged"),
        (docx("<a/>" * limits.MAX_MARKUP_TAGS), "a.docx", "too large"),
        (pdf(*["a"] * (limits.MAX_PAGES + 1)), "a.pdf", "3,000 pages"),
        (b"<table><tr>" + b"<td colspan=64 rowspan=999>a" * 300 + b"<tr>" * 99, "a.html", "too large"),
        (b"<p>" * (limits.MAX_HTML_TAGS + 1), "a.html", "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_says_why(data, name, why):
    with pytest.raises(ToolError, match=f"{name}.*{why}"):
        read_sections(data, name)


@pytest.mark.parametrize(
    ("module", "data"),
    [("archive", zipped({"xl/workbook.xml": " " * 50_000})), ("pages.pdf", pdf(b" " * 50_000))],
    ids=["archive", "pdf"],
)
def test_bomb_is_refused(module, data, monkeypatch):
    monkeypatch.setattr(f"planact.formats.{module}.MAX_UNPACKED_BYTES", 10_000)
    with pytest.raises(ToolError, match="too large"):
        read_sections(data, "a")


def test_pdf_pages_keep_their_numbers_and_a_scanned_one_is_named():
    assert read_sections(pdf("One", b"", PICTURE, "Four"), "download")[1] == [
        Section("One", "page 1"),
        Section("(scanned page or picture, not read)", "page 3"),
        Section("Four", "page 4"),
    ]


def test_pdfs_are_read_in_parallel():
    with ThreadPoolExecutor(8) as pool:
        texts = list(pool.map(lambda n: text_of(pdf(*[f"N{n}"] * 5), "a.pdf"), range(40)))
    assert texts == ["\n".join([f"N{n}"] * 5) for n in range(40)]


def test_docx_rows_keep_their_headers():
    rows = table(["Shop", "花", "Price"], ["North", "玫瑰", "3.5"], [None, "Lily", "4"])
    assert text_of(docx(paragraph("Before") + rows + paragraph("After")), "unnamed").splitlines() == [
        "Before",
        "",
        "Shop | 花 | Price",
        "Shop: North | 花: 玫瑰 | Price: 3.5",
        "Shop: North | 花: Lily | Price: 4",
        "",
        "After",
    ]


def test_form_is_not_given_headers():
    assert text_of(docx(table(["Name", "Ann"], ["Age", "30"], ["City", "Rome"])), "a.docx").endswith("\nCity | Rome")


def test_docx_is_read_with_changes_accepted_and_notes():
    body = (
        "<w:p><w:r><w:t>Pay </w:t></w:r><w:del><w:r><w:delText>5</w:delText></w:r></w:del>"
        '<w:ins><w:r><w:t>7</w:t><w:footnoteReference w:id="2"/></w:r></w:ins></w:p>'
    )
    data = docx(body, footnotes=f'<w:footnote w:id="2">{paragraph("Euros")}</w:footnote>')
    assert read_sections(data, "a.docx")[1] == [Section("Pay 7 (note 2)"), Section("(note 2) Euros", "footnotes")]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<!DOCTYPE html><title>T</title><script>x()</script><p>Open at <b>9</b>.<p>好", "Open at 9.\n好"),
        ("<html><body><nav>Only this</nav></body></html>", "Only this"),
        ("<html><body><p hidden>No</p>10<sup>2</sup></body></html> m", "10^2 m"),
        ("<html><pre>if a:\n    b</pre>", "if a:\n    b"),
        pytest.param("<html>" + "<div>" * 3000 + "Deep<p>End", "Deep\nEnd", id="unclosed"),
        ("<html><!-- nothing -->", ""),
    ],
)
def test_short_page_is_kept(markup, text):
    assert text_of(markup.encode(), "page") == text


def test_long_page_gives_its_main_text_and_tables():
    article = "".join(f"<p>{n}. {PROSE * 2}</p>" for n in range(10))
    markup = f"""<html><head><title>Roses</title></head><body><nav><a href="/">Home</a></nav>
        <div class="sidebar"><a href="/ad">Buy gold</a></div><article>{article}</article><table>
        <tr><th rowspan=2>Kind<th colspan=2>Price<tr><th>May<th>June
        <tr><td>Red<td rowspan=2>3<td>4<tr><td>White<td>5</table><footer>Imprint</footer></body></html>"""
    title, [(text, _)] = read_sections(markup.encode(), "a.pdf", media_type="text/html; charset=utf-8")
    assert title == "Roses"
    assert text.count("six hours") == 20
    assert text.count("Kind: White | Price May: 3 | Price June: 5") == 1
    assert not any(clutter in text for clutter in ("Home", "Buy gold", "Imprint"))


def test_csv_rows_keep_their_headers():
    text = text_of("花名,价格\r\n红色的玫瑰,3.5\r\n".encode("gb18030"), "a.csv")
    assert all(word in text for word in ("花", "价格", "玫瑰", "3.5"))


@settings(max_examples=150)
@given(
    st.sampled_from([pdf("One"), docx(table("abc", "def")), b"<html><table><tr><td>a&#1;<td>b<tr><td>1<td>2</table>"]),
    st.integers(0, 600),
    st.binary(min_size=1, max_size=4),
)
def test_damage_gives_text_or_a_tool_error(data, at, noise):
    with suppress(ToolError):
        assert isinstance(text_of(data[:at] + noise + data[at + len(noise) :], "a"), str)
