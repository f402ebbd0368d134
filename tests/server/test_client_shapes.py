"""Requests in the shapes that Open WebUI 0.12.4 and other chat clients build."""

import secrets

import pytest

from tests.server.chat import Chat, script
from tests.server.team import Team

SOURCES = (
    '<source id="1" name="mast.pdf" resource-type="file" resource-id="a1">A new mast costs 4180 euros.</source>\n'
    '<source id="2" name="sails.pdf" resource-type="file" resource-id="b2">A jib costs 900 euros.</source>\n'
    '<source id="1" name="mast.pdf" resource-type="file" resource-id="a1">Fitting takes two days.</source>'
)
USUAL = (
    '### Task:\nRespond, citing like <source id="1">.\n\n### Guidelines:\n- No XML.\n\n<context>\n{sources}\n'
    "</context>\n\n{words}"
)
TEMPLATES = {
    "usual": USUAL,
    "with the files listed": USUAL.replace(
        "{words}", '<attached_files>\n<file id="a1"/>\n</attached_files>\n\n{words}'
    ),
    "older": "### Task:\nRespond.\n<context>\n{sources}\n</context>\n<user_query>\n{words}\n</user_query>\n\n{words}",
    "reworded": "Şu kaynakları kullan:\n{sources}\n{words}",
}
TITLE = "### Task:\nGenerate a title.\n<chat_history>\nUSER: <context>\n</chat_history>"


@pytest.fixture(scope="module", params=["sqlite", pytest.param("postgres", marks=pytest.mark.server)])
def served(request):
    with Team(request.getfixturevalue("stack") if request.param == "postgres" else None, size=1) as team:
        yield team


def prompt(served):
    return "\n".join(message["content"] for message in served.model.last_request["messages"])


def ask(served, text, **options):
    messages = [{"role": "user", "content": text}]
    return served.openai().chat.completions.create(model="plan_execute", messages=messages, **options)


@pytest.mark.parametrize("template", TEMPLATES.values(), ids=TEMPLATES)
def test_users_words_are_the_task_and_attached_passages_are_sources(served, template):
    words = script(cites=2, name=secrets.token_hex(4))

    reply = Chat(served.openai(), model="auto").say(template.format(sources=SOURCES, words=words))

    assert prompt(served).endswith(f"\n\n{words}") and prompt(served).count(words) == 1
    assert "[1] mast.pdf\nFitting takes two days.\n[2] sails.pdf\nA jib" in prompt(served)
    assert not any(part in prompt(served) for part in ("### Task", "<source", "<file", "kullan"))
    # The client numbers its own attachments, and shows them itself.
    assert [(source["n"], source["title"]) for source in reply.sources] == [(2, "sails.pdf")] and "[2]" in reply.text
    assert not [event for event in reply.events if event["type"] == "source"]


def test_passages_may_come_in_the_system_message(served):
    system = "Be brief.\n" + USUAL.format(sources=SOURCES, words="")

    reply = Chat(served.openai(), [{"role": "system", "content": system}]).say(script(cites=1))

    assert reply.sources[0]["title"] == "mast.pdf"
    assert "Be brief." in prompt(served) and "### Task" not in prompt(served)


def test_own_sources_are_numbered_after_the_attached_ones(served):
    served.files_of("alice").mkdir(parents=True, exist_ok=True)
    (served.files_of("alice") / "boat.md").write_text("The boat is blue.")
    words = script(["read_file", {"path": "boat.md"}], cites=3)

    reply = Chat(served.openai()).say(USUAL.format(sources=SOURCES, words=words))

    assert [(source["n"], source["title"]) for source in reply.sources] == [(3, "boat.md")]


def test_users_own_xml_stays_whole(served):
    Chat(served.openai()).say(text := 'Translate <source id="1">Open</source> into French.')

    assert text in prompt(served)


@pytest.mark.parametrize("template", [*TEMPLATES.values(), "Use these:\n{sources}\nNow answer.\nBe brief.\n\n{words}"])
def test_approval_survives_the_template_and_a_title_request(served, template):
    client, name = served.openai(), f"{secrets.token_hex(4)}.txt"
    words = script(["write_file", {"path": name, "content": "new"}])
    asked = Chat(client).say(template.format(sources=SOURCES, words=words))
    ask(served, TITLE)
    # The client stores the message without its template, and wraps the next one.
    chat = Chat(client, [{"role": "user", "content": words}, {"role": "assistant", "content": asked.text}])

    assert chat.say(template.format(sources=SOURCES, words="yes")).status == "done"
    assert (served.files_of("alice") / name).exists()


@pytest.mark.parametrize(("text", "headers"), [(TITLE, {}), ("Name this chat.", {"X-Task": "title_generation"})])
def test_request_for_a_title_is_one_plain_call(served, text, headers):
    before = served.model.asked

    completion = ask(served, text, extra_headers=headers)

    assert completion.choices[0].message.content == "Done." and "planact" not in completion.model_extra
    assert served.model.asked == before + 1 and not served.model.last_request.get("tools")
    assert prompt(served) == text


def test_messages_in_a_row_are_one_task(served):
    chat = Chat(served.openai(), [{"role": "user", "content": "A new mast costs 4180 euros."}])

    first = chat.say("What does the mast cost?")

    assert prompt(served).endswith("A new mast costs 4180 euros.\n\nWhat does the mast cost?")
    assert chat.say("Sure?").thread == first.thread and prompt(served).count("4180") == 1


def test_messages_in_a_row_of_a_history_from_elsewhere_all_reach_the_model(served):
    earlier = [("user", "A jib costs 900 euros."), ("user", "Note that."), ("assistant", "Noted.")]

    Chat(served.openai(), [{"role": role, "content": text} for role, text in earlier]).say("And the jib?")

    assert all(text in prompt(served) for _, text in earlier)
