import os
from pathlib import Path

import pytest

from planact import Agent
from planact.errors import ToolError
from planact.formats.limits import MAX_FILE_BYTES
from planact.settings.loading import load_settings
from planact.testing import ScriptedModel, call
from planact.tools.base import ToolContext
from planact.tools.builtin.files import list_directory, preview_write, read_file, write_file
from planact.tools.workspace import is_private, label, readable

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and modes")


def put(path, content="SECRET"):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def scene_of(config=None, **given):
    return ToolContext(load_settings({"workspace": "work", "docs": "docs", **given}, config=config))


@pytest.fixture
def context():
    put("work/notes.txt", "Roses cost 3.5.\n")
    put("docs/guide.md", "Water daily.")
    put("work-2/outside.txt")
    return scene_of()


def quoted(path, context):
    return "".join(source.quote for source in read_file(path, context).sources)


def assert_unreachable(path, context, why):
    for attempt in (
        read_file,
        lambda *args: write_file(path, "x", context),
        lambda *args: preview_write(path, "x", context),
    ):
        with pytest.raises(ToolError, match=why):
            attempt(path, context)


def test_agent_reads_a_file_and_writes_its_summary():
    put("笔记.txt", "玫瑰的价格是3.5元\r\n".encode("gb18030"))
    script = [
        call("list_directory"),
        call("read_file", path="笔记.txt"),
        call("write_file", path="out/总结.md", content="玫瑰3.5元\n"),
        "Done.",
    ]
    tools = [list_directory, read_file, write_file]
    result = Agent(ScriptedModel(script), graph="react", tools=tools, approval="allow").run("Summarise the notes.")
    assert result.calls[0].output == "笔记.txt"
    assert "玫瑰的价格是3.5元" in result.calls[1].output
    assert Path("out/总结.md").read_bytes() == "玫瑰3.5元\n".encode()


@pytest.mark.parametrize("path", ["../work-2/outside.txt", "a/../../work-2/outside.txt", "../missing.txt", "{}/work-2"])
def test_nothing_outside_is_reached(path, context):
    assert_unreachable(path.format(Path.cwd()), context, "outside")


@posix
def test_links_lead_neither_outside_nor_to_private_files(context):
    put("work/.git/config")
    put("work/innocent.txt")
    links = {"out": "../work-2", "dangling": "../work-2/new", "git": ".git", "a.pem": "notes.txt", "loop": "loop"}
    for name, target in {**links, ".env": "innocent.txt", "fine.txt": "notes.txt"}.items():
        Path("work", name).symlink_to(target)
    for path in ("out/outside.txt", "dangling", "out/../work-2/outside.txt", "loop/../out/outside.txt"):
        assert_unreachable(path, context, "outside")
    for path in ("git/config", "a.pem", "innocent.txt"):
        assert_unreachable(path, context, "private")
    assert list_directory(context=context).text.splitlines()[:-1] == ["fine.txt", "notes.txt"]
    assert "Roses" in quoted("fine.txt", context)


@pytest.mark.parametrize(
    "name",
    [
        ".env",
        "a/.ENV.local",
        "prod.env",
        "planact.toml",
        ".git/config",
        ".ssh/hosts",
        "id_rsa",
        "a.PEM",
        "credentials.json",
    ],
)
def test_private_files_are_neither_read_written_listed_nor_suggested(name, context):
    file = put(f"work/{name}")
    assert is_private(file)
    assert_unreachable(name, context, "private")
    assert Path(name).name not in list_directory(context=context).text
    with pytest.raises(ToolError) as error:
        read_file(f"x/{file.stem.strip('._')}x.txt", context)
    assert f'{file.name}"' not in str(error.value)


def test_ordinary_names_are_not_private():
    names = [".gitignore", ".github/ci.yml", "environment.md", "keys.txt", "monkey", "secret-santa.md"]
    assert not any(is_private(Path(name)) for name in names)


def test_home_and_the_named_settings_file_are_private(context):
    put("work/data/trusted.json")
    context = scene_of(put("work/mine.toml", "max_steps = 3"), home="work/data")
    for path in ("data/trusted.json", "data/new.txt", "mine.toml"):
        assert_unreachable(path, context, "private")
    assert list_directory(context=context).text.splitlines()[:-1] == ["notes.txt"]


def test_workspace_may_lie_inside_home(context):
    assert "Roses" in quoted("notes.txt", scene_of(home="."))


def test_docs_are_read_but_not_written(context):
    assert quoted("guide.md", context) == "Water daily."
    assert list_directory(context=context).text.endswith(str(context.settings.docs))
    with pytest.raises(ToolError, match="outside"):
        write_file("../docs/guide.md", "x", context)


def test_label_leads_back_to_the_same_file(context):
    files = [put(name).resolve() for name in ("work/a/b.txt", "docs/c.txt", "docs/a/b.txt", "work/~/d.txt")]
    labels = [label(file, context.settings) for file in files]
    assert labels[:2] == ["a/b.txt", "c.txt"]
    assert [readable(name, context.settings) for name in labels] == files


@pytest.mark.parametrize(
    ("path", "why"),
    [
        ("note.md", 'Did you mean "notes.txt"'),
        ("docs/guide.md", 'Did you mean "guide.md"'),
        ("zzz", "list_directory"),
        (".", "is a folder"),
        ("a\x00b", "not a valid path"),
        ("a" * 5000, "There is no"),
    ],
    ids=range(6),
)
def test_bad_path_names_the_remedy(path, why, context):
    with pytest.raises(ToolError, match=why):
        read_file(path, context)


def test_empty_file_and_folder_say_so(context):
    put("work/empty.txt", "")
    Path("work/bare").mkdir()
    assert "empty" in read_file("empty.txt", context).text
    assert "empty" in list_directory("bare", context=context).text


@posix
def test_pipe_and_huge_file_are_refused(context):
    os.mkfifo("work/pipe")
    assert_unreachable("pipe", context, "not a regular file")
    os.truncate(put("work/huge.txt"), MAX_FILE_BYTES + 1)
    with pytest.raises(ToolError, match="50 MB"):
        read_file("huge.txt", context)


def test_long_listing_is_bounded_and_says_so(context):
    for number in range(250):
        put(f"work/many/{number}.txt")
    assert list_directory("many", context=context).text.endswith("50 more, not shown.")
    assert len(list_directory("many", context=ToolContext(context.settings, room=200)).text) < 800


@pytest.mark.parametrize(
    ("path", "content"),
    [("", "x"), ("new/", "x"), ("notes.txt/a", "x"), ("a.pdf", "x"), ("a\nb", "x"), ("a", "\ud800"), ("a" * 300, "x")],
    ids=range(7),
)
def test_preview_refuses_what_writing_refuses(path, content, context):
    with pytest.raises(ToolError) as writing:
        write_file(path, content, context)
    with pytest.raises(ToolError) as previewing:
        preview_write(path, content, context)
    assert str(writing.value) == str(previewing.value)
    assert [file.name for file in Path("work").iterdir()] == ["notes.txt"]


def test_preview_shows_the_change_and_makes_none(context):
    assert preview_write("notes.txt", "Roses cost 4.", context) == (
        "--- notes.txt\n+++ notes.txt\n@@ -1 +1 @@\n-Roses cost 3.5.\n+Roses cost 4.\n\\ No newline at end of file\n"
    )
    assert preview_write("a/new.txt", "Hi\n", context) == "--- /dev/null\n+++ a/new.txt\n@@ -0,0 +1 @@\n+Hi\n"
    put("work/old.txt", "café\n".encode("cp1252"))
    assert "encoding changes" in preview_write("old.txt", "café\n", context)
    assert not Path("work/a").exists()
    assert "3.5" in quoted("notes.txt", context)


def test_failed_write_leaves_the_old_content(context, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ToolError, match="No space"):
        write_file("notes.txt", "New", context)
    assert {file.name: file.read_text() for file in Path("work").iterdir()} == {"notes.txt": "Roses cost 3.5.\n"}
