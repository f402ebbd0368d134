import pytest

from planact import Agent, PlanactError
from planact.testing import ScriptedModel, call

TEXT = "Name,Straße\r\nMüller,5\r\nKöln,7\r\n"


def outputs(folder, *calls, **settings):
    agent = Agent(ScriptedModel([*calls, "Done."]), workspace=folder, approval="allow", **settings)
    return [made.output for made in agent.run("Go.").calls]


@pytest.mark.parametrize("saved_as", ["cp850", "utf-8", "utf-16"])
def test_named_encoding_is_used_for_what_is_not_unicode(tmp_path, saved_as):
    (file := tmp_path / "a.txt").write_bytes(TEXT.encode(saved_as))
    edit = call("edit_file", path="a.txt", old_text="Köln", new_text="Zürich")
    assert "Müller,5" in outputs(tmp_path, call("read_file", path="a.txt"), edit, encoding="cp850")[0]
    assert file.read_bytes() == TEXT.replace("Köln", "Zürich").encode(saved_as)


def test_documents_are_indexed_again_once_the_encoding_is_named(tmp_path):
    (tmp_path / "a.txt").write_bytes("Rent: 5 ╬ a month".encode("cp850"))
    search, settings = call("search_documents", query="rent"), {"docs": tmp_path, "search_by_meaning": False}
    assert "╬" not in outputs(tmp_path, search, **settings)[0]
    assert "5 ╬ a month" in outputs(tmp_path, search, encoding="cp850", **settings)[0]


def test_table_is_queried_in_the_named_encoding(tmp_path):
    (tmp_path / "a.csv").write_bytes(TEXT.encode("cp850"))
    assert "Köln" in outputs(tmp_path, call("sql", query='SELECT Name FROM a WHERE "Straße" = 7'), encoding="cp850")[0]


@pytest.mark.parametrize("name", ["latin-99", "hex"])
def test_unknown_encoding_is_refused(tmp_path, name):
    with pytest.raises(PlanactError, match=f'no encoding "{name}"'):
        outputs(tmp_path, encoding=name)
