"""From arithmetic as people and models write it to a list of plain tokens."""

import re
import unicodedata
from fractions import Fraction

from planact.errors import ToolError
from planact.tools.builtin.calculator.arithmetic import FUNCTIONS, MAX_DIGITS, TOO_LARGE, takes_one_argument

Token = Fraction | str
"""A number, or else a lower-case name or a symbol."""

MAGNITUDES = {
    "hundred": 10**2,
    "thousand": 10**3,
    "k": 10**3,
    "million": 10**6,
    "billion": 10**9,
    "bn": 10**9,
    "trillion": 10**12,
    "十": 10,
    "百": 10**2,
    "千": 10**3,
    "万": 10**4,
    "亿": 10**8,
}

_SYNONYMS = {
    "**": "^",
    "arcsin": "asin",
    "arccos": "acos",
    "arctan": "atan",
    "lg": "log10",
    "fabs": "abs",
    "int": "trunc",
    "power": "pow",
    "average": "mean",
    "avg": "mean",
    "times": "*",
    "cdot": "*",
    "div": "/",
    "modulo": "mod",
}

_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_LOOKALIKES = {"*": "×✕✖∗·⋅", "/": "÷∕⁄", "-": "−–—‐‑", "(": "[{【", ")": "]}】", ",": "、", "万": "萬", "亿": "億"}
_PLAIN = {ord(variant): plain for plain, variants in _LOOKALIKES.items() for variant in variants}
_WRAPPING = " \"'`“”‘’「」"

_DIGITS = "零〇一二两三四五六七八九"
_DECIMAL = r"(?:\d+(?:\.\d*)?|\.\d+)"
# 1亿2000万 and 三万五. A single magnitude, as in 14.1亿, is left to the grammar, which keeps it exact.
_CHINESE_NUMBER = re.compile(
    rf"(?<![\d.])\d+(?:[十百千万亿]+零?\d+)+[十百千万亿]*(?![\d.])"
    rf"|(?<![\d.十百千万亿])[{_DIGITS}十][{_DIGITS}十百千万亿]*(?:点[{_DIGITS}]+)?"
)

# In order: a rule may rely on those above it.
_REWRITES = [
    (r"^=|=? ?[?。]?$", ""),
    (r"\\(?:left|right)\b|\\[,;!]", " "),
    (r"\\[dt]?frac ?\(([^()]*)\) ?\(([^()]*)\)", r"((\1)/(\2))"),
    (r"\^ ?(?:\\circ|\(\\circ\))|(?<=[\d)]) ?deg(?:rees?)?\b|度", "°"),
    (r"\\(?=[a-z%$()])", " "),
    (r"(?:\bus)?[$€£¥￥₹]|\b(?:usd|eur|gbp|cny|rmb)\b|元", " "),
    # In Python, unlike on paper, log has one meaning.
    (r"\b(?:math|np|numpy)\.log(?= ?\((?:[^(),]|\([^()]*\))*\))", "ln"),
    (r"\b(?:math|np|numpy)\.(?=[a-z])", ""),
    (r"π", " pi "),
    (r"负", "-"),
    (r"(?<![\d.^/])(\d+/\d+) of\b", r"(\1)*"),
    # Only before an operand: the x of "2x + 3" is an unknown, and that of "0x10" marks hexadecimal.
    (r"(?<![a-z])(?<!\b0)x(?= *[\d.(√])", "*"),
    # A percent sign is a remainder only when a divisor follows, and "10% 3" could be either.
    (r"(?<= )%(?= *-?[\d.(])|%(?=[\d.(])", " mod "),
]

_TOKEN = re.compile(rf"(?P<number>{_DECIMAL}(?:e(?P<exponent>[-+]?\d+))?)|[a-z_][a-z_\d]*|\*\*|//|!!|\S")
_GROUPED = re.compile(r"(?<![\w.])[1-9]\d{0,2}(?:,\d{3})+(?!\d)", re.ASCII)


def tokenize(expression: str) -> list[Token]:
    text = _plain_characters(expression)
    text = re.sub(rf"百分之 ?({_DECIMAL}|[{_DIGITS}十百点]+)", r"\1%", text)
    text = _CHINESE_NUMBER.sub(_arabic, text)
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    return [_token(match) for match in _TOKEN.finditer(_drop_thousands_commas(text))]


def _plain_characters(expression: str) -> str:
    # Not NFKC throughout, which would turn 2³ into 23 and 1½ into 11/2.
    text = " ".join(expression.translate(_FULL_WIDTH).split())
    text = re.sub(r"^```[a-z]+ (?=.*```$)", "", text).strip(_WRAPPING)
    text = re.sub(r"\( ?\[([^][]*)\] ?\)", r"(\1)", text)
    text = re.sub(r"[⁺⁻]?[⁰¹²³⁴-⁹]+", lambda m: f"^({_nfkc(m[0])})", text)
    text = re.sub(r"(?<=log)[₀-₉]+", lambda m: f"{_nfkc(m[0])} ", text)
    text = re.sub(r"(?:(\d+) ?)?([¼-¾⅐-⅞])", lambda m: f"({m[1] or 0}+{_nfkc(m[2])})", text)
    text = re.sub(r"(?<=\d)_(?=\d)", "", text)
    # Capitals only: 5m is as likely to be metres.
    text = re.sub(r"(?<=\d)[MB]\b", lambda m: " million" if m[0] == "M" else " billion", text)
    if len(set(text.replace("￥", "¥")) & set("$€£¥₹")) > 1:
        raise ToolError("The amounts are in different currencies. Convert them to one, and use plain numbers.")
    return text.translate(_PLAIN).lower()


def _nfkc(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def _arabic(match: re.Match[str]) -> str:
    import cn2an  # type: ignore[import-untyped]

    try:
        return str(cn2an.cn2an(match[0], "smart"))
    except (ValueError, LookupError):
        raise ToolError(f'Cannot read the number "{match[0][:30]}". Write it in digits.') from None


def _drop_thousands_commas(text: str) -> str:
    def join(match: re.Match[str]) -> str:
        if not _commas_separate_arguments(text, match.start()):
            return match[0].replace(",", "")
        if ",0" in match[0]:
            raise ToolError(f'The commas in "{match[0][:30]}" are ambiguous. Leave out thousands separators.')
        return match[0]

    return _GROUPED.sub(join, text)


def _commas_separate_arguments(text: str, position: int) -> bool:
    """True in pow(2,100) and max(100,200). False in sqrt(1,024), max(1,200, 900) and outside any call."""
    before = _without_closed_brackets(text[:position])
    after = _without_closed_brackets(text[position:]).partition(")")[0]
    call = re.search(r"([a-z][a-z\d]*) ?\(([^(]*)$", before)
    name = _SYNONYMS.get(call[1], call[1]) if call else ""
    if not call or name not in FUNCTIONS or name == "round" or takes_one_argument(name):
        return False
    return ", " not in call[2] + after


def _without_closed_brackets(text: str) -> str:
    kept: list[str] = []
    opened: list[int] = []
    for character in text:
        if character == ")" and opened:
            del kept[opened.pop() :]
            continue
        if character == "(":
            opened.append(len(kept))
        kept.append(character)
    return "".join(kept)


def _token(match: re.Match[str]) -> Token:
    if not match["number"]:
        return _SYNONYMS.get(match[0], match[0])
    if abs(int(match["exponent"] or 0)) + len(match[0]) > MAX_DIGITS:
        raise ToolError(TOO_LARGE)
    return Fraction(match[0])
