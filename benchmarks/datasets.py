"""The public data sets, read into records as `memvet import` takes them and questions with known answers."""

import json
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

Entry = dict[str, Any]


@dataclass
class Question:
    text: str
    evidence: set[str]


@dataclass
class Collection:
    """One store's records, and for each record's text the evidence that it stands for."""

    entries: list[Entry]
    evidence: dict[str, set[str]]
    questions: list[Question]

    def add(self, entry: Entry, evidence: set[str]) -> None:
        self.entries.append(entry)
        self.evidence.setdefault(entry["text"], set()).update(evidence)

    def text_alone(self) -> "Collection":
        return Collection([{"text": entry["text"]} for entry in self.entries], self.evidence, self.questions)


def load(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def lines(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def _chats(sample: Entry) -> Iterator[tuple[str, Entry, list[Entry]]]:
    conversation = sample["conversation"]
    for name, turns in conversation.items():
        if re.fullmatch(r"session_\d+", name):
            when = datetime.strptime(conversation[f"{name}_date_time"], "%I:%M %p on %d %B, %Y")  # noqa: DTZ007
            yield name, {"thread": name.removeprefix("session_"), "observed_at": f"{when:%Y-%m-%d}"}, turns


def _turn_ids(cited: object) -> set[str]:
    return set(re.findall(r"D\d+:\d+", str(cited)))


def _with_questions(collection: Collection, sample: Entry) -> Collection:
    known = set().union(*collection.evidence.values())
    for item in sample["qa"]:
        if item["category"] <= 4 and (evidence := _turn_ids(item["evidence"]) & known):
            collection.questions.append(Question(item["question"], evidence))
    return collection


def locomo_turns(data: Path) -> Iterator[Collection]:
    for sample in load(data / "locomo/locomo10.json"):
        collection = Collection([], {}, [])
        for _, chat, turns in _chats(sample):
            for turn in turns:
                text = f"{turn['speaker']}: {turn['text']} {turn.get('blip_caption', '')}"
                entry = {"text": " ".join(text.split()), "subject": turn["speaker"], **chat}
                collection.add(entry, {turn["dia_id"]})
        yield _with_questions(collection, sample)


def locomo_facts(data: Path) -> Iterator[Collection]:
    for sample in load(data / "locomo/locomo10.json"):
        collection = Collection([], {}, [])
        said = {turn["dia_id"]: turn["text"] for _, _, turns in _chats(sample) for turn in turns}
        for name, chat, _ in _chats(sample):
            for speaker, facts in sample["observation"].get(f"{name}_observation", {}).items():
                for text, cited in facts:
                    ids = _turn_ids(cited) & said.keys()
                    source = [{"type": "relayed", "quote": said[id]} for id in sorted(ids)]
                    collection.add({"text": text.strip(), "subject": speaker, "source": source, **chat}, ids)
        yield _with_questions(collection, sample)


def locomo_among(data: Path, size: int) -> Collection:
    """The first two conversations, padded to `size` with turns by the same speakers that answer no question.

    Each is two halves of the other conversations' turns, with the speaker and the date of a real one.
    """
    stores, choose = list(locomo_turns(data)), random.Random(0).choice
    together = Collection([], {}, [])
    for number, store in enumerate(stores[:2]):
        for entry in store.entries:
            evidence = {f"{number} {id}" for id in store.evidence[entry["text"]]}
            together.add(entry | {"thread": f"{number}-{entry['thread']}"}, evidence)
        together.questions += [
            Question(q.text, {f"{number} {id}" for id in q.evidence}) for q in store.questions
        ]
    real, others = (
        list(together.entries),
        [e["text"].split()[1:] for store in stores[2:] for e in store.entries],
    )
    for at in count():
        if len(together.entries) >= size:
            break
        like, one, other = real[at % len(real)], choose(others), choose(others)
        text = " ".join([f"{like['subject']}:", *one[: len(one) // 2], *other[len(other) // 2 :]])
        if text not in together.evidence:
            together.add(like | {"text": text, "thread": f"{like['thread']}-{at // len(real)}"}, set())
    return together


def cmrc(data: Path) -> Iterator[Collection]:
    collection = Collection([], {}, [])
    for path in sorted((data / "cmrc2018").glob("*.json")):
        for article in load(path)["data"]:
            for passage in article["paragraphs"]:
                sentences = list(filter(str.strip, re.split("(?<=[。！？])", passage["context"])))
                texts = [" ".join(f"{article['title']}：{sentence}".split()) for sentence in sentences]
                for text in texts:
                    collection.add({"text": text}, {text})
                for item in passage["qas"]:
                    answer = str(item["answers"][0]["text"])
                    holding = [text for text, own in zip(texts, sentences, strict=True) if answer in own]
                    if len(holding) == 1:
                        collection.questions.append(Question(item["question"], set(holding)))
    yield collection


def fact_lists(data: Path) -> Iterator[list[tuple[str, tuple[str, str] | None]]]:
    """Each list's facts in order, with the template and [X] that say which of them conflict."""
    templates = set(load(data / "factconsolidation/cloze_templates.json").values())
    patterns = {
        template: re.compile(re.escape(template).replace(r"\[X\]", "(.+?)").replace("__", ".+"))
        for template in sorted(templates, key=lambda template: (-len(template), template))
    }

    def slot(fact: str) -> tuple[str, str] | None:
        fits = ((template, pattern.fullmatch(fact)) for template, pattern in patterns.items())
        return next(((template, match[1]) for template, match in fits if match), None)

    for item in load(data / "factconsolidation/Conflict_Resolution.json"):
        yield [(fact, slot(fact)) for fact in re.findall(r"(?m)^\d+\. (.*\S)", item["context"])]


def user_turns(data: Path, types: tuple[str, ...]) -> Iterator[tuple[str, bool]]:
    """What Memora's users said in chats of these types, and whether it was worth keeping."""
    for path in sorted((data / "memora").glob("*.jsonl")):
        for chat in lines(path):
            if chat["session_type"] in types:
                said = (turn for turn in chat["conversation"] if turn["speaker"].startswith("user"))
                yield from ((turn["message"], turn["share_memory"]) for turn in said)
