"""Notice an answer that rests on a result which the model wrote itself."""

import re
from collections.abc import Sequence

from planact.models.parsing.dialects import labels, strip_thinking
from planact.models.parsing.replies import ParseError
from planact.text.terms import terms

_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_CLOSING_TAG = re.compile(r"</\w+>|\[/\w+\]|```")
_NO_RESULT = re.compile(r"\W*(?:none|null|n/a|nothing|not needed|no (?:tool|action).*|无|不需要.*|无需.*)?\W*", re.I)


def find_invented_observation(text: str, task: str, results: Sequence[str]) -> ParseError | None:
    """`text` is a reply that reads as an answer, and `results` are all that the model has really been given."""
    text = strip_thinking(text)
    answer = labels.FINAL.search(text) or labels.ANSWER.search(text)
    is_transcript = labels.FINAL.search(text) or labels.THOUGHT.match(text)
    for label in labels.OBSERVATION.finditer(text, 0, answer.start() if answer else len(text)):
        # Outside a transcript the label is a word of the answer, as in a lab report.
        if not is_transcript and not (label.start() == 0 and (answer or text.startswith(("<", "[", "`")))):
            continue
        ends = (pattern.search(text, label.end()) for pattern in (labels.ANY, labels.ANSWER, _CLOSING_TAG))
        claim = text[label.end() : min((end.start() for end in ends if end), default=len(text))]
        if not _NO_RESULT.fullmatch(claim.strip()[:200]) and not _restates(claim, task, results):
            return ParseError("invented_observation")
    return None


def _restates(claim: str, task: str, results: Sequence[str]) -> bool:
    """What it adds to the task comes from the results: all of its figures or, if it has none, half of its words."""
    added, known = set(terms(claim)) - set(terms(task)), set(terms("\n".join(results)))
    if figures := set(filter(_NUMBER.fullmatch, added)):
        given = [float(number) for word in known for number in _NUMBER.findall(word)]
        return all(any(round(n, len(figure.partition(".")[2])) == float(figure) for n in given) for figure in figures)
    return 2 * len(added & known) >= len(added)
