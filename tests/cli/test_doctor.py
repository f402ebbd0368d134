import json
import os
from pathlib import Path

import pytest

from planact.cli import main
from planact.models.local import ollama_tag
from planact.models.local.choice import FALLBACK_MODEL
from planact.settings import DEFAULT_MODEL


@pytest.fixture
def doctor(httpserver, capsys):
    """Runs the command against the stand-in server, and returns its status and each check's line."""

    def run(*args):
        with pytest.raises(SystemExit) as ending:
            main(["doctor", "--base-url", httpserver.url_for("/"), *args])
        return ending.value.code, {line.split()[1]: line for line in capsys.readouterr().out.splitlines()}

    return run


def serve_ollama(httpserver, tag=DEFAULT_MODEL, capabilities=("tools",)):
    httpserver.expect_request("/api/tags").respond_with_json({"models": [{"name": tag}]})
    httpserver.expect_request("/api/show").respond_with_json({"capabilities": capabilities})


def test_healthy_machine_passes_every_check(doctor, httpserver):
    serve_ollama(httpserver)
    status, report = doctor()
    assert (status, list(report)) == (0, ["python", "settings", "home", "server", "model", "tools"])
    assert all(line.startswith("ok") for line in report.values())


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
    assert {request.path for request, _ in httpserver.log} == {"/api/tags"}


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
