"""A chat client, on the official `openai` package."""

from types import SimpleNamespace

from tests.server.model import task


def script(*calls, **options):
    """A message that makes the fake model do these calls."""
    return task(*calls, **options)["messages"][0]["content"]


class Chat:
    """Keeps the messages, and sends all of them each time."""

    def __init__(self, client, messages=(), model="react", **options):
        self.client, self.messages, self.options = client, list(messages), {"model": model, **options}

    def say(self, text):
        self.messages.append({"role": "user", "content": text})
        chunks = list(self.client.chat.completions.create(messages=self.messages, stream=True, **self.options))
        deltas = [choice.delta for chunk in chunks for choice in chunk.choices]
        extras = [chunk.model_extra for chunk in chunks]
        reply = SimpleNamespace(
            chunks=chunks,
            deltas=deltas,
            text="".join(delta.content or "" for delta in deltas),
            reasoning="".join(delta.model_extra.get("reasoning_content", "") for delta in deltas),
            events=[extra["event"] for extra in extras if "event" in extra],
            usage=chunks[-1].usage,
            **next(extra["planact"] for extra in extras if "planact" in extra),
        )
        self.messages.append({"role": "assistant", "content": reply.text})
        return reply

    def back(self, exchanges=1):
        """The chat without its last exchanges, as when a message is edited or a reply regenerated."""
        return Chat(self.client, self.messages[: -2 * exchanges], **self.options)
