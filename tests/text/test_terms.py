import pytest

from planact.text.terms import terms


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("José Muñoz", "llama a jose munoz"),
        ("Will Do", "ask WILL DO's sister"),
        ("Işık İnce", "ISIK ince'ye yaz"),
        ("Łukasz Straße", "lukasz STRASSE"),
        ("P-105", "is ｐ－１０５ let?"),
        ("1200.5", "it was 1,200.5"),
        ("张伟", "请给張偉发邮件"),
        ("パスワード", "社内のﾊﾟｽﾜｰﾄﾞは"),
        ("김민수", "김민수에게 보내줘"),
        ("น้ำมัน", "ราคาน้ำมันวันนี้"),
        ("किताब", "मेरी किताब कहाँ है"),
        ("محمد", "اتصل مُحَمَّد"),
    ],
)
def test_a_value_has_the_same_terms_as_typed_in_a_message(value, message):
    assert terms(value)
    assert set(terms(value)) <= set(terms(message))


@pytest.mark.parametrize(("one", "other"), [("किताब", "कातिब"), ("ガス", "カス"), ("1.5", "15"), ("Jones", "Jon")])
def test_different_words_share_no_term(one, other):
    assert set(terms(one)).isdisjoint(terms(other))
