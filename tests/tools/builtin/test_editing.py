import os
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st
from langgraph.checkpoint.memory import InMemorySaver

from planact import Agent, tool
from planact.deps import AgentDeps
from planact.errors import ToolError
from planact.formats import decode
from planact.graphs.build import compile_graph
from planact.result import Source
from planact.settings.loading import load_settings
from planact.testing import ScriptedModel, call
from planact.tools.base import ToolContext
from planact.tools.builtin.editing import journal, write
from planact.tools.builtin.files import edit_file, preview_edit
from tests.runs.children import Child

posix = pytest.mark.skipif(os.name != "posix", reason="needs links and modes")

FILE = Path("a.txt")
TOOLS = ["read_file", "write_file", "edit_file", "lookup", "query_table"]
CONTRACT = "".join(f"Clause {n}. The tenant pays {n + 100} pounds for room {n}.\n" for n in range(1, 6001))


@pytest.fixture
def context():
    return ToolContext(load_settings({}))


def edit(old, new, path="a.txt"):
    return call("edit_file", path=path, old_text=old, new_text=new)


def put(content, path="a.txt"):
    return call("write_file", path=path, content=content)


def read(path="a.txt"):
    return call("read_file", path=path)


def agent(*calls, **given):
    return Agent(ScriptedModel([*calls, "Done."]), graph="react", **{"tools": TOOLS, "approval": "allow", **given})


def run(*calls, thread="t", **given):
    return [made.output for made in agent(*calls, **given).run("Change the file.", thread=thread).calls]


def records():
    return sorted(path for path in Path(os.environ["PLANACT_HOME"], "edits").glob("*/**/*") if path.is_file())


ENGLISH = ["The café opens at nine.", "  Rent is £500 a month.", "", "\tPets are welcome in the façade rooms. "]
CHINESE = ["租金每月五百元，按月支付。", "　　房客不得在房间里养宠物。", "", "合同期限是一年，到期以后可以续签。"]
SAVED = [
    *((codec, mark, ENGLISH + CHINESE) for codec, mark in [("utf-8", ""), ("utf-8", "\ufeff")]),
    *((codec, "\ufeff", ENGLISH + CHINESE) for codec in ["utf-16-le", "utf-16-be", "utf-32-be"]),
    ("cp1252", "", ENGLISH),
    ("gb18030", "", CHINESE),
]


@st.composite
def edited_files(draw):
    """The bytes before a passage, the passage and the bytes after it; what the model writes; and the codec."""
    codec, mark, lines = draw(st.sampled_from(SAVED))
    ends = st.sampled_from(draw(st.sampled_from([["\n"], ["\r\n"], ["\r"], ["\n", "\r\n"]])))

    def text(least):
        return "".join(line + draw(ends) for line in draw(st.lists(st.sampled_from(lines), min_size=least, max_size=6)))

    head = mark + "".join(line + draw(ends) for line in lines * 3) + text(0) + draw(st.sampled_from(["", lines[0]]))
    passage, tail = f"BEGIN {text(0)} END", text(0) + draw(st.sampled_from(["", lines[0]]))
    old = draw(st.sampled_from([passage, " ".join(passage.split()), re.sub(r"\r\n?|\n", "\r\n", passage)]))
    new = draw(st.sampled_from(["", f"<{text(1)}>"]))
    return head.encode(codec), passage.encode(codec), tail.encode(codec), old, new, codec


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(edited_files())
def test_every_byte_outside_the_passage_stays_and_undo_restores_the_file(cli, case):
    head, passage, tail, old, new, codec = case
    FILE.write_bytes(before := head + passage + tail)
    run(edit(old, new))
    after = FILE.read_bytes()
    assert after.startswith(head) and after.endswith(tail)
    assert after[len(head) : len(after) - len(tail)].decode(codec).splitlines() == new.splitlines()
    run(edit("", "Signed."))
    assert FILE.read_bytes().startswith(after)
    assert FILE.read_bytes()[len(after) :].decode(codec).strip() == "Signed."
    assert cli("undo", "t").status == 0
    assert FILE.read_bytes() == before
    assert cli("runs", "delete", "t").status == 0


WORDS = st.lists(st.sampled_from(["a", "bb", "租", "5.", " ", "  ", "\n", "\n\n", "\t"]), max_size=8).map("".join)


@settings(max_examples=100, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(WORDS, WORDS, WORDS, WORDS, st.data())
def test_spacing_of_the_passage_never_changes_which_words_result(context, head, inner, tail, new, data):
    FILE.write_bytes(f"Start: {head}<{inner}>{tail}".encode())
    spaces = st.sampled_from(["", " ", "\n", "\r\n  "])
    old = "".join(data.draw(spaces) + word for word in f"< {inner} >".split()) + data.draw(spaces)
    new = data.draw(st.sampled_from([new, old + "x", "x" + old, old.replace("<", new), old.replace(">", new)]))
    assume("".join(new.split()) != "".join(old.split()))
    edit_file("a.txt", old, new, context)
    after = FILE.read_bytes().decode()
    assert "".join(after.split()) == "".join(f"Start:{head}{new}{tail}".split())
    assert after.startswith(f"Start: {head}".rstrip()) and after.endswith(tail.lstrip())


@pytest.mark.parametrize(
    ("before", "old", "new", "after"),
    [
        ("a\r\nb\r\nc\r\n", "a\nb", "a\nx\nb", "a\r\nx\r\nb\r\nc\r\n"),
        ("a\rb\rc", "c", "c\nd", "a\rb\rc\rd"),
        ("a\r\nb", "b", "b\nc", "a\r\nb\r\nc"),
        ("Rent  is\n  500\u00a0pounds.", "Rent is 500 pounds", "Rent is 600 pounds", "Rent  is\n  600\u00a0pounds."),
        ("租金每月\n五百元。", "每月五百元", "每月六百元", "租金每月\n六百元。"),
        ("The tenant’s “room” is 5.", 'tenant\'s "room" is 5', 'tenant\'s "room" is 6', "The tenant’s “room” is 6."),
        ("if x:\n\ta\n\tb\n", "a\nb", "a\nnew\nb", "if x:\n\ta\n\tnew\n\tb\n"),
        ("if x:\n\ta\n\tb\n", "  a\n  b\n", "  a\n  b\n  c\n", "if x:\n\ta\n\tb\n\tc\n"),
        ("a\nb  c\n\nd\n", "b c\n", "", "a\n\nd\n"),
        ("a\nb", "b\n", "b\nc\n", "a\nb\nc"),
        ("a b, a  b", "a  b", "c", "a b, c"),
        ("a\r\n", "", "b\nc", "a\r\nb\r\nc\r\n"),
        ("a", "", "b", "a\nb"),
        ("a", " ", "\nb", "a\nb"),
        ("", "", "你好", "你好"),
        ("plain\n", "plain", "café 你好", "café 你好\n"),
    ],
)
def test_edit_fits_the_file(before, old, new, after, context):
    FILE.write_bytes(before.encode())
    edit_file("a.txt", old, new, context)
    assert FILE.read_bytes().decode() == after


JAPANESE = "これは日本語の契約書です。家賃は毎月お支払いください。\n" * 5


@pytest.mark.parametrize(
    "before",
    [
        JAPANESE.encode("cp932") + b"\xfa\x4a\xee\xef 500\n",
        f"{JAPANESE}500円\n".encode("iso2022_jp"),
        b"\xef\xbb\xbfA stray \xff byte, and 500.\n",
    ],
    ids=["two spellings", "shifts", "stray byte"],
)
def test_bytes_that_decoding_would_lose_stay(before, context):
    FILE.write_bytes(before)
    assert preview_edit("a.txt", "500", "600", context).encode()
    edit_file("a.txt", "500", "600", context)
    assert FILE.read_bytes() == before.replace(b"500", b"600")


@pytest.mark.parametrize(
    ("before", "old", "new", "why"),
    [
        ("Pay in 30 days.\nLeave in 30 days.\n", "30 days", "x", 'more than once.*\n"Pay in 30 days."\n"Leave in 30'),
        ("Ann\nPaid\nBob\nPaid\n", "Paid", "x", '\n"Ann\nPaid"\n"Bob\nPaid"'),
        ("a  b\na\tb\n", "a b", "x", "more than once"),
        ("aaa", "aa", "x", "more than once"),
        ("Pay in 15 days.", " 5 days", " 7 days", "not in the file"),
        (CONTRACT, "The tenant owes 4100 pounds for room 4000", "x", 'text:\n"The tenant pays 4100 pounds for room'),
        ("第一条 租金每月五百元。\n第二条 不得养宠物。", "租金每个月五百元", "x", '\n"第一条 租金每月五百元。"$'),
        ("Dear Ann,\nIt is colour.\nBye", "color", "x", '\n"It is colour."$'),
        ("Roses.", "zzz", "x", "Read the file"),
        ("", "zzz", "x", "Read the file"),
        ("Roses.", "Roses", "Roses", "changes nothing"),
        ("a b", "a  b", "a b", "changes nothing"),
        ("Roses.", "", "", "changes nothing"),
        ("\n".join(ENGLISH * 3).encode("cp1252"), "", "你", "which has no '你'"),
        ("Roses.".encode("utf-16") + b"x", "Roses", "x", "not valid utf-16"),
        (b"\x89PNG\r\n\x1a\n" + bytes(50), "", "x", "binary"),
    ],
    ids=range(16),
)
def test_edit_that_cannot_be_made_says_why_and_changes_nothing(before, old, new, why, context):
    FILE.write_bytes(before := before if isinstance(before, bytes) else before.encode())
    for attempt in (preview_edit, edit_file):
        with pytest.raises(ToolError, match=why):
            attempt("a.txt", old, new, context)
    assert FILE.read_bytes() == before


def test_edit_finds_the_file_as_read_file_does():
    for name in ("work/docs/lease.txt", "outside/rules.txt"):
        Path(name).parent.mkdir(parents=True)
        Path(name).write_text("500")
    inside, outside = (
        ToolContext(load_settings({"workspace": "work", "docs": docs})) for docs in ("work/docs", "outside")
    )
    edit_file("lease.txt", "500", "600", inside)
    assert Path("work/docs/lease.txt").read_text() == "600"
    for path, why in [
        ("rules.txt", "outside the workspace"),
        ("leese.txt", 'mean "docs/lease.txt"'),
        (".env", "private"),
    ]:
        with pytest.raises(ToolError, match=why):
            edit_file(path, "", "x", outside)


def test_rows_as_read_file_shows_them_do_not_enter_a_csv(context):
    Path("a.csv").write_text("city;sold\nRome;5\nOslo;6\n")
    with pytest.raises(ToolError, match='"Rome;5"'):
        edit_file("a.csv", "Rome | 5", "Rome | 7", context)
    with pytest.raises(ToolError, match="Oslo;6"):
        edit_file("a.csv", "", "Bern | 7", context)


@posix
def test_permissions_stay_through_edit_and_undo(cli):
    FILE.write_text("one")
    FILE.chmod(0o750)
    if os.geteuid() == 0:
        os.chown(FILE, 1234, 2345)
    facts = FILE.stat()
    for step in (lambda: run(edit("one", "two")), lambda: cli("undo", "t")):
        step()
        assert (FILE.stat()[0], *FILE.stat()[4:6]) == (facts.st_mode, facts.st_uid, facts.st_gid)


def test_edit_waits_for_approval_with_a_short_diff():
    FILE.write_bytes(before := CONTRACT.replace("\n", "\r\n").encode())
    asking = agent(edit("4100 pounds", "9 pounds"), approval="ask")
    (pending,) = asking.run("Lower the rent.", thread="t").pending
    lines = pending.preview.split("\n")
    assert (lines[2], len(lines)) == ("@@ -3997,7 +3997,7 @@", 12)
    assert lines[7] == "+Clause 4000. The tenant pays 9 pounds for room 4000."
    assert FILE.read_bytes() == before
    assert asking.resume("t", approve=True).calls[0].output == 'Changed the passage at line 4000 of "a.txt".'
    assert FILE.read_bytes() == before.replace(b"4100 pounds", b"9 pounds")


def test_threads_that_edit_one_file_at_once_lose_no_edit():
    FILE.write_text("")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: run(*(edit("", f"{n}{m}") for m in "abc"), thread=n), "1234"))
    assert sorted(FILE.read_text().split()) == [n + m for n in "1234" for m in "abc"]


@pytest.mark.parametrize(
    ("name", "content", "looks"),
    [
        ("a.txt", CONTRACT, [read()]),
        ("a.txt", "Again.\n" * 20_000, [read()]),
        ("a.txt", CONTRACT, [read(), call("lookup", keyword="room 77"), edit("4100 pounds", "9 pounds")]),
        ("a.txt", "Roses cost 3.\nLilies cost 4.\n", [call("search_documents", query="roses")]),
        ("a.csv", "city,sold\nRome,5\nOslo,6\n", [call("query_table", path="a.csv", calculate="sum(sold)")]),
        ("a.csv", "city,sold\nRome,5\nOslo,6\n", [call("query_table", path="a.csv", where="city = Bern")]),
        ("a.html", "<html><script>go()</script><p>Roses cost 3.</p></html>", [read("a.html")]),
        ("a.txt", "Roses cost 3.\nLilies cost 4.\n", [edit("Roses cost 9", "Roses cost 5")]),
    ],
    ids=["cut", "cut repeats", "lookup", "search", "table", "no rows", "markup", "failed edit"],
)
def test_file_seen_in_part_is_not_replaced(name, content, looks):
    Path(name).write_text(content)
    outputs = run(*looks, put("Short.", name), tools=[*TOOLS, "search_documents"], docs=".")
    assert "Use edit_file" in outputs[-1]
    assert Path(name).read_text() == content.replace("4100 pounds", "9 pounds" if len(looks) > 1 else "4100 pounds")


def test_file_clipped_by_the_tool_node_is_not_replaced():
    @tool(changes=False)
    def read_file(path: str):
        """Read all of a file."""
        return Source(n=0, title=path, url=str(FILE.resolve()), quote=FILE.read_text())

    FILE.write_text("Again.\n" * 20_000)
    assert "Use edit_file" in run(read(), put("Short."), tools=[read_file, "write_file"])[-1]


@pytest.mark.parametrize(
    ("name", "looks"),
    [
        ("a.txt", []),
        ("a.txt", [read()]),
        ("a.txt", [read(), edit("Rome", "Bern")]),
        ("a.txt", [read(), put("Draft.")]),
        ("a.csv", [call("query_table", path="a.csv"), read("a.csv")]),
    ],
)
def test_file_seen_whole_or_never_opened_is_replaced_and_can_be_undone(name, looks, cli):
    Path(name).write_bytes(before := b'city,sold\r\nRome,"1,500"\r\nOslo,6\r\n')
    run(*looks, put("Short.", name))
    assert Path(name).read_text() == "Short."
    assert cli("undo", "t").status == 0
    assert Path(name).read_bytes() == before


def test_what_was_seen_lasts_for_the_thread_and_for_that_content():
    FILE.write_text("Roses.")
    run(read())
    FILE.write_text("Roses. Lilies.")
    assert "Use edit_file" in run(put("Tulips."), approval="ask")[0]
    assert "Wrote" in run(put("Tulips."), thread="other")[0]


def test_graph_without_a_thread_refuses_too_and_stores_nothing():
    FILE.write_text(CONTRACT)
    model = ScriptedModel([read(), put("Short."), edit("", "End."), "Done."])
    deps = AgentDeps.of(model, TOOLS, lambda given: load_settings(given | {"approval": "allow"}))
    compile_graph("react", deps, None, None).invoke({"messages": [("user", "Change the file.")]})
    assert (FILE.read_text(), records()) == (CONTRACT + "End.\n", [])


def die_in_append(tell, folder, moment, approval):
    os.chdir(folder)
    owner, name = {
        "before the write": (write, "write_atomically"),
        "after the write": (journal.Journal, "finish"),
        "before the checkpoint": (write.Write, "commit"),
    }[moment]
    original = getattr(owner, name)

    def die(*args):
        if moment == "before the checkpoint":
            original(*args)
        os._exit(1)

    setattr(owner, name, die)
    dying = agent(edit("", "two"), approval=approval)
    tell("started")
    dying.run("Add two.", thread="t")
    dying.resume("t", approve=True)
    return "survived"


@posix
@pytest.mark.parametrize("approval", ["allow", "ask"])
@pytest.mark.parametrize("moment", ["before the write", "after the write", "before the checkpoint"])
def test_append_that_runs_again_after_a_crash_happens_once(moment, approval, cli):
    FILE.write_text("one\n")
    assert Child(die_in_append, Path.cwd(), moment, approval).outcome() == "started"
    result = agent(approval=approval).resume("t", approve=True)
    assert (result.status, result.calls[0].output) == ("done", 'Added the text to the end of "a.txt".')
    assert FILE.read_text() == "one\ntwo\n"
    assert cli("undo", "t").status == 0
    assert FILE.read_text() == "one\n"


@posix
@pytest.mark.parametrize("moment", ["after the write", "before the checkpoint"])
def test_append_is_not_repeated_in_a_file_changed_since_the_crash(moment):
    FILE.write_text("one\n")
    assert Child(die_in_append, Path.cwd(), moment, "allow").outcome() == "started"
    FILE.write_text("one\ntwo\nmine\n")
    agent().resume("t")
    assert FILE.read_text() == "one\ntwo\nmine\n"


def test_undo_covers_every_turn_and_removes_what_was_created(cli):
    FILE.write_text("one")
    run(edit("one", "two"), put("x", "new/deep/b.txt"), put("y", "new/c.txt"))
    run(put("three", "new/deep/b.txt"), edit("", "four"))
    undone = cli("undo", "t")
    assert (undone.status, undone.err.count("Removed"), undone.err.count("Restored")) == (0, 2, 1)
    assert (list(Path().iterdir()), FILE.read_text()) == ([FILE], "one")
    assert "no changes to undo" in cli("undo", "t").err
    assert 'no thread "u"' in cli("undo", "u").err


def test_undo_leaves_a_file_that_has_changed_and_restores_the_others(cli):
    for name in "abc":
        Path(f"{name}.txt").write_text("one")
    run(*(put("two", f"{name}.txt") for name in "abcd"))
    FILE.write_text("mine")
    Path("c.txt").unlink()
    Path("d.txt").write_text("mine")
    undone = cli("undo", "t")
    assert (undone.status, undone.err.count("has changed since")) == (1, 3)
    assert {file.stem: file.read_text() for file in Path().iterdir()} == {"a": "mine", "b": "one", "d": "mine"}
    assert Path(re.search(r"is in (.*a\.txt)", undone.err)[1]).read_text() == "one"
    FILE.write_text("two")
    cli("undo", "t")
    assert FILE.read_text() == "one"


def test_undo_keeps_what_the_user_wrote_between_two_writes(cli):
    FILE.write_text("one\n")
    run(edit("", "two"))
    FILE.write_text("one\ntwo\nmine\n")
    run(edit("", "three"))
    for _ in range(2):
        assert (cli("undo", "t").status, FILE.read_text()) == (1, "one\ntwo\nmine\n")


@posix
def test_undo_does_not_follow_a_link_that_took_the_files_place(cli):
    FILE.write_text("one")
    run(put("two"))
    FILE.symlink_to(FILE.rename("b.txt"))
    assert (cli("undo", "t").status, FILE.is_symlink(), FILE.read_text()) == (1, True, "two")


@pytest.mark.parametrize(
    ("pattern", "content", "why"),
    [("*-a.txt", "on", "missing or damaged"), ("*.json", "{", "damaged"), ("*.json", '{"format": 2}', "newer planact")],
)
def test_undo_refuses_records_that_it_cannot_trust(pattern, content, why, cli):
    FILE.write_text("one")
    run(put("two"))
    next(path for path in records() if path.match(pattern)).write_text(content)
    undone = cli("undo", "t")
    assert (undone.status, why in undone.err, FILE.read_text()) == (1, True, "two")


def test_undo_refuses_a_thread_that_is_running(cli):
    def try_undo():
        """Undo from another terminal."""
        return cli("undo", "t").err

    assert "is busy" in run(put("one"), call("try_undo"), tools=["write_file", try_undo])[1]
    assert FILE.exists()


def test_undo_covers_a_specialist_with_its_own_home(cli, tmp_path_factory):
    FILE.write_bytes("\n".join(CHINESE * 3).encode("gb18030"))
    clerk = agent(put("two"), home=tmp_path_factory.mktemp("clerk")).as_tool("clerk", "Writes files.")
    run(call("clerk", task="Write two."), tools=[clerk])
    assert FILE.read_text() == "two"
    cli("undo", "t")
    assert decode(FILE.read_bytes()) == "\n".join(CHINESE * 3)


def test_nothing_is_written_where_no_copy_can_be_kept():
    FILE.write_text("one")
    Path(os.environ["PLANACT_HOME"], "edits").write_text("in the way")
    looked, wrote = run(read(), put("two"))
    assert ("one" in looked, "Cannot keep an undo copy" in wrote, FILE.read_text()) == (True, True, "one")


@posix
@pytest.mark.parametrize(
    ("command", "given"),
    [(["delete", "t"], {}), (["prune", "--keep", "0"], {}), (["delete", "t"], {"checkpointer": InMemorySaver()})],
)
def test_copies_are_private_and_go_with_their_thread(command, given, cli):
    FILE.write_text("one")
    run(read(), put("two"), **given)
    (copy,) = [path for path in records() if path.read_text() == "one"]
    assert [path.stat().st_mode & 0o777 for path in (copy, *copy.parents[:2])] == [0o600, 0o700, 0o700]
    assert cli("runs", *command).status == 0
    assert (records(), FILE.read_text()) == ([], "two")
