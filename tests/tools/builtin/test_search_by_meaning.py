import json
import shutil
from pathlib import Path

import pytest
from werkzeug import Response

from planact import Agent
from planact.settings import Settings
from planact.testing import ScriptedModel, call
from planact.text.meaning import EMBEDDER, RANKER, folder_of
from planact.tools.base import ToolContext
from planact.tools.builtin.documents import index_documents, meaning, search_documents
from tests.search_models import MEANINGS, install
from tests.standins import error


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    return install(tmp_path_factory.mktemp("models"))


@pytest.fixture(autouse=True)
def folder(isolated):
    Path("clothing.md").write_text("There is a footwear allowance.")
    Path("fleet.md").write_text("We have one lorry in the yard.")


@pytest.fixture
def notices():
    return []


@pytest.fixture
def context(models, notices, tmp_path, tmp_path_factory):
    defaults = {"docs": tmp_path, "home": tmp_path_factory.mktemp("home"), "search_models": models}
    return lambda **settings: ToolContext(Settings(**defaults | settings), notify=notices.append)


def titles(query, context):
    return [source.title for source in search_documents(query, context).sources]


@pytest.mark.parametrize(
    ("query", "title"), [("boots", "clothing.md"), ("botas \ud800", "clothing.md"), ("van", "fleet.md")]
)
def test_passage_in_other_words_is_found_by_default(context, notices, query, title):
    assert titles(query, context())[0] == title
    assert titles(query, context(search_by_meaning=False)) == notices == []


def test_the_ranker_has_the_last_word(context):
    Path("rules.md").write_text("Only approved footwear is worn.")
    assert titles("footwear allowance", context(search_by_meaning=False)) == ["clothing.md", "rules.md"]
    assert titles("footwear allowance", context())[:2] == ["rules.md", "clothing.md"]


@pytest.mark.parametrize(("firm", "title"), [("Aldo", "one.csv"), ("Brix", "two.csv")])
def test_a_list_is_ranked_by_the_row_that_is_asked_about(context, firm, title):
    Path("one.csv").write_text("firm,state\nAldo,approved today\nBrix,barred\n")
    Path("two.csv").write_text("firm,state\nAldo,barred\nBrix,approved today\n")
    assert titles(firm, context())[0] == title


def test_without_the_models_words_are_searched_and_the_user_is_told_once(context, notices, tmp_path):
    for _ in range(2):
        assert titles("lorry", context(search_models=tmp_path / "none")) == ["fleet.md"]
    assert len(notices) == 1
    assert "planact setup" in notices[0]


@pytest.mark.parametrize("model", [EMBEDDER, RANKER])
def test_a_damaged_model_is_named_and_the_search_goes_on(context, notices, models, tmp_path_factory, model):
    damaged = shutil.copytree(models, tmp_path_factory.mktemp("damaged") / "models")
    (folder_of(model, damaged) / "model.bin").write_bytes(b"")
    assert titles("lorry", context(search_models=damaged))[0] == "fleet.md"
    assert len(notices) == 1
    assert str(folder_of(model, damaged)) in notices[0]


@pytest.mark.parametrize(("limit", "value"), [("_SECONDS", 0), ("_MOST_WAITING", 1)])
def test_a_large_folder_is_searched_at_once_and_embedded_by_set_up(context, notices, monkeypatch, limit, value):
    monkeypatch.setattr(meaning, limit, value)
    assert (titles("lorry", context()), titles("van", context())) == (["fleet.md"], [])
    assert len(notices) == 1
    assert "planact setup --docs" in notices[0]
    index_documents(context())
    assert titles("van", context())[0] == "fleet.md"


@pytest.fixture
def embedded(ollama):
    """The texts that Ollama was sent."""
    texts = []

    def embed(request):
        body = request.get_json()
        if body["model"].partition(":")[0] != "meanings":
            return error(404, f"model '{body['model']}' not found")
        texts.extend(body["input"])
        vectors = [[float(any(word in text for word in words)) for words in MEANINGS] for text in body["input"]]
        return Response(json.dumps({"embeddings": vectors}))

    ollama.http.expect_request("/api/embed").respond_with_handler(embed)
    return texts


def with_ollama(query, embedding_model="meanings"):
    model = ScriptedModel([call("search_documents", query=query), "Done."])
    agent = Agent(model=model, docs=".", search_by_meaning=True, search_models="none", embedding_model=embedding_model)
    return agent.run("Look it up.").calls[0].output


def test_an_embedding_model_in_ollama_gets_only_new_passages_and_no_export(embedded):
    assert with_ollama("boots").startswith("[1] clothing.md")
    embedded.clear()
    Path("clothing.md").write_text("Gloves are free.")
    Path("shop.md").write_text("We sell footwear.")
    Path("trips.csv").write_text("trip,km\n" + "".join(f"T{n},{n}\n" for n in range(3000)))
    assert with_ollama("boots").startswith("[1] shop.md")
    assert embedded == ["clothing\nGloves are free.", "shop\nWe sell footwear.", "boots"]


def test_words_still_work_where_ollama_lacks_the_model(embedded):
    assert with_ollama("lorry", "absent").startswith("[1] fleet.md")
