"""Search tokens: stemmed words, and character pairs for Chinese, Japanese and Korean."""

import re

import Stemmer

from memvet.text.fold import fold

_CJK = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_RUN = re.compile(f"([{_CJK}]+)|([^\\W_{_CJK}]+)")
_STOP = frozenset(["a", "an", "and", "are", "do", "does", "for", "how", "i", "in", "is", "it", "of", "on", "the", "to", "was", "we", "what", "when", "who"])


def tokens(text: str) -> list[str]:
    stem = Stemmer.Stemmer("english").stemWord
    found: list[str] = []
    for run, word in _RUN.findall(fold(text)):
        if run:
            found += [run[at : at + 2] for at in range(max(len(run) - 1, 1))]
        elif word not in _STOP:
            found.append(stem(word))
    return found
