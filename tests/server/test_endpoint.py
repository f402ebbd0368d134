"""The OpenAI-compatible endpoint, through the official client, on both kinds of server."""

import json
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import openai
import pytest

from tests.server.chat import Chat, script
from tests.server.team import KEYS, Team, until


@pytest.fixture(scope="module", params=["sqlite", pytest.param("postgres", marks=pytest.mark.server)])
def served(request):
    stack = request.getfixturevalue("stack") if request.param == "postgres" else None
    limits = {"PLANACT_MAX_USER_RUNS": "3", "PLANACT_MAX_REQUEST_BYTES": "90000"}
    pauses = {"PLANACT_ASK_USER": "true", "PLANACT_REVIEW_PLAN": "true"}
    with Team(stack, size=1, PLANACT_TECHNIQUES="follow_ups", **limits, **pauses) as team:
        yield team


@pytest.fixture
def chat(served):
    return Chat(served.openai())


def sums(expression):
    return script(["calculator", {"expression": expression}], name=secrets.token_hex(4))


def writes(*names, content="new\n"):
    return script(*(["write_file", {"path": name, "content": content}] for name in names))


def prompt(served):
    return "\n".join(message["content"] for message in served.model.last_request["messages"])


def was_found(expression, served):
    """Only the thread knows a call in this form. The client's messages do not."""
    return f'calculator(expression="{expression}")' in prompt(served)


def ask(client, text, model="react", **options):
    return client.chat.completions.create(model=model, messages=[{"role": "user", "content": text}], **options)


def test_models_are_the_graphs(served):
    client = served.openai()

    assert [model.id for model in client.models.list()] == ["auto", "react", "plan_execute", "plain"]
    assert client.models.retrieve("auto").owned_by == "planact"


def test_streamed_run_shows_its_work_then_the_answer_with_sources_and_usage(served):
    served.files_of("alice").mkdir(parents=True, exist_ok=True)
    (served.files_of("alice") / "租约.md").write_text("The lease ends in March. 租约三月到期。")
    theirs = [{"type": "function", "function": {"name": "their_tool", "parameters": {}}}]
    chat = Chat(served.openai(), tools=theirs, stream_options={"include_usage": True})

    reply = chat.say(script(["read_file", {"path": "租约.md"}]))

    assert 'read_file(path="租约.md")' in reply.reasoning and "三月到期" in reply.reasoning
    assert not any(delta.tool_calls for delta in reply.deltas) and "their_tool" not in str(served.model.last_request)
    assert "ends in March" in reply.text and "- [1] 租约.md" in reply.text
    [source] = [event["data"] for event in reply.events if event["type"] == "source"]
    assert "三月到期" in source["document"][0] and reply.sources[0]["title"] == "租约.md"
    statuses = [event["data"] for event in reply.events if event["type"] == "status"]
    said = [status["description"] for status in statuses]
    assert said[:-1] == ["Step: reason", "Using read_file", "Step: reason (租约.md)"] and statuses[-1]["done"]
    assert reply.chunks[-2].choices[0].finish_reason == "stop" and reply.chunks[-1].choices == []
    assert (reply.usage.prompt_tokens, reply.usage.completion_tokens, reply.usage.total_tokens) == (200, 20, 220)


def test_each_reply_counts_its_sources_from_one(served, chat):
    served.files_of("alice").mkdir(parents=True, exist_ok=True)
    for name in ("north.md", "south.md"):
        (served.files_of("alice") / name).write_text("The gate is shut.")

    reply = chat.say(script(["read_file", {"path": "north.md"}], ["read_file", {"path": "south.md"}], cites=2))

    assert [(source["n"], source["title"]) for source in reply.sources] == [(1, "south.md")]
    assert "[2]" not in reply.text and reply.text.count("[1]") == 2


def test_unstreamed_run_gives_the_same(served):
    completion = ask(served.openai(), [{"type": "text", "text": sums("6*7")}])

    [choice] = completion.choices
    assert choice.message.content == "Done: 42" and "calculator" in choice.message.reasoning_content
    assert choice.finish_reason == "stop" and completion.usage.total_tokens == 220


def test_follow_up_keeps_the_thread_and_what_was_found(served, chat):
    first, second = chat.say(sums("6*7")), chat.say("And what does that mean?")

    assert second.thread == first.thread and was_found("6*7", served)
    assert prompt(served).count("Done: 42") == 1 and second.usage.total_tokens == 110


def test_edited_message_keeps_what_came_before_it_and_nothing_after(served, chat):
    first, _, _ = chat.say(sums("6*7")), chat.say(sums("11*11")), chat.say("Thanks.")

    edited = chat.back(2)
    replies = [edited.say(sums("12*12")), edited.say("And so?")]

    assert {reply.thread for reply in replies} == {first.thread}
    assert was_found("6*7", served) and was_found("12*12", served) and "11*11" not in prompt(served)
    chat.say("Back in the first version.")
    assert was_found("11*11", served) and "12*12" not in prompt(served)


def test_regenerated_reply_runs_again_without_its_first_try(served, chat):
    first, _ = chat.say(sums("6*7")), chat.say("What next?")

    again = chat.back().say("What next?")

    assert again.thread == first.thread and was_found("6*7", served) and prompt(served).count("What next?") == 1


def test_answer_that_the_user_rewrote_takes_the_place_of_ours(served, chat):
    first = chat.say(sums("6*7"))
    chat.messages[-1]["content"] = "Forty-two."

    assert chat.say("Sure?").thread == first.thread
    assert was_found("6*7", served) and "Forty-two." in prompt(served) and "Done: 42" not in prompt(served)


def test_history_from_another_model_and_the_system_message_reach_the_model(served):
    earlier = [("system", "Speak like a pirate."), ("user", "我叫小明。"), ("assistant", "你好，小明。")]
    chat = Chat(served.openai(), [{"role": role, "content": text} for role, text in earlier])

    first = chat.say("我叫什么？")
    assert all(text in prompt(served) for _, text in earlier)

    chat.messages[0]["content"] = "Be brief."
    assert chat.say("再说一遍。").thread == first.thread
    assert "Be brief." in prompt(served) and "pirate" not in prompt(served)


def test_chats_that_read_alike_keep_a_thread_each(served):
    chats, text = [Chat(served.openai()) for _ in range(2)], sums("2+2")
    firsts = {chat.say(text).thread for chat in chats}

    assert {chat.say(f"Go on, {id(chat)}.").thread for chat in chats} == firsts and len(firsts) == 2


def test_chat_id_keeps_chats_apart(served):
    one = Chat(served.openai(), extra_headers={"X-Chat-Id": "1"})
    first = one.say(sums("6*7"))

    assert Chat(one.client, one.messages, extra_headers={"X-Chat-Id": "2"}).say("So?").thread != first.thread
    assert one.say("So?").thread == first.thread


def test_approval_shows_the_diff_and_yes_makes_the_change(served, chat):
    served.files_of("alice").mkdir(parents=True, exist_ok=True)
    (file := served.files_of("alice") / "plan.txt").write_text("old\n")

    asked = chat.say(writes("plan.txt"))
    assert asked.status == "waiting" and "```diff\n" in asked.text and "-old\n+new" in asked.text
    assert file.read_text() == "old\n"

    done = chat.say("Yes!")
    assert done.status == "done" and done.thread == asked.thread and file.read_text() == "new\n"
    assert asked.usage.total_tokens == done.usage.total_tokens == 110
    assert chat.say("Thanks.").thread == asked.thread


@pytest.mark.parametrize(("reply", "is_yes"), [("是。", True), ("**YES**", True), ("no", False), ("否，太早", False)])
def test_command_decides(served, chat, reply, is_yes):
    chat.say(writes(name := f"{secrets.token_hex(4)}.txt"))

    assert chat.say(reply).status == "done"
    assert (served.files_of("alice") / name).exists() == is_yes


def test_any_other_reply_decides_nothing_and_is_asked_again(served, chat):
    chat.say(writes(name := f"{secrets.token_hex(4)}.txt"))

    for reply in ("OK", "evet", "yes, but call it b.txt", "是吗？", "no problem", "2"):
        again = chat.say(reply)
        assert again.status == "waiting" and "nothing ran" in again.text and name in again.text
    assert not (served.files_of("alice") / name).exists()
    assert chat.say("yes").status == "done" and (served.files_of("alice") / name).exists()


def test_reason_for_a_refusal_reaches_the_model(served, chat):
    chat.say(writes("reason.txt"))

    assert "use the archive folder" in chat.say("No, use the archive folder.").text


def test_json_reply_edits_the_arguments_that_it_names(served, chat):
    chat.say(writes("before.txt"))

    assert chat.say('```json\n{"path": "after.txt"}\n```').status == "done"
    assert (served.files_of("alice") / "after.txt").read_text() == "new\n"
    assert not (served.files_of("alice") / "before.txt").exists()


def test_edit_that_does_not_fit_is_asked_about_again(served, chat):
    chat.say(writes("unfit.txt"))

    again = chat.say('{"path": null}')

    assert again.status == "waiting" and "path" in again.text.splitlines()[0]
    assert chat.say('{"path": "fit.txt"}').status == "done" and (served.files_of("alice") / "fit.txt").exists()
    assert not (served.files_of("alice") / "unfit.txt").exists()


@pytest.mark.parametrize("reply", ["The one in Texas.", "no"])
def test_question_is_asked_in_the_chat_and_any_reply_answers_it(chat, reply):
    asked = chat.say(script(["ask_user", {"question": "Which Paris?", "assumption": "France"}]))
    assert (asked.status, asked.text) == ("waiting", "Which Paris?\nWithout an answer: France")

    done = chat.say(reply)

    assert done.status == "done" and done.text.endswith(reply) and "Assumed" not in done.text


def test_plan_is_changed_and_then_accepted_in_the_chat(served):
    chat = Chat(served.openai(), model="plan_execute")
    asked = chat.say("Study tea.")
    assert asked.status == "waiting" and "1. Study tea" in asked.text

    changed = chat.say("Study cocoa too.")
    assert changed.status == "waiting" and "Study cocoa" in changed.text and "**Step**" not in changed.reasoning

    done = chat.say("yes")
    assert done.status == "done" and "**Step**: Study cocoa" in done.reasoning


def test_no_to_a_plan_ends_the_turn_and_the_conversation_goes_on(served):
    chat = Chat(served.openai(), model="plan_execute")
    chat.say("Study tea.")

    declined = chat.say("No.")

    assert declined.stop_reason == "declined" and chat.say("Study coffee.").thread == declined.thread


def test_each_change_is_asked_about_in_turn(served, chat):
    chat.say(writes("one.txt", "two.txt"))

    assert "two.txt" in chat.say("yes").text and chat.say("no").status == "done"
    assert (served.files_of("alice") / "one.txt").exists() and not (served.files_of("alice") / "two.txt").exists()


def test_yes_that_is_sent_again_approves_nothing_else(served, chat):
    chat.say(writes("first.txt", "second.txt"))
    chat.say("yes")

    again = (resent := chat.back()).say("yes")

    assert "already decided" in again.text and "second.txt" in again.text
    assert not (served.files_of("alice") / "second.txt").exists()
    assert resent.say("yes").status == "done" and (served.files_of("alice") / "second.txt").exists()
    resent.say("Thanks.")
    with pytest.raises(openai.BadRequestError, match="no longer waits"):
        chat.say("yes")


def test_file_that_changed_while_it_waited_is_asked_about_again(served, chat):
    chat.say(writes("moving.txt"))
    (file := served.files_of("alice") / "moving.txt").write_text("theirs\n")

    assert "-theirs" in chat.say("yes").text and file.read_text() == "theirs\n"
    assert chat.say("yes").status == "done" and file.read_text() == "new\n"


def test_task_can_be_edited_while_it_waits(served, chat):
    first, _ = chat.say(sums("6*7")), chat.say(writes("never.txt"))

    edited = chat.back()
    edited.say(writes("instead.txt"))

    assert edited.say("yes").thread == first.thread
    assert (served.files_of("alice") / "instead.txt").exists() and not (served.files_of("alice") / "never.txt").exists()


def test_text_from_tools_stays_text(chat):
    asked = chat.say(writes("fence.md", content="```\n![](http://127.0.0.1/a)\u202e\n"))
    assert asked.text.count("````") == 2 and "\\u202e" in asked.text

    reply = Chat(chat.client).say(script(["mark", {"label": "`![x](http://127.0.0.1/a)"}]))
    assert "`` `![x](http://127.0.0.1/a) ``" in reply.reasoning and "![" not in reply.text


def marked(served, label):
    return sum(mark[0].startswith(label) for mark in served.marks())


@pytest.mark.parametrize("stream", [True, False])
def test_client_that_leaves_cancels_its_run(served, chat, stream):
    first, label = chat.say(sums("6*7")), secrets.token_hex(4)
    slow = script(*(["mark", {"label": f"{label}{n}"}] for n in range(6)))
    body = {"model": "react", "stream": stream, "messages": [*chat.messages, {"role": "user", "content": slow}]}

    with served.holding(f"{label}0"):
        with closing(HTTPConnection("127.0.0.1", served.ports[0])) as connection:
            connection.request("POST", "/v1/chat/completions", json.dumps(body), {"x-api-key": KEYS["alice"]})
            until(lambda: marked(served, label))
        assert chat.say("Never mind.").thread == first.thread
    time.sleep(1)

    assert marked(served, label) == 1


def test_users_cannot_see_each_others_threads_files_or_memory(served):
    alice = Chat(served.openai("alice"))
    first = alice.say(script(["remember", {"fact": "The safe's code is 7413."}]))
    if first.status == "waiting":
        alice.say("yes")
    alice.say(sums("6*7"))
    alice.say(writes("hers.txt"))

    bob = Chat(served.openai("bob"), alice.messages)
    assert bob.say("yes").thread != first.thread and not was_found("6*7", served)
    assert not (served.files_of("alice") / "hers.txt").exists()
    assert alice.say("yes").thread == first.thread

    looking = script(["recall", {"query": "safe code"}], ["list_directory", {"path": "."}])
    hers, his = (Chat(served.openai(user)).say(looking).text for user in ("alice", "bob"))
    assert "7413" in hers and "hers.txt" in hers and "7413" not in his and "hers.txt" not in his
    if served.stack:
        assert [served.http(user).get(f"/threads/{first.thread}").status_code for user in ("alice", "bob")] == [
            200,
            404,
        ]


def test_wrong_key_is_refused(served):
    with pytest.raises(openai.AuthenticationError) as refused:
        served.openai("nobody").models.list()
    assert refused.value.code == "invalid_api_key"
    with pytest.raises(openai.AuthenticationError, match="missing or wrong"):
        ask(served.openai("nobody"), "Hello")


@pytest.mark.parametrize("stream", [True, False])
@pytest.mark.parametrize(
    ("request_", "status", "cause"),
    [
        ({"text": "x" * 100_000}, 413, "90000 bytes"),
        ({"text": "1 " * 30_000}, 400, "window"),
        ({"text": " "}, 400, "empty"),
        ({"text": "Hi", "model": "reakt"}, 404, '"react"'),
        ({"text": "Hi", "n": 2}, 400, '"n"'),
        ({"text": "Hi", "response_format": {"type": "json_object"}}, 400, "response_format"),
        ({"text": [{"type": "image_url", "image_url": {"url": "data:,"}}]}, 400, "only text"),
    ],
)
def test_bad_request_gets_openais_shape_and_status(served, request_, status, cause, stream):
    with pytest.raises(openai.APIStatusError) as refused:
        ask(served.openai(), stream=stream, **request_)

    assert refused.value.status_code == status and refused.value.type == "invalid_request_error"
    assert cause in refused.value.body["message"]


@pytest.mark.parametrize("body", ["{", "[]", "{}", '{"model": "react", "messages": [{"role": "king"}]}'])
def test_body_that_is_no_request_gets_400(served, body):
    response = served.http().post("/v1/chat/completions", content=body)

    assert response.status_code == 400 and set(response.json()["error"]) == {"message", "type", "param", "code"}


def test_text_that_a_database_cannot_hold_is_still_answered(served):
    body = json.dumps({"model": "react", "messages": [{"role": "user", "content": "a\0b\ud800"}]})

    assert (
        served.http().post("/v1/chat/completions", content=body).json()["choices"][0]["message"]["content"] == "Done."
    )


def test_failed_model_is_named_and_the_conversation_goes_on(served, chat):
    first = chat.say(sums("6*7"))
    with pytest.raises(openai.InternalServerError, match="the model broke down") as failed:
        ask(chat.client, "Break down.")
    assert failed.value.status_code == 502 and failed.value.response.headers["x-should-retry"] == "false"

    with pytest.raises(openai.APIError, match="the model broke down"):
        chat.say("Break down.")

    assert chat.say("Try something else.").thread == first.thread and was_found("6*7", served)


def test_user_is_held_to_their_number_of_runs(served):
    client, label = served.openai("小明").with_options(max_retries=0), secrets.token_hex(4)
    with ThreadPoolExecutor() as pool, served.holding(label):
        running = [pool.submit(ask, client, script(["mark", {"label": label}])) for _ in range(3)]
        until(lambda: marked(served, label) >= 3 or any(run.done() for run in running))
        assert [run.exception() or run.result() for run in running if run.done()] == [], served.log()
        with pytest.raises(openai.RateLimitError, match="3 unfinished runs"):
            ask(client, "One more.")

    assert all(run.result().choices[0].message.content == f"Done: {label}" for run in running)
    assert marked(served, label) == 3
    assert ask(client, "One more.").choices[0].message.content == "Done."
