import hashlib
import io
import json
import os
import re
import socket
import sys
import tarfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import psutil
import pytest

from planact.cli import main
from planact.errors import PlanactError
from planact.install import find_server, list_models, server
from planact.install.program import install_private
from planact.install.server import OwnServer, stop_server
from planact.settings import Settings
from planact.settings.address import is_loopback

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the fake program needs a Linux without Ollama.app")

FAKE_OLLAMA = f"""#!{sys.executable}
import http.server, json, os, subprocess, sys

runner = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(30)"])

class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        facts = dict(models=[], pid=os.getpid(), runner=runner.pid, environment=dict(os.environ))
        self.wfile.write(json.dumps(facts).encode())

host, port = os.environ["OLLAMA_HOST"].split(":")
http.server.HTTPServer((host, int(port)), Handler).serve_forever()
"""


@pytest.fixture
def settings(tmp_path, monkeypatch):
    """A machine on which Ollama is neither running nor installed."""
    monkeypatch.setenv("PATH", str(tmp_path))
    settings = Settings(home=tmp_path / "a home")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setattr(server, "DEFAULT_URL", f"http://127.0.0.1:{closed.getsockname()[1]}")
        yield settings
    stop_server(settings.home)


@pytest.fixture
def installed(tmp_path):
    program = tmp_path / "ollama"
    program.write_text(FAKE_OLLAMA)
    program.chmod(0o755)
    return program


@pytest.fixture
def mirror(httpserver, monkeypatch):
    monkeypatch.setenv("CONDA_CHANNEL_ALIAS", httpserver.url_for("/"))
    monkeypatch.setenv("CONDA_OVERRIDE_CUDA", "")
    return httpserver


def publish_ollama(mirror):
    """Serve a conda channel with a CPU build, and a newer CUDA build that cannot be downloaded."""
    index = {"name": "ollama", "version": "0.24.0", "build": "cpu_0", "build_number": 0, "subdir": "noarch"}
    paths = {"paths_version": 1, "paths": [{"_path": "bin/ollama", "path_type": "hardlink"}]}
    files = {"info/index.json": json.dumps(index), "info/paths.json": json.dumps(paths), "bin/ollama": FAKE_OLLAMA}
    package = io.BytesIO()
    with tarfile.open(fileobj=package, mode="w:bz2") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size, member.mode = len(text.encode()), 0o755
            archive.addfile(member, io.BytesIO(text.encode()))
    packages = {
        "ollama-0.24.0-cpu_0.tar.bz2": index | {"sha256": hashlib.sha256(package.getvalue()).hexdigest()},
        "ollama-0.24.0-cuda_9.tar.bz2": index | {"build": "cuda_9", "build_number": 9},
    }
    mirror.expect_request("/conda-forge/noarch/repodata.json").respond_with_json({"packages": packages})
    mirror.expect_request("/conda-forge/noarch/ollama-0.24.0-cpu_0.tar.bz2").respond_with_data(package.getvalue())
    mirror.expect_request(re.compile(".*")).respond_with_data(status=404)


def facts(url):
    return httpx.get(url, trust_env=False).json()


def is_running(pid):
    return psutil.pid_exists(pid) and psutil.Process(pid).status() != psutil.STATUS_ZOMBIE


def test_without_ollama_the_remedy_is_setup(settings):
    with pytest.raises(PlanactError, match="planact setup"):
        find_server(settings)
    assert not settings.home.exists()


def test_running_ollama_is_used_and_never_stopped(settings, installed, httpserver, monkeypatch):
    httpserver.expect_request("/api/tags").respond_with_json({"models": [{"name": "a:1"}]})
    monkeypatch.setattr(server, "DEFAULT_URL", httpserver.url_for(""))
    assert list_models(find_server(settings)) == ["a:1"]
    assert not stop_server(settings.home)


@pytest.fixture(params=["http_proxy=http", "ALL_PROXY=socks", "all_proxy=socks5"])
def dead_proxy(request, settings, monkeypatch):
    variable, scheme = request.param.split("=")
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv(variable, server.DEFAULT_URL.replace("http", scheme))


def test_loopback_calls_bypass_the_proxy(dead_proxy, httpserver):
    httpserver.expect_request("/api/tags").respond_with_json({"models": None})
    assert list_models(httpserver.url_for("")) == []


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1"])
def test_loopback_mirror_and_private_server_bypass_the_proxy(dead_proxy, settings, mirror, monkeypatch, host):
    monkeypatch.setenv("CONDA_CHANNEL_ALIAS", f"http://{host}:{mirror.port}")
    publish_ollama(mirror)
    install_private(settings.home)
    assert list_models(find_server(settings)) == []


@pytest.mark.parametrize("host", ["localhost.", "[::ffff:127.0.0.1]"])
def test_other_spellings_of_loopback_are_known(host):
    assert is_loopback(f"http://{host}:11434")


def test_installed_ollama_is_started_detached_with_the_users_own_models(settings, installed):
    started = facts(find_server(settings))
    assert started["environment"]["OLLAMA_HOST"].startswith("127.0.0.1:")
    assert started["environment"]["HOME"] == os.environ["HOME"]
    assert os.getsid(started["pid"]) != os.getsid(0)


def test_concurrent_starts_share_one_server(settings, installed):
    with ThreadPoolExecutor() as pool:
        pids = set(pool.map(lambda _: facts(find_server(settings))["pid"], range(4)))
    assert len(pids) == 1


def test_stop_ends_the_server_with_its_children(settings, installed):
    started = facts(find_server(settings))
    assert stop_server(settings.home)
    assert not is_running(started["pid"])
    assert not is_running(started["runner"])
    assert not stop_server(settings.home)


def test_server_is_restarted_on_the_same_port(settings, installed):
    url = find_server(settings)
    stop_server(settings.home)
    assert find_server(settings) == url
    assert list_models(url) == []


def test_server_moves_when_its_port_is_taken(settings, installed):
    url = find_server(settings)
    stop_server(settings.home)
    with socket.create_server(("127.0.0.1", OwnServer.load(settings.home).port)):
        assert find_server(settings) != url


def test_stop_spares_a_process_that_reused_the_id(settings, installed, tmp_path):
    find_server(settings)
    other = OwnServer.load(settings.home)
    other.model_copy(update={"mark": "an earlier server's"}).save(tmp_path)
    assert not stop_server(tmp_path)
    assert is_running(other.pid)


def test_server_that_dies_at_once_points_to_its_log(settings, installed):
    installed.write_text("#!/bin/sh\necho no memory\nexit 1\n")
    with pytest.raises(PlanactError, match=r"ollama\.log"):
        find_server(settings)
    assert "no memory" in (settings.home / "ollama.log").read_text()


def test_private_ollama_comes_from_the_mirror_and_stays_under_home(settings, mirror):
    publish_ollama(mirror)
    install_private(settings.home)
    environment = facts(find_server(settings))["environment"]
    assert all(Path(environment[name]).is_relative_to(settings.home) for name in ("HOME", "OLLAMA_MODELS"))


def test_nvidia_machine_gets_the_cpu_build_and_is_told_of_a_better_one(settings, mirror, monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("CONDA_OVERRIDE_CUDA", "12.9")
    (tmp_path / "nvidia-smi").touch(0o755)
    publish_ollama(mirror)
    with pytest.raises(SystemExit):
        main(["setup", "--home", str(settings.home), "--model", "a:1"])
    assert "cannot use your NVIDIA GPU" in capsys.readouterr().err
    assert [path.name for path in settings.home.glob("ollama/env/conda-meta/*.json")] == ["ollama-0.24.0-cpu_0.json"]


def test_failed_install_names_the_remedy_and_is_not_used(settings, mirror):
    mirror.expect_request(re.compile(".*")).respond_with_data(status=404)
    with pytest.raises(PlanactError, match="CONDA_CHANNEL_ALIAS"):
        install_private(settings.home)
    with pytest.raises(PlanactError, match="planact setup"):
        find_server(settings)
