"""How much a decoded text looks like something that a person wrote, in a Western language or in Chinese."""

import re
import unicodedata
from functools import lru_cache

# Everyday characters: those that both scripts share, then simplified, then traditional.
_COMMON = frozenset(
    "的一是不了在人有我他中大上到地也子道出而要于就下得可你年生自那能着事其里所去行家十用天如然作方成者多日都三小二同"
    "法起好看心面定只主没公此已工使情明性知全又正外由高很最重物手向文相被利什或等新己制身果加西月合回特代内信表化老世"
    "位次度任常先海通教原提立及比解水名真走各入口平打女四神何安少才反受目太量再感建做接必件管期市直命山金指克保至形社"
    "便空治展科司五基眼非白界光放即像且思王完式色路南品住告求程北死交取拉格望共清今切院候笑步改收根造言每快往元士近失"
    "夫令布始怎呢存未叫台影具字流兵深商算百需花城石整府半技照京美她它和以前本理力意把第因分部找您吧早晚午昨六七八九千"
    "零密容港果茶米肉酒雨雪晴春夏秋冬票股款付售份查案料成功修秘李林"
    "这个们来为国说时会后对过发么无军经当与学进种还现开从实长关点业将两间问战头体应产话给门儿东声员论处义几认条气题别"
    "变总电数报结务场计资许统区队马书则听却达难权设记类据边张该规万觉术领确传师观让识带导运飞风联济亲办证转远单罗爱连"
    "价钱买卖谢请试测议档简号码销额项欢习吗读写岁预"
    "這個們來為國說時會後對過發麼無軍經當與學進種還現開從實長關點業將兩間問戰頭體應產話給門兒東聲員論處義幾認條氣題別"
    "變總電數報結務場計資許統區隊馬書則聽卻達難權設記類據邊張該規萬覺術領確傳師觀讓識帶導運飛風聯濟親辦證轉遠單羅愛連"
    "價錢買賣謝請試測議檔繁號碼銷額項歡習嗎讀寫歲預灣臺於沒內裡"
)
_WIDE = "\u2e80-\u9fff\uff00-\uffef"
_ODD_NEIGHBOURS = (
    # A two-byte encoding swallows the letter after an accent, and leaves a Chinese character inside a word.
    (re.compile(f"(?<=[A-Za-z])[{_WIDE}]"), 4),
    (re.compile(f"[{_WIDE}](?=[a-z])"), 6),
    # The other way round, Chinese turns into runs of accents and signs.
    (re.compile("[\xa1-\xff](?=[\xa1-\xff])"), 3),
    (re.compile("[\xa1-\xff](?=[\xa1-\xff]{2})"), 4),
    (re.compile("[a-zß-ÿ](?=[À-Þ])"), 4),
)


def surprise(text: str) -> float:
    """Roughly the bits needed to spell the text out. Of several readings of the same bytes, the least is likeliest."""
    return sum(map(_bits, text)) + sum(bits * len(pattern.findall(text)) for pattern, bits in _ODD_NEIGHBOURS)


@lru_cache(maxsize=20_000)
def _bits(character: str) -> float:
    if character in " \t\r\n" or "a" <= character <= "z" or "0" <= character <= "9":
        return 4.5
    if " " < character <= "~":
        return 6 if character.isalpha() or character in ".,:;-'\"!?()/" else 9
    if character == "\ufffd" or unicodedata.category(character) in ("Cc", "Co", "Cn", "Cs"):
        return 32
    if character in "，。、：；？！（）《》「」éèàáíóúäöüñçãß’‘“”–—…€£°\xa0":
        return 8
    if character in _COMMON:
        return 9
    if "\u4e00" <= character <= "\u9fff":
        # Both standards put the few thousand characters in general use into a block of their own.
        simplified, traditional = character.encode("gb2312", "ignore"), character.encode("big5", "ignore")
        return 13 if b"\xb0" <= simplified < b"\xd8" else 14 if b"\xa4" <= traditional < b"\xc7" else 20
    if character in "«»¿¡©®™§±×·•¥µ²³½ºªÉÄÖÜÀÇÑÁÅØœ" or "à" <= character <= "ÿ":
        return 10
    if re.match("[Ā-žȘ-țΆ-ώЁ-џא-תء-ي]", character):
        return 11
    if re.match("[\xa1-\xff\u2010-\u203a\u3000-\u30ff\uff01-\uff5e\U0001f300-\U0001faff]", character):
        return 13
    return 14 if "가" <= character <= "힣" and len(character.encode("euc_kr")) == 2 else 20
