"""Cutting an observation down to its share of the window."""

from planact import prompts
from planact.citations.numbering import heading
from planact.state import Call, Observation
from planact.text.excerpts import excerpt, fair_shares
from planact.text.language import Language
from planact.text.sections import Document, Section
from planact.tools.base import ToolContext
from planact.tools.page_cache import cache_page

_LEAST_QUOTE_TOKENS = 25


def clip(
    observation: Observation, call: Call, context: ToolContext, language: Language, can_look_up: bool
) -> Observation:
    estimator, sources = context.estimator, list(observation.sources)
    long_note, short_note = prompts.CUT_FOR_LOOKUP(language), prompts.CUT(language)
    note = long_note if can_look_up else short_note
    text = observation.text.encode(errors="replace").decode().replace(long_note, note)
    headings = [estimator.count(f"[00] {heading(source)}\n") for source in sources]
    if sum(map(estimator.count, [text, *(source.quote for source in sources)])) + sum(headings) <= context.room:
        return observation.model_copy(update={"text": text})

    whole = [Section(f"{heading(source)}\n{source.quote}") for source in sources] + [Section(text)]
    page = observation.page or cache_page(Document(call.name, "", whole), context.settings.home)
    room = context.room - estimator.count(note)
    while len(sources) > 1 and sum(headings) + _LEAST_QUOTE_TOKENS * len(sources) > room:
        del sources[-1], headings[-1]
    query = " ".join([*(str(value)[:200] for value in call.args.values()), context.task])
    texts = [text.replace(note, ""), *(source.quote for source in sources)]
    shares = fair_shares([estimator.count(part) for part in texts], room - sum(headings))
    text, *quotes = (excerpt(part, query, share, estimator) for part, share in zip(texts, shares, strict=True))
    cut = tuple(source.model_copy(update={"quote": quote}) for source, quote in zip(sources, quotes, strict=True))
    return observation.model_copy(update={"text": f"{text}\n{note}".lstrip(), "sources": cut, "page": page})
