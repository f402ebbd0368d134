import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import httpx
import pytest

from tests.server.model import task
from tests.server.team import Team, answer, finish, free_ports, is_free, open_folder
from tests.standins import planact_process

ROOT = Path(__file__).parents[2]


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="only an older Python is told so")
def test_python_311_is_told_what_it_needs(cli):
    done = cli("serve", "--database-url", "postgresql://127.0.0.1/a", "--redis-url", "redis://127.0.0.1")

    assert done.status == 1
    assert "Python 3.12 or later" in done.err


def test_clients_key_is_not_taken_for_a_misspelt_setting(cli, monkeypatch):
    monkeypatch.setenv("PLANACT_API_KEY", "mine")

    assert cli("tools").status == 0


@pytest.mark.parametrize(
    ("flags", "remedy"),
    [
        (["--host", "0.0.0.0"], "PLANACT_API_KEYS"),
        (["--host", "::"], "PLANACT_API_KEYS"),
        (["--host", ""], "PLANACT_API_KEYS"),
        (["--database-url", "postgresql://ann:hidden@127.0.0.1/a"], "PLANACT_REDIS_URL"),
        (["--api-keys", "hidden"], "NAME:KEY"),
        (["--api-keys", " , "], "NAME:KEY"),
        (["--api-keys", "../a:hidden"], "NAME:KEY"),
        (["--api-keys", "system:hidden"], "reserved"),
        (["--api-keys", "ann:hidden,bob:hidden"], "another user's key"),
        (["--api-keys", "ann:hidden,Ann:hidden2"], "only in case"),
        (["--api-keys", "ann:hidden", "--docs", "."], "--workspace"),
    ],
)
def test_bad_settings_are_refused_with_their_remedy(cli, flags, remedy):
    done = cli("serve", "--port", 0, *flags)

    assert done.status == 1
    assert remedy in done.err and "hidden" not in done.err


def test_port_in_use_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Choose another --port" in cli("serve", "--port", taken.getsockname()[1]).err


@pytest.mark.server
@pytest.mark.parametrize(("name", "scheme"), [("database_url", "postgresql"), ("redis_url", "redis")])
def test_unreachable_database_is_named_without_its_password(stack, dead_url, name, scheme):
    urls = {"database_url": stack.database_url(), "redis_url": stack.redis_url()}
    urls[name] = dead_url.replace("http://", f"{scheme}://user:hidden-word@")
    process = planact_process("serve", "--port", 0, env={f"PLANACT_{key.upper()}": url for key, url in urls.items()})

    out, err = process.communicate(timeout=120)

    assert process.returncode == 1
    assert name.encode() in err and b"Traceback" not in out + err and b"hidden-word" not in out + err


@pytest.mark.server
def test_it_serves_from_an_installed_package(stack, tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")

    with Team(stack, size=1, PYTHONPATH=str(tmp_path / "site")) as team:
        assert answer(finish(team.sdk(), None, input=task())) == "Done:"
        assert str(tmp_path / "site/planact/server/aegra.json") in team.log()


@pytest.mark.server
def test_script_starts_two_instances_and_stops_them_and_keeps_their_data(stack):
    port = free_ports(4)[0]
    first, second = (httpx.Client(base_url=f"http://127.0.0.1:{port + n}", trust_env=False) for n in range(2))

    def script(action):
        command = [sys.executable, ROOT / "deploy/stack.py", action, "--folder", folder, "--port", str(port)]
        subprocess.run(command, check=True)

    with open_folder() as folder, first, second:
        (folder / "programs").symlink_to(stack.programs)
        try:
            script("start")
            thread = first.post("/threads", json={}).json()["thread_id"]
            script("stop")
            assert all(map(is_free, range(port, port + 4)))
            script("start")
            assert second.get(f"/threads/{thread}").is_success
        finally:
            script("stop")
