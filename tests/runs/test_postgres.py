import json
import signal
import traceback
from pathlib import Path

import psycopg
import pytest

from planact import Agent, PlanactError
from planact.state import FORMAT
from planact.testing import ScriptedModel, call
from tests.runs.kills import Experiment, Piece, agent_for, begun, essence, run

PASSWORD = "pw-hidden-7f3a"


@pytest.fixture
def settings(stack, tmp_path_factory):
    return {"home": tmp_path_factory.mktemp("home"), "database_url": stack.new_database()}


def dump(url):
    """Every row, with the transaction that last wrote it."""
    with psycopg.connect(url) as connection:
        tables = connection.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'").fetchall()
        return {
            name: sorted(connection.execute(f"SELECT xmin::text, t::text FROM {name} t").fetchall())
            for (name,) in tables
        }


def refusal(url):
    with pytest.raises(PlanactError) as refused:
        Agent(ScriptedModel([]), tools=[], database_url=url).resume("t")
    assert "\n" not in str(refused.value)
    return "".join(traceback.format_exception(refused.value))


@pytest.mark.real
def test_runs_wait_for_approval_and_are_listed_and_deleted(cli, stack, settings):
    url, model = settings["database_url"], ScriptedModel([call("write_file", path="a", content="b"), "Written."])

    def listed():
        return [(run["task"], run["status"]) for run in json.loads(cli("runs", "--json", "--database-url", url).out)]

    assert Agent(model, **settings).run("写 100% 的\0文件?", thread="t").status == "waiting"
    assert (listed(), Path("a").exists()) == ([("写 100% 的 文件?", "waiting")], False)
    result = Agent(model, **settings).resume("t", approve=True)
    assert (result.answer, Path("a").read_text()) == (f"Written.\n\n{result.account}", "b")
    assert stack.password not in str(dump(url))
    assert (cli("runs", "delete", "t", "--database-url", url).status, listed()) == (0, [])
    assert {name for name, rows in dump(url).items() if rows} == {"planact_format", "checkpoint_migrations"}
    assert not (settings["home"] / "runs.sqlite").exists()


@pytest.mark.real
def test_database_from_a_newer_version_is_refused_untouched(settings):
    url = settings["database_url"]
    Agent(ScriptedModel(["One."]), **settings).run("First.", thread="t")
    with psycopg.connect(url) as connection:
        connection.execute(f"INSERT INTO planact_format VALUES ({FORMAT + 1}); DROP TABLE checkpoint_writes")
    before = dump(url)
    assert "newer planact" in refusal(url)
    assert dump(url) == before


@pytest.mark.real
@pytest.mark.parametrize(("scenario", "lane"), [("react", "a"), ("parallel steps", "d")])
def test_run_resumes_after_the_server_stopped_under_it(stack, settings, scenario, lane):
    expected, later, last = Experiment(scenario, settings).expected, [], Piece(lane, 2)

    def crash(piece):
        if piece == last:
            stack.postgres.stop(signal.SIGQUIT)

    try:
        with pytest.raises(PlanactError, match=r"PostgreSQL failed.*`planact resume t .*--database-url URL`") as error:
            run(lambda note: None, scenario, settings, "t", crash)
    finally:
        stack.start_postgres()
    assert stack.password not in "".join(traceback.format_exception(error.value))
    agent, _ = agent_for(scenario, settings, later.append)
    assert (essence(agent.resume("t")), begun(later)[0]) == (essence(expected), last)


@pytest.mark.real
def test_database_without_an_encoding_takes_chinese(stack, settings):
    settings["database_url"] = stack.new_database("ENCODING SQL_ASCII TEMPLATE template0")
    agent = Agent(ScriptedModel(["好。"]), **settings)
    assert agent.run("你好", thread="线程") == agent.resume("线程")


@pytest.mark.real
def test_servers_refusal_shows_no_password(stack):
    for url in (stack.database_url("absent"), stack.database_url().replace(stack.password, f"{stack.password}-wrong")):
        assert "PostgreSQL failed" in (told := refusal(url))
        assert stack.password not in told


@pytest.mark.parametrize("password", ["{0}", "{0}@{0}", "{0}/{0}", "1/{0}", "{0}%zz", "{0}%ff", "{0} {0}", "{0}?{0}"])
@pytest.mark.parametrize("scheme", ["postgresql", "postgresql+psycopg", "mysql"])
def test_bad_address_shows_no_password(dead_url, scheme, password):
    # The user's name is a loopback address too, because a bare / makes it the host.
    url = dead_url.replace("http://", f"{scheme}://127.0.0.1:{password.format(PASSWORD)}@") + "/runs"
    assert PASSWORD not in refusal(url)


@pytest.mark.real
def test_memory_is_kept_beside_the_checkpoints(cli, settings):
    Agent(ScriptedModel([call("remember", fact="我住在杭州。"), "Done."]), **settings).run("Go.")
    assert "我住在杭州" in cli("memory", "list", "杭州", "--database-url", settings["database_url"]).out
    assert [path.name for path in settings["home"].iterdir()] == ["edits"]  # The note that the call was made.
