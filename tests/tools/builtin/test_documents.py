import os
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from planact import Agent
from planact.deadline import Cancelled, spawn
from planact.errors import ToolError
from planact.settings import Settings
from planact.testing import ScriptedModel, call
from planact.tools.base import ToolContext
from planact.tools.builtin.documents import index, refresh, search_documents
from tests.formats.samples import epub, mail, odt, pdf, pptx, rtf, shape

FILLER = "Nothing much happened on that day, and the weather stayed mild.\n"


@pytest.fixture
def docs(tmp_path):
    (tmp_path / "docs").mkdir()
    return tmp_path / "docs"


@pytest.fixture
def write(docs):
    def write(files):
        for name, content in files.items():
            (docs / name).parent.mkdir(parents=True, exist_ok=True)
            (docs / name).write_bytes(content if isinstance(content, bytes) else content.encode())

    return write


@pytest.fixture
def search(docs, tmp_path):
    def search(query, home=tmp_path / "home", **context):
        return search_documents(query, ToolContext(Settings(docs=docs, home=home, search_by_meaning=False), **context))

    return search


@pytest.fixture
def reads(monkeypatch):
    """The names of the files that were parsed."""
    names, real = [], refresh.read_sections
    monkeypatch.setattr(refresh, "read_sections", lambda data, name, **_: names.append(name) or real(data, name))
    return names


def titles(observation):
    return [source.title for source in observation.sources]


def test_an_answer_cites_the_file_and_lines_and_lookup_goes_on_in_it(docs, write):
    write({"home/garden.txt": f"{FILLER * 30}\nRoses cost 12 euros.\n\n{FILLER * 30}Tulips are free.", "b.txt": FILLER})
    script = [call("search_documents", query="price of roses"), call("lookup", keyword="tulips"), "12 euros [1]."]
    result = Agent(ScriptedModel(script), docs=docs, graph="react").run("What do roses cost?")
    source = result.sources[0]
    assert (source.title, source.url) == ("home/garden.txt", str(docs / "home/garden.txt"))
    first, last = map(int, source.location.removeprefix("lines ").split("-"))
    assert "\n".join((docs / source.title).read_text().split("\n")[first - 1 : last]) == source.quote
    assert "Roses cost 12 euros." in source.quote
    assert "Tulips are free." in result.calls[1].output


def test_without_a_folder_the_error_names_the_flag():
    with pytest.raises(ToolError, match="--docs"):
        search_documents("roses", ToolContext(Settings()))


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("预算", "会议.txt"),
        ("今年的预算是多少？", "会议.txt"),
        ("猫", "宠物.txt"),
        ("猫吃什么", "宠物.txt"),
        ("宠物", "宠物.txt"),
        ("The Who", "band.txt"),
        ('"drummers" AND (NOT -x* OR NEAR/2) ^col: {a} \\ \x00 \ud800 ?', "band.txt"),
        ("ＣＡＦＥ", "prices.txt"),
        ("1250.5", "prices.txt"),
        ("パスワード", "ja.txt"),
        ("연차휴가", "ko.txt"),
        ("วันหยุด", "th.txt"),
        ("faturalari", "tr.txt"),
        ("отпуска", "ru.txt"),
    ],
)
def test_queries_find_their_file(write, search, query, title):
    write({"会议.txt": "董事会批准了明年预算。".encode("gb18030"), "宠物.txt": "我家小猫很爱吃鱼。"})
    write({"band.txt": "The Who had a loud drummer.", "prices.txt": "A café paid 1,250.5 in rent.".encode("utf-16")})
    write({"ja.txt": "社内のパスワードは変更してください。", "ko.txt": "직원의 연차휴가는 매년 십오일입니다."})
    write({"th.txt": "พนักงานมีวันหยุดสิบวัน", "tr.txt": "Faturanın vadesi otuz gündür.", "ru.txt": "Отпуск длится месяц."})
    assert titles(search(query))[0] == title


@pytest.mark.parametrize("query", ["quasar", "?!*", "量子"])
def test_no_hits_is_an_empty_search(write, search, query):
    write({"a.txt": "What is the time? 会议在小学举行。"})
    found = search(query)
    assert (found.outcome, found.searched, found.sources) == ("empty", True, ())


def test_names_and_headings_count_for_passages_that_do_not_repeat_them(write, search):
    write({f"{name}.txt": f"{FILLER * 20}It won a prize in {name[::-1]}.\n" for name in ("Blind Shaft", "Red Sun")})
    write({"guide.md": f"# Linux\n{FILLER * 20}Use port 1.\n# Windows\n```\n# Linux\n```\n{FILLER * 20}Use port 2."})
    assert "tfahS" in search("What prize did Blind Shaft win?").sources[0].quote
    assert "port 1" in search("linux port").sources[0].quote
    assert "port 2" in search("windows port").sources[0].quote


@pytest.mark.parametrize(
    ("first", "second", "query"),
    [
        ("Apollo is led by Ana Ruiz.", "Ana Ruiz lives in Lima.", "Apollo boss: home town?"),
        ("apollo projesini ayşe yönetir", "ayşe izmirde oturur", "apollo şefi nerede"),
        ("星辰项目由欧阳明负责。", "欧阳明住在成都。", "星辰项目的主管"),
    ],
)
def test_a_passage_that_shares_a_rare_word_with_the_best_comes_along(write, search, first, second, query):
    write({"a.txt": first, "b.txt": second} | {f"{n}.txt": f"{FILLER} {n}" for n in range(200)})
    assert titles(search(query)) == ["a.txt", "b.txt"]
    assert titles(search(query, hits=2)) == ["a.txt"]


@pytest.mark.parametrize(("name", "head"), [("t.csv", "city,stock\n"), ("t.md", "|city|stock|\n|---|---|\n")])
@pytest.mark.parametrize("room", [2000, 80])
def test_rows_keep_their_headers(write, search, name, head, room):
    row = "town{0},{0}\n" if name == "t.csv" else "|town{0}|{0}|\n"
    write({name: head + "".join(map(row.format, range(300)))})
    quote = search("town250", room=room).sources[0].quote
    assert "town250" in quote
    assert "stock" in quote.split("\n")[0]


@pytest.mark.parametrize("name", ["long.txt", "long.html"])
def test_hits_are_few_whole_distinct_and_within_the_room(write, search, name):
    write({name: " ".join(f"walrus number{n}x" for n in range(600))})
    found = search("walrus").sources
    assert len({source.location for source in found}) == len(found) == 4
    assert all(word == "walrus" or word.endswith("x") for source in found for word in source.quote.split())
    assert (
        0
        < sum(ToolContext(Settings()).estimator.count(source.quote) for source in search("walrus", room=100).sources)
        <= 100
    )


def test_only_changes_are_read_again(docs, write, search, reads):
    write({"same.txt": "otter", "edit.txt": "apple", "gone.txt": "melon", "old.txt": "grape"})
    assert titles(search("apple", run="1")) == ["edit.txt"]
    reads.clear()
    before = (docs / "edit.txt").stat()
    write({"edit.txt": "lemon"})
    os.utime(docs / "edit.txt", ns=(before.st_atime_ns, before.st_mtime_ns))
    (docs / "gone.txt").unlink()
    (docs / "old.txt").rename(docs / "new.txt")
    (docs / "same.txt").touch()
    assert sorted(titles(search("lemon grape", run="1"))) == ["edit.txt", "new.txt"]
    assert titles(search("apple melon old", run="1")) == []
    assert reads == ["edit.txt", "new.txt"]


def test_a_large_folder_is_scanned_once_a_run_but_never_quoted_stale(write, search, monkeypatch):
    monkeypatch.setattr(refresh, "_SMALL_FOLDER", 1)
    write({"a.txt": "apple", "b.txt": "melon"})
    search("apple", run="1")
    write({"c.txt": "grape"})
    assert titles(search("grape", run="1")) == []
    assert titles(search("grape", run="2")) == ["c.txt"]
    write({"a.txt": "apple pie"})
    assert search("apple", run="2").sources[0].quote == "apple pie"


def test_a_long_message_is_searched_by_its_rarest_words(write, search):
    chatter = " ".join(f"w{n}" for n in range(100))
    write({"kite.txt": "red kite"} | {f"{n}.txt": f"{chatter} x{n}" for n in range(30)})
    assert titles(search(f"{chatter} kite"))[0] == "kite.txt"


def test_a_passage_is_quoted_under_its_headings_and_ends_with_a_sentence(write, search):
    wrapped = "The rule goes on over a line\nand ends in the next one.\n"
    write(
        {"guide.md": f"# Leave\n## Sickness\n{FILLER * 20}Bring a note.", "terms.txt": f"{wrapped * 10}Keys\n{wrapped}"}
    )
    assert search("note").sources[0].quote.startswith("# Leave\n## Sickness\nNothing")
    assert search("keys").sources[0].quote == f"Keys\n{wrapped}".strip()


def test_a_list_is_quoted_under_its_caption_and_column_names(write, search):
    write({"people.csv": "Landlords,\n,\nName,Phone\nEva Lind,555 0101\nAl Trewin,555 0102\n"})
    [hit] = search("phone for trewin").sources
    assert hit.quote == "Landlords\nName | Phone\nEva Lind | 555 0101\nAl Trewin | 555 0102"


def test_exports_give_one_hit_and_crowd_out_no_prose(write, search):
    rows = "".join(f"W{n},Brightwater,leak\n" for n in range(2000))
    write({f"orders{n}.csv": f"order,firm,fault\n{rows}" for n in range(2)})
    write({"terms.txt": f"{FILLER * 5}Brightwater guarantee their work for a year.", "other.txt": FILLER})
    found = titles(search("Brightwater leak", hits=3))
    assert found[0] == "terms.txt"
    assert len(found) <= 2
    assert "W1234 |" in search("W1234").sources[0].quote


def test_copies_take_one_place(write, search):
    write({"a.txt": "otter", "a copy.txt": "otter", "b.txt": "sea otter"})
    assert [source.quote for source in search("otter").sources] == ["otter", "sea otter"]


def test_an_unreadable_file_is_reported_once_and_pictures_never(write, search):
    write({"ok.txt": "otter", "bad.pdf": b"%PDF-1.4 broken", "cat.PNG": b"\x89PNG\x00", "empty.txt": ""})
    notices = []
    first, second = search("otter", notify=notices.append), search("otter", notify=notices.append)
    assert titles(first) == titles(second) == ["ok.txt"]
    assert (first.text, second.text) == ("(Unreadable, so skipped: bad.pdf.)", "")
    assert len(notices) == 1
    assert "damaged" in notices[0]
    assert "bad.pdf" in search("quasar").text


def test_private_files_links_out_and_home_are_never_indexed(docs, write, search, tmp_path, reads):
    write(dict.fromkeys(["ok.txt", ".env", "id_rsa", "a/site.pem", ".git/config", "data/memory.txt"], "otter"))
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside/far.txt").write_text("otter")
    for name, target in {"far.txt": "../outside/far.txt", "out": "../outside", "loop": ".", "e.txt": ".env"}.items():
        (docs / name).symlink_to(target)
    assert titles(search("otter", home=docs / "data")) == reads == ["ok.txt"]


def test_a_name_that_is_not_unicode_is_still_searched(write, search):
    try:
        write({os.fsdecode(b"caf\xe9.txt"): "otter"})
    except (OSError, UnicodeError):
        pytest.skip("this file system takes only Unicode names")
    assert titles(search("otter")) == ["caf\ufffd.txt"]


@pytest.mark.parametrize("harm", ["garbage", "truncated", "PRAGMA user_version = 99", "DROP TABLE passages"])
def test_an_unusable_index_is_rebuilt(write, search, tmp_path, harm):
    write({"a.txt": "otter"})
    search("otter")
    [index] = (tmp_path / "home").rglob("*.sqlite")
    if " " in harm:
        with closing(sqlite3.connect(index)) as connection:
            connection.execute(harm)
    else:
        index.write_bytes(b"garbage" * 999 if harm == "garbage" else index.read_bytes()[:6000])
    assert titles(search("otter")) == ["a.txt"]


def test_a_home_that_cannot_be_written_names_the_flag(search, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ToolError, match="--home"):
        search("otter", home=tmp_path / "file")


def test_interrupted_indexing_continues_and_shows_progress(write, search, reads, monkeypatch):
    monkeypatch.setattr(refresh, "_LONGEST_BATCH_SECONDS", -1)
    monkeypatch.setattr(refresh, "_PROGRESS_SECONDS", -1)
    write({f"{n}.txt": f"word{n}" for n in range(8)})
    cancel, steps = threading.Event(), []
    with pytest.raises(Cancelled):
        spawn(lambda: search("word0", progress=lambda _, done, total: done == 5 and cancel.set()), cancel).result()
    reads.clear()
    assert titles(search("word4", progress=lambda _, done, total: steps.append((done, total)))) == ["4.txt"]
    assert reads == ["5.txt", "6.txt", "7.txt"]
    assert steps[-1][0] == steps[-1][1]


def test_parallel_searches_index_once(write, search, reads):
    write({f"{n}.txt": f"word{n}" for n in range(6)})
    with ThreadPoolExecutor(6) as pool:
        found = list(pool.map(lambda n: titles(search(f"word{n}")), range(6)))
    assert found == [[f"{n}.txt"] for n in range(6)]
    assert len(reads) == 6


@pytest.mark.parametrize(
    ("name", "data", "location"),
    [
        ("a.pptx", pptx(shape("Agenda"), shape("Sales"), notes={2: "The ferry left"}), "slide 2"),
        ("a.epub", epub("<p>Preface</p>", "<h1>Dawn</h1><p>The ferry left</p>"), "Dawn"),
        ("a.odt", odt("<text:p>The ferry left</text:p>"), ""),
        ("a.rtf", rtf("The ferry left"), ""),
        ("a.eml", bytes(mail(files={"b.pdf": pdf("The ferry left")})), "attachment b.pdf, page 1"),
    ],
    ids=["pptx", "epub", "odt", "rtf", "eml"],
)
def test_office_files_are_found_and_cited(write, search, name, data, location):
    write({name: data})
    assert [(source.title, source.location) for source in search("ferry").sources] == [(name, location)]


def test_files_are_read_anew_in_the_encoding_that_the_user_names(docs, write, tmp_path):
    write({"a.txt": "Rechnung Müller".encode("cp850")})
    for encoding, name in (("cp1251", "MЃller"), ("cp850", "Müller")):
        settings = Settings(docs=docs, home=tmp_path / "home", encoding=encoding, search_by_meaning=False)
        assert search_documents("Rechnung", ToolContext(settings)).sources[0].quote == f"Rechnung {name}"


def test_files_that_the_first_release_refused_are_read_anew(write, search, monkeypatch):
    def refuse(data, name, charset):
        raise ToolError(f"{name} is a binary archive.")

    write({"a.pptx": pptx(shape("The ferry left"))})
    with monkeypatch.context() as release:
        release.setattr(index, "FORMAT", 1)
        release.setattr(index, "_SCHEMA", index._SCHEMA + "PRAGMA user_version = 1;")
        release.setattr(refresh, "read_sections", refuse)
        assert not search("ferry").sources
    assert titles(search("ferry")) == ["a.pptx"]


@pytest.mark.parametrize(
    ("written", "asked"),
    [
        ("請假規則", "请假规则"),
        ("请假规则", "請假規則"),
        ("我家的貓很胖", "猫"),
        ("本部研发1组成员", "研发 1 组"),
        ("本部研发 A 组成员", "研發A組"),
    ],
)
def test_search_and_lookup_match_chinese_in_either_script_and_spacing(docs, write, written, asked):
    write({"a.md": f"{written}：十四天。", "b.md": "停车场每天开放。"})
    script = [call("search_documents", query=asked), call("lookup", keyword=asked), "十四天 [1]"]
    result = Agent(ScriptedModel(script), docs=docs, graph="react").run("几天？")
    assert [written in made.output for made in result.calls] == [True, True]


@pytest.mark.parametrize(("named", "found"), [([], True), (["calculator"], False)])
def test_a_folder_beside_only_your_own_functions_is_searched(docs, write, named, found):
    def stock(item: str) -> int:
        """Counts."""
        return 3

    write({"garden.txt": "Roses cost 12 euros."})
    model = ScriptedModel([call("search_documents", query="roses"), "12 euros."])
    result = Agent(model, docs=docs, tools=[stock, *named], graph="react").run("What do roses cost?")
    assert any("Roses cost 12 euros." in each.output for each in result.calls) == found


def test_so_is_a_folder_that_a_settings_file_names_beside_them(docs, write, tmp_path):
    write({"garden.txt": "Roses cost 12 euros."})
    (tmp_path / "shop.py").write_text('def stock(item: str) -> int:\n    """Counts."""\n    return 3\n')
    (config := tmp_path / "shop.toml").write_text(f"docs = '{docs}'\ntools = ['shop.py']\n")
    model = ScriptedModel([call("search_documents", query="roses"), "12 euros."])
    [search] = Agent(model, config=config, graph="react").run("What do roses cost?").calls
    assert "Roses cost 12 euros." in search.output
