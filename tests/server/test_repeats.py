"""A request that comes again makes no change again, and a waiting question is found again."""

import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.server.chat import Chat, script
from tests.server.team import WITH_ORDERS, Team, until

KINDS = ["sqlite", pytest.param("postgres", marks=pytest.mark.server)]


def serve(request, **variables):
    with Team(
        request.getfixturevalue("stack") if request.param == "postgres" else None,
        size=1,
        PLANACT_TOOLS=WITH_ORDERS,
        **variables,
    ) as team:
        yield team


@pytest.fixture(scope="module", params=KINDS)
def allowing(request):
    yield from serve(request, PLANACT_APPROVAL="allow")


@pytest.fixture(scope="module", params=KINDS)
def asking(request):
    yield from serve(request)


@pytest.fixture(params=["no chat id", "chat id"])
def headers(request):
    return {"x-chat-id": secrets.token_hex(4)} if request.param == "chat id" else {}


class Order:
    def __init__(self, team, seconds=0, then=()):
        self.team, self.label = team, secrets.token_hex(4)
        self.task = script(["order", {"label": self.label, "seconds": seconds}], *then)

    @property
    def made(self):
        return sum(label == f"order-{self.label}" for label, _ in self.team.marks())


def send(client, *texts, **options):
    messages = [{"role": ("user", "assistant")[at % 2], "content": text} for at, text in enumerate(texts)]
    return client.chat.completions.create(model="react", messages=messages, **options)


def say(client, *texts, **options):
    return send(client, *texts, **options).choices[0].message.content


def test_clients_own_retries_after_time_outs_place_one_order(allowing):
    order = Order(allowing, then=[["mark", {"label": (step := secrets.token_hex(4))}]])

    with ThreadPoolExecutor() as pool, allowing.holding(step):
        reply = pool.submit(say, allowing.openai().with_options(timeout=3, max_retries=10), order.task)
        until(lambda: [label for label, _ in allowing.marks()].count(step) > 1 or reply.done())

    assert order.label in reply.result() and order.made == 1


def test_retry_after_the_server_was_killed_inside_the_change_says_that_it_is_unknown():
    with Team(None, size=1, PLANACT_TOOLS=WITH_ORDERS, PLANACT_APPROVAL="allow") as team:
        order = Order(team, seconds=60)
        with send(team.openai(), order.task, stream=True):
            until(lambda: order.made)
            team.instances[0].process.kill()
        team.instances[0].stop()
        team.start()

        assert "unknown" in say(team.openai(), order.task) and order.made == 1


def test_retry_after_a_lost_reply_gets_the_same_reply(allowing):
    client, order = allowing.openai(), Order(allowing)
    first, asked = send(client, order.task), allowing.model.asked

    retry = send(client, order.task, extra_headers={"x-stainless-retry-count": "1"})

    assert (retry.choices[0].message.content, retry.usage) == (first.choices[0].message.content, first.usage)
    assert (order.made, allowing.model.asked) == (1, asked)


@pytest.mark.parametrize("declared", [{}, {"x-stainless-retry-count": "1"}])
def test_retry_joins_a_run_whose_connection_a_proxy_holds_open(allowing, declared):
    order = Order(allowing, seconds=1)
    body = {"model": "react", "messages": [{"role": "user", "content": order.task}]}
    with ThreadPoolExecutor() as pool:
        first = pool.submit(send, allowing.openai(), order.task)
        until(lambda: order.made)
        retry = allowing.http().post("/v1/chat/completions", json=body, headers=declared).json()

    assert retry["planact"]["thread"] == first.result().planact["thread"] and order.made == 1


@pytest.mark.parametrize("opening", [(), ("Hello.",)])
def test_regenerated_reply_changes_nothing_but_a_new_message_does(allowing, headers, opening):
    chat, order = Chat(allowing.openai(), extra_headers=headers), Order(allowing)
    for text in (*opening, order.task):
        chat.say(text)

    again = (regenerated := chat.back()).say(order.task)
    assert "not run again" in again.text and order.label in again.text and order.made == 1

    regenerated.say(order.task)
    assert order.made == 2


def test_reply_regenerated_after_the_chat_has_moved_on_changes_nothing(allowing, headers):
    client, order = allowing.openai(), Order(allowing)
    say(client, order.task, say(client, order.task, extra_headers=headers), "Thanks.", extra_headers=headers)

    assert "not run again" in say(client, order.task, extra_headers=headers) and order.made == 1


def test_same_message_in_another_chat_or_under_other_instructions_is_a_new_task(allowing):
    client, order = allowing.openai(), Order(allowing)
    for chat_id in "ab":
        say(client, order.task, extra_headers={"x-chat-id": chat_id})
    for customer in ("Tern Boats", "Elm Cafe"):
        Chat(client, [{"role": "system", "content": f"The customer is {customer}."}]).say(order.task)

    assert order.made == 4


def test_regenerated_reply_that_changed_nothing_is_run_afresh(allowing, headers):
    client, text = allowing.openai(), f"Hello, {secrets.token_hex(4)}."

    assert len({send(client, text, extra_headers=headers).planact["thread"] for _ in range(2)}) == 2


def test_one_yes_makes_one_change_however_often_either_reply_is_regenerated(asking, headers):
    client, order = asking.openai().with_options(default_headers=headers), Order(asking)
    say(client, order.task)
    question = say(client, order.task)
    say(client, order.task, question, "yes")
    say(client, order.task)

    assert "ran nothing" in say(client, order.task, question, "yes") and order.made == 1


def test_each_of_two_chats_that_read_alike_can_approve_its_own_change(asking):
    client, order = asking.openai(), Order(asking)
    for question in [say(client, order.task), say(client, order.task)]:
        say(client, order.task, question, "yes")

    assert order.made == 2


def test_yes_sent_again_after_the_client_left_during_the_change(asking):
    client, order = asking.openai(), Order(asking, seconds=1)
    question = say(client, order.task)
    with send(client, order.task, question, "yes", stream=True):
        until(lambda: order.made)

    chat = Chat(client, [{"role": "user", "content": order.task}, {"role": "assistant", "content": question}])
    chat.messages.append({"role": "user", "content": "yes"})

    assert chat.say("yes").status != "waiting" and order.made == 1


@pytest.mark.parametrize("kept", [1, 2])
def test_question_is_found_again_in_a_history_that_the_client_has_cut(asking, headers, kept):
    chat, order = Chat(asking.openai(), extra_headers=headers), Order(asking)
    chat.say("Hello.")
    asked = chat.say(order.task)
    del chat.messages[:-kept]

    assert chat.say("yes").thread == asked.thread and order.made == 1


def test_yes_whose_question_cannot_be_found_says_so(asking):
    order = Order(asking)
    question = say(asking.openai(), order.task)

    assert "approved nothing" in say(asking.openai(), "yes")
    assert "approved nothing" in say(asking.openai("bob"), order.task, question, "yes")
    assert order.made == 0


def test_question_outlasts_a_title_request_to_the_plain_model(asking):
    chat, order = Chat(asking.openai()), Order(asking)
    chat.say(order.task)
    titling = [*chat.messages, {"role": "user", "content": "Bu sohbete bir başlık yaz."}]

    title = chat.client.chat.completions.create(model="plain", messages=titling)

    assert "planact" not in title.model_extra and not asking.model.last_request["tools"]
    assert [message["role"] for message in asking.model.last_request["messages"]] == ["user", "assistant", "user"]
    assert chat.say("yes").status == "done" and order.made == 1


def test_question_outlasts_an_undeclared_title_request(asking):
    client, order = asking.openai(), Order(asking)
    question = say(client, order.task)
    say(client, order.task, question, "Give this chat a title.")

    assert order.made == 0
    assert "1 made" in say(client, order.task, question, "yes") and order.made == 1


def test_chat_edits_one_change_of_a_set_and_allows_some_by_number(asking):
    chat, labels = Chat(asking.openai()), [secrets.token_hex(4) for _ in range(4)]
    asked = chat.say(script(*(["order", {"label": label}] for label in labels[:3]), name="together"))
    assert f'3. order(label="{labels[2]}")' in asked.text and "1, 3-5" in asked.text
    assert "no change 7" in chat.say("7").text
    assert f'2. order(label="{labels[3]}")' in chat.say(f'2 {{"label": "{labels[3]}"}}').text
    assert "Changes: 2 made, 1 declined." in chat.say("1，2").text
    made = [label for label in labels if any(mark == f"order-{label}" for mark, _ in asking.marks())]
    assert made == [labels[0], labels[3]]
