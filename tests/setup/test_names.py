import pytest

from planact.errors import PlanactError
from planact.install import find_server, model_name, ollama_tag
from planact.install.hub import choose_files
from planact.install.mirrors import channel_mirrors
from planact.install.tags import is_among
from planact.settings import DEFAULT_MODEL, Settings
from planact.settings.address import is_loopback


@pytest.mark.parametrize("setting", ["base_url", "ollama_host"])
@pytest.mark.parametrize(
    ("address", "url"),
    [
        ("box", "http://box:11434"),
        ("box:8000", "http://box:8000"),
        (":8000", "http://127.0.0.1:8000"),
        ("[::1]:8000", "http://[::1]:8000"),
        ("::1", "http://[::1]:11434"),
        ("0.0.0.0", "http://127.0.0.1:11434"),
        ("[::]:8000", "http://[::1]:8000"),
        ("http://box", "http://box"),
        (' "https://me:pw@box/ollama/" ', "https://me:pw@box/ollama"),
    ],
)
def test_address_is_read_as_ollama_reads_it(setting, address, url):
    assert find_server(Settings(**{setting: address})) == url


def test_base_url_wins_over_ollama_host():
    assert find_server(Settings(base_url="a", ollama_host="b")) == "http://a:11434"


@pytest.mark.parametrize("address", ["box:port", "box:99999", "ftp://box", "[::1", "my box"])
def test_malformed_address_names_the_setting(address):
    with pytest.raises(PlanactError, match="base_url"):
        find_server(Settings(base_url=address))


def test_only_this_machine_is_loopback():
    assert all(is_loopback(f"http://{host}:1") for host in ("localhost", "127.0.0.2", "[::1]", "0.0.0.0"))
    assert not any(is_loopback(f"http://{host}:1") for host in ("192.0.2.1", "localhost.example", "127.example"))


@pytest.mark.parametrize(
    ("model", "tag"),
    [
        ("qwen3.5:4b", "qwen3.5:4b"),
        ("hf:Some.One/Model-1.7B", "hf-some-one/model-1.7b:latest"),
        ("hf:a/b-GGUF:Q8_0", "hf-a/b-gguf:q8_0"),
    ],
)
def test_model_has_a_tag_that_ollama_accepts(model, tag):
    assert ollama_tag(model) == tag


def test_gguf_tag_follows_the_file_not_the_spelling(tmp_path):
    assert ollama_tag("模型.gguf") == ollama_tag(str(tmp_path / "模型.gguf")) != ollama_tag("other/模型.gguf")
    assert ollama_tag("模型.gguf").isascii()


def test_hub_name_without_an_owner_is_refused():
    with pytest.raises(PlanactError, match="hf:OWNER/NAME"):
        ollama_tag("hf:model")


def test_tag_matches_without_latest_and_in_any_case():
    assert is_among("Llama3", ["llama3:latest"])
    assert not is_among("llama3", ["llama3:8b"])


def test_model_is_the_setting_then_the_choice_then_the_default(tmp_path):
    assert model_name(Settings(home=tmp_path)) == DEFAULT_MODEL
    (tmp_path / "model.json").write_text('{"format": 1, "model": "chosen", "named_by_user": true}')
    assert model_name(Settings(home=tmp_path)) == "chosen"
    assert model_name(Settings(home=tmp_path, model="given")) == "given"


def test_damaged_choice_names_the_file(tmp_path):
    (tmp_path / "model.json").write_text("{")
    with pytest.raises(PlanactError, match=r"model\.json is damaged"):
        model_name(Settings(home=tmp_path))


@pytest.mark.parametrize(
    ("names", "quantization", "chosen"),
    [
        (["m-F16.gguf", "m-Q4_K_M.gguf", "m-Q8_0.gguf"], None, ["m-Q4_K_M.gguf"]),
        (["m-BF16.gguf", "m-F16.gguf", "mmproj-F16.gguf"], "f16", ["m-F16.gguf"]),
        (["only.gguf", "README.md"], None, ["only.gguf"]),
        (
            ["config.json", "consolidated.safetensors", "model-00001-of-00001.safetensors", "onnx/config.json"],
            None,
            ["config.json", "model-00001-of-00001.safetensors"],
        ),
    ],
)
def test_only_needed_files_are_chosen(names, quantization, chosen):
    assert choose_files("a/b", names, quantization) == chosen


@pytest.mark.parametrize(
    ("names", "remedy"),
    [(["m-Q2_K.gguf", "m-Q3_K.gguf"], "hf:a/b:QUANTIZATION"), (["model.bin"], "another repository")],
)
def test_repository_without_a_clear_model_says_what_to_do(names, remedy):
    with pytest.raises(PlanactError, match=remedy):
        choose_files("a/b", names, None)


@pytest.mark.parametrize(
    "condarc",
    [
        "channel_alias: https://mirror.example/",
        "custom_channels: {conda-forge: https://mirror.example}",
        "mirrored_channels: {conda-forge: [https://mirror.example/conda-forge]}",
        "channels: [defaults, https://mirror.example/conda-forge]",
    ],
)
def test_conda_mirror_settings_are_honoured(condarc, tmp_path, monkeypatch):
    (tmp_path / ".condarc").write_text(condarc)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    for name in ("CONDA_CHANNEL_ALIAS", "MAMBA_CHANNEL_ALIAS", "CONDARC", "MAMBARC"):
        monkeypatch.delenv(name, raising=False)
    assert channel_mirrors() == ["https://mirror.example/conda-forge"]
