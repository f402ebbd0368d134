import hashlib
import json
import os
import re
import struct
import time
from pathlib import Path

import numpy as np
import pytest
from gguf import GGUFReader, dequantize
from huggingface_hub import constants, hf_api
from werkzeug import Response

from planact.cli import main, terminal
from planact.cli.setup import prepare
from planact.errors import PlanactError
from planact.install import chatml, model_name, ollama_tag, pulling, smollm3
from planact.install.choice import FALLBACK_MODEL
from planact.settings import DEFAULT_MODEL
from planact.settings.loading import load_settings
from tests.search_models import published
from tests.standins import planact_process

CHATML = "<|im_start|>{{ role }}<|im_end|>"
WEIGHTS = b"0123456789" * 100
SAFETENSORS_REPO = {
    "config.json": b"{}",
    "tokenizer_config.json": json.dumps({"chat_template": CHATML}).encode(),
    "model.safetensors": WEIGHTS,
    "onnx/model.onnx": b"not needed",
}
UNREACHABLE = [{"status": "pulling manifest"}, {"error": "no such host"}]
HALF_PULLED = {"status": "pulling abc", "total": 10, "completed": 5}
TOO_OLD = (
    "pull model manifest: 412: \n\nThe model you are attempting to pull requires a newer version of Ollama.\n\n"
    "Please download the latest version at:\n\n\thttps://ollama.com/download\n\n"
)
SMOLLM3, READY_BUILD = "hf:HuggingFaceTB/SmolLM3-3B", "ggml-org/SmolLM3-3B-GGUF"
SMOLLM3_JINJA = CHATML + 'Reasoning Mode: {{ "/think" if enable_thinking else "/no_think" }}'


def lines(updates):
    """A number among the updates is so many seconds of silence."""

    def stream():
        for update in updates:
            if isinstance(update, float):
                time.sleep(update)
            else:
                yield json.dumps(update) + "\n"

    return Response(stream())


def tiny_smollm3(**config):
    """A repository, and its weights by name. They are small whole numbers, which bfloat16 holds exactly."""
    random = np.random.default_rng(0)
    shapes = {
        "model.embed_tokens.weight": (5, 32),
        "model.norm.weight": (32,),
        "model.layers.0.self_attn.q_proj.weight": (32, 32),
        "model.layers.0.self_attn.k_proj.weight": (8, 32),
        "model.layers.0.self_attn.v_proj.weight": (8, 32),
    }
    weights = {name: random.integers(-100, 100, shape).astype("<f4") for name, shape in shapes.items()}
    header, data = {}, b""
    for name, values in weights.items():
        halves = values.view("<u2")[..., 1::2].tobytes()
        header[name] = {"dtype": "BF16", "shape": values.shape, "data_offsets": [len(data), len(data) + len(halves)]}
        data += halves
    index = json.dumps(header).encode()
    config = {
        "model_type": "smollm3",
        "hidden_size": 32,
        "intermediate_size": 64,
        "max_position_embeddings": 128,
        "num_attention_heads": 4,
        "num_hidden_layers": 1,
        "num_key_value_heads": 1,
        "rms_norm_eps": 1e-6,
        "rope_theta": 5e6,
        "vocab_size": 5,
        "eos_token_id": 3,
    } | config
    added = [{"id": 3, "content": "<|im_end|>", "special": True}, {"id": 4, "content": "<think>", "special": False}]
    tokenizer = {"model": {"vocab": {"a": 0, "b": 1, "ab": 2}, "merges": [["a", "b"]]}, "added_tokens": added}
    files = {
        "config.json": json.dumps(config).encode(),
        "tokenizer.json": json.dumps(tokenizer).encode(),
        "chat_template.jinja": SMOLLM3_JINJA.encode(),
        "model.safetensors": struct.pack("<Q", len(index)) + index + data,
    }
    return files, weights


def gguf(template):
    return b"GGUF" + b"tokenizer.chat_template" + struct.pack("<IQ", 8, len(template)) + template.encode()


class FakeOllama:
    def __init__(self):
        self.models, self.blobs, self.pulled = {}, {}, []
        self.pull_replies = [HALF_PULLED, {"status": "success"}]
        self.capabilities = ["completion"]
        self.refuses_templates = False
        self.release = "0.24.0"

    def version(self, request):
        return lines([{"version": self.release}])

    def tags(self, request):
        return lines([{"models": [{"name": name} for name in self.models]}])

    def show(self, request):
        return lines([{"capabilities": self.capabilities}])

    def pull(self, request):
        self.pulled.append(request.json["model"])
        if self.pull_replies[-1] == {"status": "success"}:
            self.models[request.json["model"]] = {}
        return lines(self.pull_replies)

    def blob(self, request):
        digest = request.path.rpartition("/")[2]
        if request.method == "POST":
            self.blobs[digest] = request.get_data()
            assert digest == f"sha256:{hashlib.sha256(self.blobs[digest]).hexdigest()}"
        return Response(status=200 if digest in self.blobs else 404)

    def create(self, request):
        recipe = request.json
        if self.refuses_templates and "template" in recipe:
            return lines([{"error": "disk full"}])
        self.models[recipe["model"]] = self.models.get(recipe.get("from"), {}) | recipe
        return lines([{"status": "success"}])

    def delete(self, request):
        del self.models[request.json["model"]]
        return Response()

    def files(self, model):
        return {name: self.blobs[digest] for name, digest in self.models[ollama_tag(model)]["files"].items()}


class FakeHub:
    def __init__(self):
        self.files, self.downloads, self.cuts = SAFETENSORS_REPO, [], False
        self.refused = None

    def tree(self, request):
        if self.refused and self.refused in request.path:
            return Response(status=403)
        return lines([[{"type": "file", "path": name, "size": 1, "oid": "0"} for name in self.files]])

    def file(self, request):
        name = request.path.partition("/main/")[2]
        content = self.files[name]
        headers = {"ETag": hashlib.sha256(content).hexdigest(), "X-Repo-Commit": "0" * 40}
        if request.method == "HEAD":
            return Response(content, headers=headers)
        start = request.range.ranges[0][0] if request.range else 0
        self.downloads.append((name, start))
        if self.cuts and content == WEIGHTS:
            return Response(status=403) if start else Response(iter([content[:500]]), headers={"Content-Length": 1000})
        return Response(content[start:], status=206 if start else 200)


@pytest.fixture
def ollama(httpserver, monkeypatch):
    fake = FakeOllama()
    for name in ("version", "tags", "show", "pull", "create", "delete"):
        httpserver.expect_request(f"/api/{name}").respond_with_handler(getattr(fake, name))
    httpserver.expect_request(re.compile("/api/blobs/")).respond_with_handler(fake.blob)
    monkeypatch.setenv("PLANACT_BASE_URL", httpserver.url_for("/"))
    return fake


@pytest.fixture
def hub(httpserver, monkeypatch, tmp_path):
    fake = FakeHub()
    httpserver.expect_request(re.compile("/api/models/.*/tree/")).respond_with_handler(fake.tree)
    httpserver.expect_request(re.compile(".*/resolve/main/")).respond_with_handler(fake.file)
    url = httpserver.url_for("").rstrip("/")
    # huggingface_hub reads the variables once, on import, so they reach only a new process.
    monkeypatch.setattr(constants, "ENDPOINT", url)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", url + "/{repo_id}/resolve/{revision}/{filename}")
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
    monkeypatch.setattr(constants, "HF_TOKEN_PATH", str(tmp_path / "hf/token"))
    monkeypatch.setattr(hf_api.api, "endpoint", url)
    monkeypatch.setenv("HF_ENDPOINT", url)
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hf"))
    monkeypatch.setenv("HF_HUB_DISABLE_TELEMETRY", "1")
    monkeypatch.delenv("HF_TOKEN", raising=False)
    return fake


@pytest.fixture
def planact(capsys):
    """Runs a command, and returns its status and stderr."""

    def run(*args):
        with pytest.raises(SystemExit) as ending:
            main(list(args))
        out, err = capsys.readouterr()
        assert out == ""
        return ending.value.code, err

    return run


@pytest.fixture
def home():
    return Path(os.environ["PLANACT_HOME"])


def model_in_use():
    return model_name(load_settings({}))


def test_setup_pulls_the_default_model_once(planact, ollama):
    assert [planact("setup")[0], planact("setup")[0]] == [0, 0]
    assert ollama.pulled == [DEFAULT_MODEL]


@pytest.fixture
def by_meaning(hub, tmp_path, monkeypatch):
    """Search by meaning is on, with a folder to search and no models yet."""
    hub.files = published()
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/a.txt").write_text("Footwear is free.")
    monkeypatch.setenv("PLANACT_SEARCH_BY_MEANING", "true")
    monkeypatch.setenv("PLANACT_SEARCH_MODELS", str(tmp_path / "models"))
    monkeypatch.setenv("PLANACT_DOCS", str(tmp_path / "docs"))


def test_setup_gets_the_search_models_once_for_any_server_and_embeds_the_folder(planact, hub, by_meaning):
    (status, said), again = planact("setup", "--model", "openai:x"), planact("setup", "--model", "openai:x")
    assert (status, again[0], len(hub.downloads)) == (0, 0, 6)
    assert "Embedding passages" in said


@pytest.mark.parametrize(("download", "files"), [("allow", 6), ("ask", 0), ("deny", 0)])
def test_run_gets_the_search_models_only_with_consent(planact, hub, by_meaning, dead_url, download, files):
    planact("run", "--model", "openai:x", "--base-url", dead_url, "--download", download, "Boots?")
    assert len(hub.downloads) == files


@pytest.mark.parametrize("cuts", [True, False], ids=["cut off", "damaged"])
def test_setup_goes_on_where_the_search_models_cannot_be_had(planact, ollama, hub, by_meaning, cuts):
    hub.files, hub.cuts = published() | {"model.safetensors": WEIGHTS}, cuts
    status, said = planact("setup")
    assert (status, ollama.pulled) == (0, [DEFAULT_MODEL])
    assert "by words alone" in said


def test_model_given_to_setup_is_used_from_then_on(planact, ollama):
    planact("setup", "--model", "llama3.2:3b")
    planact("setup")
    assert (model_in_use(), ollama.pulled) == ("llama3.2:3b", ["llama3.2:3b"])


def test_unreachable_default_falls_back_and_is_tried_again_later(planact, ollama, hub):
    ollama.pull_replies = UNREACHABLE
    status, said = planact("setup")
    assert (status, model_in_use()) == (0, FALLBACK_MODEL)
    assert "much weaker" in said

    ollama.pull_replies = [{"status": "success"}]
    prepare(load_settings({"download": "allow"}))
    assert model_in_use() == FALLBACK_MODEL
    planact("setup")
    assert model_in_use() == DEFAULT_MODEL


def test_named_model_is_never_swapped(planact, ollama, hub):
    ollama.pull_replies = UNREACHABLE
    status, said = planact("setup", "--model", DEFAULT_MODEL)
    assert (status, hub.downloads) == (1, [])
    assert "no such host" in said


def test_pull_cut_in_the_middle_is_left_to_continue(planact, ollama, hub):
    ollama.pull_replies = [HALF_PULLED]
    status, said = planact("setup")
    assert (status, hub.downloads) == (1, [])
    assert "Try again to continue" in said


def test_stalled_pull_is_given_up(planact, ollama, monkeypatch):
    monkeypatch.setattr(pulling, "STALL_SECONDS", -1)
    ollama.pull_replies = [HALF_PULLED, HALF_PULLED]
    assert "stalled" in planact("setup", "--model", "a:1")[1]


def test_silence_while_ollama_verifies_is_waited_out(planact, ollama, monkeypatch):
    monkeypatch.setattr(pulling, "MANIFEST_SECONDS", 3.0)
    monkeypatch.setattr(pulling, "STALL_SECONDS", 0)
    # With no fake hub here, a failure must not lead to the real one.
    monkeypatch.setattr("planact.install.setup.FALLBACK_MODEL", "fallback:1")
    ollama.pull_replies = [HALF_PULLED, {"status": "verifying sha256 digest"}, 3.5, {"status": "success"}]
    status, said = planact("setup")
    assert (status, model_in_use()) == (0, DEFAULT_MODEL)
    assert "Verifying" in said


def test_silence_before_the_download_is_not_waited_out(planact, ollama, monkeypatch):
    monkeypatch.setattr(pulling, "MANIFEST_SECONDS", 0.05)
    ollama.pull_replies = [{"status": "pulling manifest"}, 0.5, HALF_PULLED]
    assert "the library does not answer" in planact("setup", "--model", "a:1")[1]


@pytest.mark.parametrize("flags", [(), ("--model", "a:1")])
def test_ollama_too_old_for_the_model_is_to_be_upgraded_with_no_fallback(planact, ollama, hub, flags):
    ollama.pull_replies = [{"status": "pulling manifest"}, {"error": TOO_OLD}]
    status, said = planact("setup", *flags)
    assert (status, hub.downloads) == (1, [])
    assert "needs a newer version of Ollama. Get the newest" in said


@pytest.mark.parametrize(
    ("release", "is_old"),
    [("0.9.6", True), ("0.12.7-3-g0f03e90", True), ("0.24.0-rc1", False), ("1.0.0", False), ("0.0.0", False)],
)
def test_old_ollama_is_used_with_a_warning(planact, ollama, release, is_old):
    ollama.release = release
    status, said = planact("setup")
    assert (status, "older than 0.24" in said) == (0, is_old)


def test_loopback_hub_and_ollama_are_reached_whatever_the_proxy(ollama, hub, monkeypatch, httpserver):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("ALL_PROXY", f"socks://127.0.0.1:{httpserver.port}")
    process = planact_process("setup", "--model", "hf:a/b")
    said = process.communicate(timeout=60)[1]
    assert process.returncode == 0, said


@pytest.mark.parametrize(("ending", "file"), [("", "SmolLM3-Q8_0.gguf"), (":Q4_K_M", "SmolLM3-Q4_K_M.gguf")])
def test_smollm3_comes_from_the_ready_build_and_gets_its_template(planact, ollama, hub, ending, file):
    hub.files = dict.fromkeys(["SmolLM3-Q4_K_M.gguf", "SmolLM3-Q8_0.gguf"], gguf(SMOLLM3_JINJA))
    hub.refused = "HuggingFaceTB"
    ollama.capabilities = ["tools"]
    planact("setup", "--model", SMOLLM3 + ending)
    assert (hub.downloads, model_in_use()) == ([(file, 0)], SMOLLM3 + ending)
    assert ollama.models[ollama_tag(SMOLLM3 + ending)]["template"] == smollm3.TEMPLATE


def test_smollm3_is_converted_when_the_ready_build_is_refused(planact, ollama, hub, home):
    (hub.files, weights), hub.refused = tiny_smollm3(), READY_BUILD
    assert planact("setup", "--model", SMOLLM3)[0] == 0

    (model,) = ollama.models.values()
    assert (model["template"], "quantize" in model, list(home.glob("downloads/*"))) == (smollm3.TEMPLATE, False, [])
    Path("sent.gguf").write_bytes(ollama.files(SMOLLM3)["model.gguf"])
    sent = GGUFReader("sent.gguf")
    facts = {name: field.contents() for name, field in sent.fields.items()}
    assert (facts["general.architecture"], facts["smollm3.rope.dimension_count"]) == ("smollm3", 8)
    assert facts["tokenizer.ggml.tokens"] == ["a", "b", "ab", "<|im_end|>", "<think>"]
    assert (facts["tokenizer.ggml.token_type"], facts["tokenizer.ggml.merges"]) == ([1, 1, 1, 3, 4], ["a b"])

    embedding, norm, query, key, value = weights.values()
    head = np.array([0, 4, 1, 5, 2, 6, 3, 7])
    expected = {
        "token_embd.weight": ("Q8_0", embedding),
        "output_norm.weight": ("F32", norm),
        "blk.0.attn_q.weight": ("Q8_0", query[np.concatenate([head, head + 8, head + 16, head + 24])]),
        "blk.0.attn_k.weight": ("Q8_0", key[head]),
        "blk.0.attn_v.weight": ("Q8_0", value),
    }
    for tensor in sent.tensors:
        precision, values = expected.pop(tensor.name)
        assert tensor.tensor_type.name == precision
        np.testing.assert_allclose(dequantize(tensor.data, tensor.tensor_type), values, atol=0.5)
    assert not expected


@pytest.mark.parametrize(
    ("ending", "config", "cause"),
    [
        (":Q4_K_M", {}, "Choose from Q8_0"),
        ("", {"rope_scaling": {"type": "yarn"}}, "no supported value for rope_scaling"),
        ("", {"no_rope_layer_interval": 2}, "no supported value for no_rope_layer_interval"),
    ],
)
def test_smollm3_that_cannot_be_converted_says_why(planact, ollama, hub, ending, config, cause):
    hub.files, _ = tiny_smollm3(**config)
    status, said = planact("setup", "--model", f"hf:a/tuned{ending}")
    assert (status, ollama.models) == (1, {})
    assert cause in said


def test_safetensors_model_is_quantized_given_tools_and_its_download_freed(planact, ollama, hub, home):
    leftover = home / "ollama/models/blobs/sha256-aaa"
    in_use = leftover.with_name("sha256-bbb")
    for path in (leftover, in_use, home / "ollama/models/manifests/a/latest"):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text('{"digest": "sha256:bbb"}')

    planact("setup", "--model", "hf:a/b")

    (model,) = ollama.models.values()
    assert (model["quantize"], model["template"]) == ("q8_0", chatml.TEMPLATE)
    assert set(ollama.files("hf:a/b")) == {"config.json", "tokenizer_config.json", "model.safetensors"}
    assert (list(home.glob("downloads/*")), leftover.exists(), in_use.exists()) == ([], False, True)


def test_embedding_model_is_imported_with_its_pooling_and_not_quantized(planact, ollama, hub):
    pooling = {"modules.json": b"[]", "1_Pooling/config.json": b'{"pooling_mode_mean_tokens": true}'}
    hub.files = {"config.json": b"{}", "model.safetensors": WEIGHTS} | pooling

    planact("setup", "--model", "hf:a/b", "--embedding-model", "hf:a/meaning")

    assert ollama.files("hf:a/meaning") == hub.files
    assert not any("quantize" in model for model in ollama.models.values())


@pytest.mark.parametrize(("first", "imported"), [("Digits", "Split"), ("Punctuation", "Punctuation")])
def test_tokenizer_that_ollama_would_misread_is_imported_with_a_splitter_it_knows(
    planact, ollama, hub, first, imported
):
    steps = [{"type": first, "individual_digits": first == "Digits"}, {"type": "ByteLevel"}]
    tokenizer = {"pre_tokenizer": {"pretokenizers": steps}, "model": {"vocab": {"Ġ": 0}}}
    hub.files = SAFETENSORS_REPO | {"tokenizer.json": json.dumps(tokenizer).encode()}

    planact("setup", "--model", "hf:a/b")

    sent = json.loads(ollama.files("hf:a/b")["tokenizer.json"])
    assert [step["type"] for step in sent["pre_tokenizer"]["pretokenizers"]] == [imported, "ByteLevel"]
    assert sent["model"] == tokenizer["model"]


def test_interrupted_download_continues_where_it_stopped(planact, ollama, hub):
    hub.cuts = True
    status, said = planact("setup", "--model", "hf:a/b")
    assert status == 1
    assert "HF_ENDPOINT" in said

    hub.cuts, hub.downloads = False, []
    planact("setup", "--model", "hf:a/b")
    assert hub.downloads == [("model.safetensors", 499)]
    assert ollama.files("hf:a/b")["model.safetensors"] == WEIGHTS


def test_gguf_repository_gives_one_file_as_it_is(planact, ollama, hub):
    hub.files = {"m-Q4_K_M.gguf": gguf("small"), "m-Q8_0.gguf": gguf("large")}
    planact("setup", "--model", "hf:a/b:Q8_0")
    assert ollama.files("hf:a/b:Q8_0") == {"m-Q8_0.gguf": gguf("large")}
    assert "quantize" not in ollama.models[ollama_tag("hf:a/b:Q8_0")]


@pytest.mark.parametrize(
    ("template", "capabilities", "is_given"), [(CHATML, [], True), (CHATML, ["tools"], False), ("[INST]", [], False)]
)
def test_template_is_given_only_to_chatml_models_without_tools(planact, ollama, template, capabilities, is_given):
    Path("m.gguf").write_bytes(gguf(template))
    ollama.capabilities = capabilities
    planact("setup", "--model", "m.gguf")
    assert ("template" in ollama.models[ollama_tag("m.gguf")]) == is_given


def test_gguf_file_is_kept_and_remembered_by_its_full_path(planact, ollama):
    Path("m.gguf").write_bytes(gguf(CHATML))
    planact("setup", "--model", "m.gguf")
    assert model_in_use() == str(Path("m.gguf").resolve(strict=True))


def test_half_imported_model_does_not_count_as_there(planact, ollama):
    Path("m.gguf").write_bytes(gguf(CHATML))
    ollama.refuses_templates = True
    assert "disk full" in planact("setup", "--model", "m.gguf")[1]
    assert ollama_tag("m.gguf") not in ollama.models


@pytest.mark.parametrize(("name", "cause"), [("missing.gguf", "Cannot read"), ("page.gguf", "not a GGUF file")])
def test_unusable_gguf_file_is_refused(planact, ollama, name, cause):
    Path("page.gguf").write_text("<html>")
    assert cause in planact("setup", "--model", name)[1]


def test_newer_format_is_refused_untouched(planact, ollama, home):
    (home / "model.json").write_text('{"format": 2}')
    assert "newer planact" in planact("setup", "--model", "a:1")[1]
    assert (home / "model.json").read_text() == '{"format": 2}'


def test_openai_model_needs_no_setup(planact, ollama, httpserver):
    assert planact("setup", "--model", "openai:gpt")[0] == 0
    prepare(load_settings({"model": "openai:gpt"}))
    assert httpserver.log == []


def test_stop_with_nothing_started_says_so(planact):
    assert planact("stop") == (0, "No server that planact started is running.\n")


@pytest.mark.parametrize(
    ("download", "on_terminal", "agrees"), [("deny", True, True), ("ask", False, True), ("ask", True, False)]
)
def test_run_without_consent_names_the_command(ollama, monkeypatch, download, on_terminal, agrees):
    monkeypatch.setattr(terminal, "can_ask", lambda: on_terminal)
    monkeypatch.setattr(terminal, "confirm", lambda question: agrees)
    ollama.models = {"a:1": {}, "b:2": {}}
    with pytest.raises(PlanactError) as error:
        prepare(load_settings({"model": "c:3", "download": download}))
    assert str(error.value) == 'Ollama has no model "c:3". Run `planact setup --model c:3`, or choose one of: a:1, b:2.'


@pytest.mark.parametrize("download", ["ask", "allow"])
def test_run_with_consent_gets_its_model_without_adopting_it(ollama, monkeypatch, download):
    monkeypatch.setattr(terminal, "can_ask", lambda: download == "ask")
    monkeypatch.setattr(terminal, "confirm", lambda question: True)
    prepare(load_settings({"model": "c:3", "download": download}))
    assert (ollama.pulled, model_in_use()) == (["c:3"], DEFAULT_MODEL)


def test_server_that_lists_no_models_is_left_to_the_model_call(httpserver):
    httpserver.expect_request("/api/tags").respond_with_data("Not found", status=404)
    prepare(load_settings({"base_url": httpserver.url_for("/"), "download": "allow"}))
    assert len(httpserver.log) == 1
