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


@pytest.mark.parametrize("name", ["latin-99", "hex"])
def test_unknown_encoding_is_refused(tmp_path, name):
    with pytest.raises(PlanactError, match=f'no encoding "{name}"'):
        outputs(tmp_path, encoding=name)
