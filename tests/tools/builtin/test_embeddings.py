import json
from pathlib import Path

import pytest
from werkzeug import Response

from planact import Agent
from planact.testing import ScriptedModel, call
from tests.standins import error

MEANINGS = [("boots", "footwear", "鞋"), ("van", "lorry")]


@pytest.fixture
def embedded(ollama):
    """The texts that the server was sent."""
    texts = []

    def embed(request):
        body = request.get_json()
        if body["model"].partition(":")[0] != "meanings":
            return error(404, f"model '{body['model']}' not found")
        texts.extend(body["input"])
        vectors = [[float(any(word in text for word in words)) for words in MEANINGS] for text in body["input"]]
        return Response(json.dumps({"embeddings": vectors}))

    ollama.http.expect_request("/api/embed").respond_with_handler(embed)
    Path("clothing.md").write_text("There is an allowance for footwear.")
    Path("fleet.md").write_text("We have one lorry.")
    Path("km.csv").write_text("van,km\n1,20\n")
    return texts


def search(query, embedding_model="meanings"):
    model = ScriptedModel([call("search_documents", query=query), "Done."])
    return Agent(model=model, docs=".", embedding_model=embedding_model).run("Look it up.").calls[0].output


@pytest.mark.parametrize("query", ["boots", "鞋"])
def test_passage_in_other_words_is_found(embedded, query):
    assert (search(query).startswith("[1] clothing.md"), "clothing" in search(query, None)) == (True, False)


def test_only_new_prose_is_embedded_and_changed_text_is_forgotten(embedded):
    search("boots")
    embedded.clear()
    Path("clothing.md").write_text("Hats are free.")
    Path("shop.md").write_text("We sell footwear.")
    assert search("boots").startswith("[1] shop.md")
    assert embedded == ["Hats are free.", "We sell footwear.", "boots"]


def test_keywords_still_work_where_the_model_is_missing(embedded):
    assert search("lorry", "absent").startswith("[1] fleet.md")
