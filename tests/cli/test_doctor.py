import json
import os
from pathlib import Path

import pytest

from planact.cli import main
from planact.install import ollama_tag
from planact.install.choice import FALLBACK_MODEL
from planact.settings import DEFAULT_MODEL

FACTS = {"general.architecture": "x", "x.context_length": 32768, "general.parameter_count": 47 * 10**8}


@pytest.fixture
def doctor(httpserver, capsys):
    """Runs the command against the fake server, and returns its status and each check's line."""

    def run(*args):
        with pytest.raises(SystemExit) as ending:
            main(["doctor", "--base-url", httpserver.url_for("/"), *args])
        return ending.value.code, {line.split()[1]: line for line in capsys.readouterr().out.splitlines()}

    return run


def serve_ollama(httpserver, tag=DEFAULT_MODEL, capabilities=("tools",), version="0.24.0", size_vram=4_000_000_000):
    loaded = [{"name": "other:1", "model": "other:1", "size": 1, "size_vram": 1}]
    if size_vram is not None:
        loaded.append({"name": tag, "model": tag, "size": 4_000_000_000, "size_vram": size_vram})
    httpserver.expect_request("/api/ps").respond_with_json({"models": loaded})
    httpserver.expect_request("/api/version").respond_with_json({"version": version})
    httpserver.expect_request("/api/tags").respond_with_json({"models": [{"name": tag}]})
    httpserver.expect_request("/api/show").respond_with_json({"capabilities": capabilities, "model_info": FACTS})


def test_healthy_machine_passes_every_check(doctor, httpserver):
    serve_ollama(httpserver)
    status, report = doctor()
    assert (status, " ".join(report)) == (0, "python settings home server model tools gpu size window slots help")
    assert "4.7B parameters, as Ollama says" in report["size"] and "8192 tokens, of the model's" in report["window"]
    assert all(line.startswith("ok") for line in report.values())


@pytest.mark.parametrize(("version", "verdict"), [("0.24.0", "ok"), ("0.9.6", "warning")])
def test_version_is_shown_and_an_old_one_is_a_warning(doctor, httpserver, version, verdict):
    serve_ollama(httpserver, version=version)
    status, report = doctor()
    assert (status, report["server"].split()[:4]) == (0, [verdict, "server", "Ollama", version])


@pytest.mark.parametrize(
    ("size_vram", "has_driver", "verdict", "text"),
    [
        (4_000_000_000, True, "ok", "4.0 of 4.0 GB in GPU memory"),
        (1_500_000_000, True, "ok", "1.5 of 4.0 GB in GPU memory (size_vram); the rest runs on the CPU"),
        (0, False, "ok", "the model runs on the CPU"),
        (0, True, "warning", "ollama.com/download"),
        (None, True, "skipped", "not loaded"),
    ],
)
def test_share_of_the_model_on_the_gpu_is_shown(doctor, httpserver, monkeypatch, size_vram, has_driver, verdict, text):
    serve_ollama(httpserver, size_vram=size_vram)
    monkeypatch.setenv("PATH", str(Path.cwd()))
    if has_driver:
        Path("nvidia-smi.exe" if os.name == "nt" else "nvidia-smi").touch(0o755)
    status, report = doctor()
    assert (status, report["gpu"].split()[0]) == (0, verdict)
    assert text in report["gpu"]


def test_gateway_that_hides_version_and_memory_is_not_broken(doctor, httpserver):
    for path in ("/api/version", "/api/ps"):
        httpserver.expect_request(path).respond_with_data("404 page not found", status=404)
    serve_ollama(httpserver)
    status, report = doctor()
    assert (status, report["gpu"].split()[0]) == (0, "skipped")
    assert "version unknown" in report["server"]


def test_broken_server_skips_the_checks_that_need_it(doctor, httpserver):
    httpserver.expect_request("/api/tags").respond_with_data("<html>")
    status, report = doctor()
    assert status == 1
    assert "ollama serve" in report["server"]
    assert report["model"].startswith("skipped")


def test_missing_model_is_named_but_not_downloaded(doctor, httpserver):
    serve_ollama(httpserver)
    status, report = doctor("--model", "a:1", "--download", "allow")
    assert status == 1
    assert "planact setup --model a:1" in report["model"]
    assert {request.path for request, _ in httpserver.log} == {"/api/tags", "/api/version"}


def test_fallback_model_is_a_warning(doctor, httpserver):
    serve_ollama(httpserver, ollama_tag(FALLBACK_MODEL))
    choice = {"format": 1, "model": FALLBACK_MODEL, "named_by_user": False}
    Path(os.environ["PLANACT_HOME"], "model.json").write_text(json.dumps(choice))
    status, report = doctor()
    assert status == 0
    assert "much weaker" in report["model"]


@pytest.mark.parametrize(("mode", "status"), [("auto", 0), ("native", 1)])
def test_lack_of_tool_support_breaks_only_native_mode(doctor, httpserver, mode, status):
    serve_ollama(httpserver, capabilities=["completion"])
    assert doctor("--mode", mode)[0] == status


def test_home_that_is_a_file_is_broken(doctor, httpserver):
    serve_ollama(httpserver)
    Path("file").touch()
    assert doctor("--home", "file")[1]["home"].startswith("broken")


@pytest.mark.parametrize(("name", "verdict"), [("served", "ok"), ("other", "warning")])
def test_openai_model_is_looked_up_with_the_key(doctor, httpserver, name, verdict):
    request = httpserver.expect_request("/models", headers={"Authorization": "Bearer sk-secret"})
    request.respond_with_json({"data": [{"id": "served"}]})
    status, report = doctor("--model", f"openai:{name}", "--openai-api-key", "sk-secret")
    assert (status, report["model"].split()[0]) == (0, verdict)
    assert "sk-secret" not in str(report)


def test_refused_key_names_its_variable(doctor, httpserver):
    httpserver.expect_request("/models").respond_with_data(status=401)
    status, report = doctor("--model", "openai:served")
    assert status == 1
    assert "OPENAI_API_KEY" in report["server"]


@pytest.mark.parametrize(
    ("entry", "flags", "size", "window"),
    [
        ({"id": "a", "meta": {"n_ctx": 4096, "n_params": 3 * 10**9}}, [], "ok 3B parameters, as the", "ok 4096"),
        ({"id": "a-4b", "max_model_len": 4096}, [], "ok 4B parameters, assumed from its name", "ok 4096"),
        ({"id": "a"}, [], "warning The model's size is unknown", "warning 8192 tokens, assumed"),
        (
            {"id": "a", "max_model_len": 4096},
            ["--model-size", "2", "--context-window", "9000"],
            "ok 2B parameters, as you set",
            "warning 9000 tokens, as you set, but the server has 4096",
        ),
    ],
)
def test_what_was_found_is_told_apart_from_what_was_assumed(doctor, httpserver, entry, flags, size, window):
    httpserver.expect_request("/models").respond_with_json({"data": [entry]})
    report = doctor("--model", f"openai:{entry['id']}", *flags)[1]
    for name, start in (("size", size), ("window", window)):
        verdict, _, *words = report[name].split()
        assert " ".join([verdict, *words]).startswith(start)
