"""The values of a table that a text has the words of. They are few, since the model uses whatever it is shown."""

import re
from collections import defaultdict
from dataclasses import dataclass

from planact.changes.records import Table, is_words
from planact.steps.select.matching import is_end_of, is_form_of, words

_PROSE, _MANY_RECORDS = 200, 60
_LONGEST_CELL, _LONGEST_NAME, _SHORT, _MOST = 90, 4, 3, 6
# A percentage, or a word that has lost its end to the next, as in "dell'ottica".
_NO_NAME = re.compile(r"\b[\d.,]{1,6} ?%|\b[a-z]{3,5}['’](?=[^\W\d]{3})")
_CODE = re.compile(r"\w[\w/-]*\w")


@dataclass(frozen=True)
class Mention:
    column: str
    cells: tuple[str, ...]
    typed: tuple[str, ...]
    """The text's words for it."""
    is_name: bool
    """It is one value, and the words are all of it or a part of a short name."""

    @property
    def condition(self) -> str:
        value = self.cells[0].replace("'", "''")
        return f"{self.column} = '{value}'" if self.is_name else f"{self.column} LIKE '%{' '.join(self.typed)}%'"


def mentions(table: Table, text: str) -> list[Mention]:
    """Words that name one value do not also count for another that has only some of them."""
    cells = {
        column: _own_words([cell for cell in values if is_words(cell) and len(cell) <= _LONGEST_CELL])
        for column, values in table.columns.items()
        if all(len(str(cell)) < _PROSE for cell in values)
    }
    forms = _forms(words(bare(text)), {word for own in cells.values() for each in own.values() for word in each})
    naming = set(words(" ".join([table.name, *table.columns])))
    found: defaultdict[tuple[str, ...], defaultdict[str, dict[str, float]]] = defaultdict(lambda: defaultdict(dict))
    for column, own in cells.items():
        for cell, its in own.items():
            shared = tuple(each for each in forms if not forms[each].isdisjoint(its))
            share = len(shared) / len(its)
            telling = [each for each in shared if not any(is_form_of(each, word) for word in naming)]
            is_telling = any(
                len(each.encode()) > _SHORT or (len(each) == _SHORT and each == its[0]) for each in telling
            )
            if shared and (share >= 1 or is_telling or (len(shared) > 1 and share > 0.5)):
                found[shared][column][cell] = share
    best = [shared for shared in found if not any(set(shared) < set(other) for other in found)]
    fitting = [each for shared in best for each in _fitting(table, shared, found[shared])]
    # Among many records, any one word is in some value by chance.
    is_many, named = len(table.rows) > _MANY_RECORDS, {each.column for each in fitting if each.is_name}
    fuller = {each.column for each in fitting if each.typed[1:] and not each.cells[1:]}

    def is_chance(each: Mention) -> bool:
        is_outdone = each.column in named or (each.column in fuller and not each.typed[1:] and each.typed[0] in text)
        return not each.is_name and (is_outdone or _is_slight(each, is_many))

    return [*(each for each in fitting if not is_chance(each)), *_codes(table, text)][:_MOST]


def bare(text: str) -> str:
    return _NO_NAME.sub(" ", text)


def _codes(table: Table, text: str) -> list[Mention]:
    """Those with both a digit and a letter, such as the size 6x3, that the text has whole."""
    typed = {each.casefold() for each in _CODE.findall(text) if any(map(str.isalpha, each)) and not is_words(each)}
    return [
        Mention(column, (cell,), tuple(words(cell)), is_name=True)
        for column, cells in table.columns.items()
        for cell in (cells if typed else ())
        if isinstance(cell, str) and cell.casefold() in typed
    ]


def _is_slight(mention: Mention, is_many: bool) -> bool:
    return not mention.typed[1:] and (is_many or len(mention.typed[0].encode()) <= _SHORT)


def _forms(typed: list[str], known: set[str]) -> dict[str, set[str]]:
    """For each typed word that the table has, that word, or else its other forms, or the compounds that end in it."""
    by_start, by_end = defaultdict(list), defaultdict(list)
    for word in known:
        by_start[word[:_SHORT]].append(word)
        by_end[word[-_SHORT:]].append(word)
    forms = {
        each: {each} & known
        or {word for word in by_start[each[:_SHORT]] if is_form_of(each, word)}
        or {word for word in by_end[each[-_SHORT:]] if is_end_of(each, word)}
        for each in dict.fromkeys(typed)
    }
    return {each: own for each, own in forms.items() if own}


def _own_words(cells: list[str]) -> dict[str, list[str]]:
    """Less the words that all have, such as the domain of addresses."""
    split = {cell: words(_less_particles(cell)) for cell in cells}
    common = set.intersection(*map(set, split.values())) if len(split) > 2 else set()
    return {cell: [word for word in own if word not in common] or own for cell, own in split.items() if own}


def _less_particles(cell: str) -> str:
    """The words in lower case within a name, as in "Bay of Plenty"."""
    parts = cell.split()
    is_name = 2 * sum(part[0].isupper() for part in parts) > len(parts) and parts[-1][0].isupper()
    return " ".join(part for part in parts if not part.islower()) if is_name else cell


def _fitting(table: Table, typed: tuple[str, ...], columns: dict[str, dict[str, float]]) -> list[Mention]:
    most, fitting = max(share for cells in columns.values() for share in cells.values()), []
    for column, shares in columns.items():
        if most in shares.values():
            cells = tuple(cell for cell, share in shares.items() if share >= 1 or most < 1)
            is_titled = " " not in cells[0] or not cells[0].split()[-1].islower()
            is_short = column != table.label and is_titled and len(words(cells[0])) <= _LONGEST_NAME
            is_name = len(cells) == 1 and (most >= 1 or is_short)
            telling = tuple(word for word in typed if len(word.encode()) > 2 or word.isdigit())
            fitting.append(Mention(column, cells, typed if is_name else telling or typed, is_name))
    return fitting
