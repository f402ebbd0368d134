"""Answering a client's own requests, such as for a title, with one model call and no run."""

from langchain_core.messages import BaseMessage, HumanMessage

from planact.deps import AgentDeps
from planact.errors import PlanactError
from planact.models.client import ModelClient, Prompt
from planact.models.parsing.dialects import strip_thinking
from planact.models.providers.ollama.local import model_name
from planact.server.endpoint.request import ChatRequest
from planact.server.endpoint.wire import Reply
from planact.server.refusal import Refusal


def plain_reply(request: ChatRequest, deps: AgentDeps) -> Reply:
    try:
        # The runs' own provider, since one with other options would make Ollama load the model anew.
        provider = deps.provider_of(model_name(deps.settings))
        estimator = provider.profile.estimator
        # Such a prompt gives its instructions first, and the chat after them.
        whole = "\n\n".join(filter(None, (message.text for message in request.messages)))
        text = estimator.head(whole, provider.profile.prompt_room - estimator.message(""))
        messages: list[BaseMessage] = [HumanMessage(text)]
        client = ModelClient(provider, deps.settings, lambda event: None)
        completion = client.complete(Prompt(messages, estimator.message(text)), enough=lambda text: False)
    except PlanactError as error:
        raise Refusal(502, str(error)) from error
    return Reply(strip_thinking(completion.text).strip(), client.usage)
