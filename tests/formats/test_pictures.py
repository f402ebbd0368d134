import io
import sys

import docx
import pytest
from PIL import Image, ImageDraw, ImageFont

from planact.errors import ToolError
from planact.formats import read_sections
from tests.formats import samples
from tests.formats.samples import pdf, text_of

NOT_READ = "(scanned page or picture, not read)"
ROWS = [["Item", "Count", "Price"], ["Berth", "2", "40.50"], ["Crane", "1", "99.00"]]
TABLE = "Item | Count | Price\nItem: Berth | Count: 2 | Price: 40.50\nItem: Crane | Count: 1 | Price: 99.00"
PROSE = b"".join(
    b"BT /F 10 Tf 50 %d Td (Roses need six hours of sun each day.) Tj ET\n" % y for y in range(700, 600, -12)
)


def picture(rows=ROWS):
    image = Image.new("L", (800, 200), 255)
    for line, row in enumerate(rows):
        for column, text in enumerate(row):
            ImageDraw.Draw(image).text((40 + 250 * column, 30 + 45 * line), text, font=ImageFont.load_default(26))
    return image


def saved(image, form="png", **options):
    image.save(buffer := io.BytesIO(), form, **options)
    return buffer.getvalue()


def placed(width=600, height=150, y=300):
    inline = b"BI /W 800 /H 200 /BPC 8 /CS /G /F /AHx ID %s> EI" % picture().tobytes().hex().encode()
    return b"q %d 0 0 %d 0 %d cm %s Q\n" % (width, height, y, inline)


def word(image):
    document = docx.Document()
    document.add_paragraph("The fees:")
    document.add_picture(io.BytesIO(saved(image)))
    document.save(buffer := io.BytesIO())
    return buffer.getvalue()


def deck():
    shown = '<p:pic><p:blipFill><a:blip r:embed="r0"/></p:blipFill></p:pic>'
    links = samples.links(("image", "../media/a.png"))
    files = {"ppt/slides/_rels/slide1.xml.rels": links, "ppt/media/a.png": saved(picture())}
    return samples.zipped(samples.unzipped(samples.pptx(samples.shape("The fees:") + shown)) | files)


FRAME = '<text:p>The fees:<draw:frame><draw:image xlink:href="Pictures/a.png"/></draw:frame></text:p>'
STAMP = b"BT /F 10 Tf 400 310 Td (The fees:) Tj ET"
DOCUMENTS = {
    "a.docx": word(picture()),
    "a.pptx": deck(),
    "a.odt": samples.odt(FRAME, files={"Pictures/a.png": saved(picture())}),
    "a.rtf": samples.rtf(rf"The fees:{{\pict\pngblip {saved(picture()).hex()}}}"),
    "a.epub": samples.epub('<p>The fees:</p><img src="a.png"/>', files={"text/a.png": saved(picture())}),
    "a.eml": bytes(samples.mail("The fees:", files={"a.png": saved(picture())})),
    "stamped.pdf": pdf(placed() + STAMP),
    "pasted.pdf": pdf(PROSE + placed() + STAMP),
}


@pytest.fixture
def without_ocr(monkeypatch):
    monkeypatch.setitem(sys.modules, "rapidocr", None)


@pytest.mark.parametrize("name", DOCUMENTS)
def test_picture_is_named_as_not_read_with_the_command_that_adds_ocr(name, without_ocr):
    text = text_of(DOCUMENTS[name], name)
    assert "The fees:" in text and NOT_READ in text
    assert "pip install" in text and "[ocr]" in text


@pytest.mark.parametrize("data", [saved(picture()), pdf(placed(), placed())], ids=["png", "pdf"])
def test_file_of_pictures_alone_is_refused_with_that_command(data, without_ocr):
    with pytest.raises(ToolError, match=r"only scanned pages.*pip install.*\[ocr\]"):
        read_sections(data, "a")


@pytest.mark.parametrize(
    "data",
    [word(Image.new("L", (64, 64))), pdf(PROSE + placed(120, 40)), pdf(placed(612, 792, 0) + PROSE)],
    ids=["icon", "logo", "background"],
)
def test_decoration_is_not_named(data, without_ocr):
    assert "not read" not in text_of(data, "a")


@pytest.mark.parametrize("name", DOCUMENTS)
def test_picture_in_a_document_is_read_with_its_table(name):
    text = text_of(DOCUMENTS[name], name)
    assert text.count("The fees:") == 1
    assert f"{TABLE}\n\n(read from a picture by OCR)" in text


def test_pictures_past_the_size_limit_do_not_cost_the_text(monkeypatch):
    monkeypatch.setattr("planact.formats.package.MAX_FILE_BYTES", 100)
    assert text_of(DOCUMENTS["a.docx"], "a.docx") == f"The fees:\n{NOT_READ}"


@pytest.mark.parametrize("angle", [3, 90, 180])
def test_photograph_is_read_whichever_way_it_lies(angle):
    assert TABLE in text_of(
        saved(picture().rotate(angle, Image.Resampling.BICUBIC, True, fillcolor=255), "jpeg"), "a.jpg"
    )


def test_each_page_of_a_fax_is_cited():
    data = saved(picture([["First page"]]), "tiff", save_all=True, append_images=[picture([["Second page"]])])
    pages = [(section.text.split("\n")[0], section.location) for section in read_sections(data, "a.tif")[1]]
    assert pages == [("First page", "page 1"), ("Second page", "page 2")]


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (saved(picture([])), "found no text"),
        (saved(picture())[:200], "cannot be opened"),
        (saved(Image.new("1", (9000, 9000))), "too large"),
    ],
    ids=["blank", "cut", "huge"],
)
def test_picture_that_cannot_be_read_says_why(data, why):
    with pytest.raises(ToolError, match=why):
        read_sections(data, "a.png")
