"""Answering a client's own requests, such as for a title, with one model call and no run."""

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage

from planact.deps import AgentDeps
from planact.errors import PlanactError
from planact.install import model_name
from planact.models.client import ModelClient, Prompt
from planact.models.parsing.dialects import strip_thinking
from planact.models.providers.base import Profile
from planact.server.endpoint.request import ChatRequest
from planact.server.endpoint.wire import Reply
from planact.server.refusal import Refusal


def plain_reply(request: ChatRequest, deps: AgentDeps) -> Reply:
    try:
        # The runs' own provider, since one with other options would make Ollama load the model anew.
        provider = deps.provider_of(model_name(deps.settings))
        client = ModelClient(provider, deps.settings, lambda event: None)
        completion = client.complete(_prompt(request, provider.profile), enough=lambda text: False)
    except PlanactError as error:
        raise Refusal(502, str(error)) from error
    return Reply(strip_thinking(completion.text).strip(), client.usage)


def _prompt(request: ChatRequest, profile: Profile) -> Prompt:
    """The last message holds the instructions, and they come first in it. Earlier messages fill the room left."""
    estimator, (*earlier, last) = profile.estimator, request.dialogue
    asked = "\n\n".join(filter(None, [request.system, last.text]))
    messages: list[BaseMessage] = [HumanMessage(estimator.head(asked, profile.prompt_room - estimator.message("")))]
    tokens = estimator.message(messages[0].text)
    for message in reversed(earlier):
        if tokens + (cost := estimator.message(message.said)) > profile.prompt_room:
            break
        messages.insert(0, HumanMessage(message.said) if message.role == "user" else AIMessage(message.said))
        tokens += cost
    return Prompt(messages, tokens)
