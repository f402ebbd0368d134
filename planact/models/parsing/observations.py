"""Notice an answer that rests on a result which the model wrote itself."""

import re
from collections.abc import Sequence

from planact.models.parsing.dialects import labels, strip_thinking
from planact.models.parsing.dialects.actions import NO_ACTION
from planact.models.parsing.replies import ParseError
from planact.text.evidence import Evidence
from planact.text.keywords import keywords

_CLOSING_TAG = re.compile(r"</\w+>|\[/\w+\]|```")


def find_invented_observation(text: str, task: str, results: Sequence[str]) -> ParseError | None:
    """`text` is a reply that reads as an answer, and `results` are all that the model has really been given."""
    text = strip_thinking(text)
    answer = labels.FINAL.search(text) or labels.ANSWER.search(text)
    is_transcript = labels.FINAL.search(text) or labels.THOUGHT.match(text)
    given, asked = Evidence("\n".join(results)), set(keywords(task))
    for label in labels.OBSERVATION.finditer(text, 0, answer.start() if answer else len(text)):
        # Outside a transcript the label is a word of the answer, as in a lab report.
        if not is_transcript and not (label.start() == 0 and (answer or text.startswith(("<", "[", "`")))):
            continue
        ends = (pattern.search(text, label.end()) for pattern in (labels.ANY, labels.ANSWER, _CLOSING_TAG))
        claim = text[label.end() : min((end.start() for end in ends if end), default=len(text))]
        is_new = not (NO_ACTION.match(claim) or asked.issuperset(keywords(claim)))
        if is_new and not given.bears_out(claim, asked):
            return ParseError("invented_observation")
    return None
