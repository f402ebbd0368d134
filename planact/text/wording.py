"""What the form of a task or an answer shows. These are hints: where one decides much, the model is asked too."""

import calendar
import re

from planact.text.keywords import keywords
from planact.text.language import HAN

CALENDAR_NAMES = " ".join([*calendar.month_name, *calendar.day_name])
"""They have capitals, and name no person or thing."""

_SENTENCE = re.compile(r"(?:[^.!?。！？\n]|[.!?](?=\S))+[.!?。！？]*")
_ASKS = re.compile(r"[?？]$|[吗呢]。?$|^(?:who|whose|what|which|where|why|how)\b", re.IGNORECASE)
_OPEN = re.compile(r"\b(?:who|whose|what|which|where|when|how)\b|多少|什么|[谁哪几]", re.IGNORECASE)
_WHICH = re.compile(r"\b(?:which|who)\b", re.IGNORECASE)
_WHERE = re.compile(r"(?:^|[.!?] )Where\b", re.IGNORECASE)
_POLITE = re.compile(
    r"\b(?:(?:can|could|would|will) (?:you|we|I)|please|mind|how about)\b|请(?!问)|帮|麻烦|把|可以|能", re.IGNORECASE
)
_ALL = re.compile(r"\b(?:all|each|every(?:one|thing|body)?|both|any)\b|所有|全部|每|都|各", re.IGNORECASE)
_SCOPE = re.compile(
    r"(?:\b(?:all|each|every\w*)\b|所有|全部)((?:(?!\b(?:as|to|into)\b)[^,.;:!?，。；的])*)", re.IGNORECASE
)
_SETS_OR_JOINS = re.compile(
    r"\b(?:mark|set|make|get|turn|flag|label|tag|and|or|also|too|plus)\b|[为成和与及或、]", re.IGNORECASE
)
_IDIOM = re.compile(r"\b(?:(?:in|at|after) all|any (?:more|longer))(?=[.,;?!]|$| (?:on|for|at|to|from|so|and)\b)")
_COMPARES = re.compile(
    r"\b(?:than|others?|same|most|least|the \w{2,}est|compared?|of the (?:two|three))\b|比|其他|最", re.IGNORECASE
)
_COUNTS = re.compile(r"\b(?:how many|number of|count)\b|多少|几|数量", re.IGNORECASE)
_CONDITION = re.compile(r"\b(?:if|unless|only|when|provided|otherwise)\b|如果|若|除非|否则|只", re.IGNORECASE)
_EXCEPTION = re.compile(
    r"\b(?:except|but|not|others?|else|rest|besides|apart|instead|keep\w*|leave)\b|n't|除|别|其[他余它]|另|不是|保留"
    r"|\b(?:exclud\w*|without|outside|never|non)\b|[以之]外|不含|不包括",
    re.IGNORECASE,
)
_SPARED = re.compile(
    r"\b(?:except(?! if| when)|excluding|(?:apart|aside) from|other than|(?<=all )but|but (?:keep|leave))\b"
    r"(?:[^,.;!?]|[.,](?=\d)|,(?= (?:\S+ ){0,2}\S+(?:,| and\b|\.?$)| and\b))+"
    r"|除了[^。；]+?(?:外|(?=，))|除(?!非)[^，。；]+?外",
    re.IGNORECASE,
)
_CLAUSE = re.compile(
    r"(?:(?P<unless>\b(?:unless|except (?:if|when))\b|除非)"
    r"|\b(?:(?<!tell me )(?<!know )if|provided(?: that)?)\b|如果|若是?)"
    r"(?P<condition>(?:(?! then\b)[^,.;!?，。；！？就则]|[.,](?=\d))+)",
    re.IGNORECASE,
)
_OTHERWISE = re.compile(
    r"\b(?:otherwise|else)\b|否则|不然|(?<=\W\s)if (?:[\w'’]+ ){0,2}(?:not|\w+n['’]t)(?=,)"
    r"|(?<=.)如果(?:不是|没有)(?=，)",
    re.IGNORECASE,
)
_GIVES_UP = re.compile(
    r"(?:can ?not|unable to|\w+n't|\bnot)\W+(?:\w+ ){0,2}?(?:determin|f[io]u?nd|mention|specif|stated|say|provid"
    r"|availab)|\bno (?:information|mention|record)|无法(?:确定|找到)|[未没]有?(?:找到|提到|说明)",
    re.IGNORECASE,
)
_NAME = re.compile(r"(?<=[\w,;'’] )[A-Z][\w-]+(?: [A-Z][\w-]+)*")
_SUBJECT = re.compile(r"(?:^|(?<=[.!?] ))[A-Z][\w-]+ [\w-]+", re.MULTILINE)
_FILE = re.compile(
    rf"(?:(?<![A-Za-z\d_:/.@-])[A-Za-z\d_./-]+|[{HAN}]+)\.(?:txt|md|csv|tsv|json|html?|ya?ml|log)(?![A-Za-z\d])"
)
_EDITS = re.compile(
    r"\b(?:(?:re)?write|save|put|make|create|change|edit|update|replace|add|append|fix|remove)\b|写|保存|改|添加|删除|更新|替换",
    re.IGNORECASE,
)
_DENIES = re.compile(r"\b(?:not?|nothing|never|unable)\b|n't|[没未不别]", re.IGNORECASE)
_REFERS_BACK = re.compile(
    r"^(?:and|also|(?:what|how) about)\b|\b(?:its?|they|them|their|there|th[ia][st]|these|those|s?he|his|her|him|one)\b"
    r"|\b(?!\d{4})\d+[,?](?!\d)|[它他她这那其该呢]",
    re.IGNORECASE,
)
_CORRECTS = re.compile(
    r"\b(?:I meant?|I should have said|make (?:that|it) \d)|^(?:sorry|no|oops|actually|wait),"
    r"|我是说|我说的是|说错|^不对",
    re.IGNORECASE,
)
_WEEKDAY = re.compile(r"\b(?:day of the week|(?:what|which) weekday)\b|(?:星期|周|礼拜)几(?![个次天])", re.IGNORECASE)
_DAY = re.compile(r"\b(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|(?:星期|周|礼拜)[一二三四五六日天]")
_TELL_ME = re.compile(r"\b(?:(?:tell|show) me|let me know)\b|告诉我", re.IGNORECASE)
_JOINS = re.compile(r"\b(?:and(?: then| also)?|then|also|both)\b|[和及并、]|然后|再", re.IGNORECASE)
_BETWEEN_CLAUSES = re.compile(r"[,.;!?](?:\s|$)|[，。；！？]")
_SHORTEST_CONDITION = 3


def sentences_in(text: str) -> list[str]:
    return [sentence.strip() for sentence in _SENTENCE.findall(text) if sentence.strip()]


def clauses_in(text: str) -> list[str]:
    return _BETWEEN_CLAUSES.split(text)


def parts_of(task: str) -> int:
    """How many things it may ask for. "Close 4 and 7" has two."""
    return 1 + len(_JOINS.findall(re.sub(r"\bboth\b(?=.* and )", "", task)))


def is_question(task: str) -> bool:
    """Whether it only asks. "Could you close it?" asks for something to be done."""
    sentences = sentences_in(task)
    return bool(sentences) and all(map(_ASKS.search, sentences)) and not _POLITE.search(task)


def is_open_question(task: str) -> bool:
    """One of yes or no may be a request."""
    return is_question(task) and bool(_OPEN.search(task))


def asks_to_be_told(sentence: str) -> bool:
    return is_open_question(sentence) or bool(_TELL_ME.search(sentence))


def asks_which(task: str) -> bool:
    return bool(_WHICH.search(task))


def asks_for_a_name(task: str) -> bool:
    return asks_which(task) or bool(_WHERE.search(task))


def plainly_edits(task: str) -> bool:
    return bool(_EDITS.search(task)) and not (is_question(task) or denies(task))


def denies(text: str) -> bool:
    return bool(_DENIES.search(text))


def refers_back(task: str) -> bool:
    """By a pronoun, or by a count of nothing in particular: "If I order 28, what is the bill?"."""
    return bool(_REFERS_BACK.search(task)) and not names_in(task)


def corrects(task: str) -> bool:
    """It amends the question before it, and asks nothing of its own: "Sorry, I meant the large one."."""
    return bool(_CORRECTS.search(task)) and not _OPEN.search(task)


def means_all(task: str) -> bool:
    return bool(_ALL.search(_IDIOM.sub("", task)))


def scope_of_all(task: str) -> str:
    """The words that say which things "all" means. Not in "Mark all tickets done", or "all open and late ones"."""
    return "" if _SETS_OR_JOINS.search(task) else after_all(task)


def after_all(task: str) -> str:
    found = _SCOPE.search(task)
    return found[1] if found else ""


def compares(task: str) -> bool:
    return bool(_COMPARES.search(task))


def asks_for_a_weekday(task: str) -> bool:
    """That of a date that has to be found. With a number, the task gives the date itself or moves it."""
    return bool(_WEEKDAY.search(task)) and not re.search(r"\d", task)


def names_a_weekday(text: str) -> bool:
    return bool(_DAY.search(text))


def counts(task: str) -> bool:
    return bool(_COUNTS.search(task))


def has_condition(task: str) -> bool:
    return bool(_CONDITION.search(task))


def has_two_branches(task: str) -> bool:
    return bool(_OTHERWISE.search(task))


def makes_exceptions(task: str) -> bool:
    """Whether it may name a thing in order to spare it."""
    return bool(_EXCEPTION.search(task))


def exception_to_all(task: str) -> str:
    """The words that say what "all" leaves out, such as "apart from the Puffin". Not "except those not paid"."""
    found = _SPARED.findall(task) if means_all(task) else []
    return found[0] if len(found) == 1 and not denies(found[0]) else ""


def branches(task: str) -> tuple[str, dict[bool, str]] | None:
    """A task's one condition, and what the task says for where it holds and where it does not."""
    first, *rest = _OTHERWISE.split(task, maxsplit=1)
    found = list(_CLAUSE.finditer(first))
    if len(found) != 1 or len((clause := found[0])["condition"].strip()) < _SHORTEST_CONDITION:
        return None
    holds = not clause["unless"]
    sentence = "".join(each for each in _SENTENCE.findall(first) if clause[0].strip() in each)
    return clause["condition"].strip(), {holds: sentence.replace(clause[0].strip(), " "), not holds: "".join(rest)}


def gives_up(answer: str) -> bool:
    return bool(_GIVES_UP.search(answer))


def names_in(text: str) -> list[str]:
    """Runs of capitalized words, but for a word that opens a sentence."""
    return _NAME.findall(text)


def subjects_in(text: str) -> list[str]:
    """The first two words of each sentence, where they may be a name such as "Night shift"."""
    return [pair for pair in _SUBJECT.findall(text) if all(map(keywords, pair.split()))]


def files_in(text: str) -> list[str]:
    """The text files that it names. Chinese has no spaces, so a Chinese name comes with the words before it."""
    return _FILE.findall(text)
