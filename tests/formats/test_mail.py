from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from planact.errors import ToolError
from planact.formats import limits, read_sections
from planact.text.sections import Section
from tests.formats.samples import PICTURE, mail, outlook, pdf, text_of

BODY = "租约续签至六月三十日，租金为一万八千元。"
FILES = {"报价.pdf": pdf("One", "Two"), "scan.pdf": pdf(PICTURE)}
HEAD = b"From: shop@example.com\nMIME-Version: 1.0\n"


@pytest.mark.parametrize("cte", ["base64", "quoted-printable", "8bit"])
@pytest.mark.parametrize("charset", ["utf-8", "gb18030"])
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
def test_subject_and_body_are_decoded(cte, charset, line_end):
    subject = "合同续签 for 2031, " * 5 + "终"
    data = bytes(mail(BODY, subject, cte=cte, charset=charset)).replace(b"\n", line_end)
    assert read_sections(data, "unnamed") == (
        subject,
        [Section(f"From: shop@example.com\nSubject: {subject}\n\n{BODY}")],
    )


@pytest.mark.parametrize("subject", [BODY.encode(), BODY.encode("gbk")])
def test_header_in_raw_bytes_is_decoded(subject):
    assert read_sections(HEAD + b"Subject: " + subject + b"\n\nText", "a.eml")[0] == BODY


@pytest.mark.parametrize("data", [bytes(mail(BODY, "续签", FILES)), outlook("续签", BODY, FILES)], ids=["eml", "msg"])
def test_attachments_are_read_or_named_as_not_read(data):
    title, (first, *pages, scan) = read_sections(data, "unnamed")
    assert title == "续签"
    assert first.text.endswith(f"Subject: 续签\nAttachments: 报价.pdf, scan.pdf\n\n{BODY}")
    assert pages == [Section("One", "attachment 报价.pdf, page 1"), Section("Two", "attachment 报价.pdf, page 2")]
    assert scan.location == "attachment scan.pdf, page 1"
    assert "not read" in scan.text


def test_forwarded_mail_is_read():
    outer = mail()
    outer.add_attachment(mail("Inner text", "Offer", {"a.txt": b"Deep"}))
    assert read_sections(bytes(outer), "a.eml")[1][-1] == Section("Deep", "attachment Offer, attachment a.txt")


def test_only_the_fullest_version_of_the_body_is_given():
    message = mail("Rose 3")
    message.add_alternative("<table><tr><th>Kind<th>Price<tr><td>Rose<td>3</table>", subtype="html")
    assert text_of(bytes(message), "a.eml").endswith("Subject: Lease\n\nKind | Price\nKind: Rose | Price: 3")


def test_memo_is_not_taken_for_mail():
    memo = "From: Sales\nTo: All\nRoom: 4\n\nLunch is at one."
    assert text_of(memo.encode(), "memo.txt") == memo


def nested(times):
    return (HEAD + b"Content-Type: message/rfc822\n\n") * times + HEAD + b"\nCore"


def test_mail_within_mail_stops_at_a_depth():
    assert "Core" in text_of(nested(3), "a.eml")
    assert "too large" in text_of(nested(50), "a.eml")


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (bytes(mail(files=FILES))[:-200], "cut short"),
        (bytes(mail(BODY * 9, cte="base64"))[:-30], "cut short"),
        (outlook("a", BODY * 200)[:-2000], "cut short"),
        (HEAD + b"Content-Type: application/pkcs7-mime; smime-type=enveloped-data\n\nMIAG", "encrypted"),
        (HEAD + b"Content-Type: multipart/encrypted; boundary=b\n\n--b\n\na\n--b--\n", "encrypted"),
        (bytes(mail("-----BEGIN PGP MESSAGE-----\n\nhQEM")), "encrypted"),
        (outlook("a", "", kind="IPM.Note.SMIME"), "encrypted"),
        (HEAD + b"\n" * (limits.MAX_MAIL_LINES + 1), "too large"),
        (nested(5000), "too large"),
        (HEAD + b"Content-Type: multipart/mixed; boundary=b\n\n" + b"--b\n\na\n" * 50_000, "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusal_names_its_cause(data, why):
    with pytest.raises(ToolError, match=why):
        read_sections(data, "a.msg")


@settings(max_examples=300, deadline=None, derandomize=True)
@given(
    st.sampled_from([bytes(mail(BODY, "续签", {"表.txt": b"a"})), outlook("a", "b", {"c.txt": b"d"})]),
    st.floats(0, 1),
    st.binary(min_size=1, max_size=3),
)
def test_damage_gives_text_or_a_tool_error(data, share, noise):
    at = int(len(data) * share)
    with suppress(ToolError):
        assert isinstance(text_of(data[:at] + noise + data[at + len(noise) :], "a.eml"), str)
