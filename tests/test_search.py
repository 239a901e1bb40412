import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import day, files_holding, relayed, texts

from memvet import Memory

OTHERS = ["The office is closed on Mondays", "会议室在三楼", "I take my coffee black"]


def load(memory, *entries):
    lines = (json.dumps(each if isinstance(each, dict) else {"text": each}) for each in entries)
    Path("entries.jsonl").write_text("\n".join(lines))
    return memory.import_file("entries.jsonl", accept=True)


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("Standard quotes are valid for 7 days", "how long is a quote valid?"),
        ("Mei bought a bicycle", "what did she buy"),
        ("The configuration is read at start", "config"),
        ("We meet at the Café Zürich", "zurich"),
        ("Will runs the warehouse", "Who is Will?"),
        ("IT replaces laptops every third year", "ask IT"),
        ("Set max_retries to 5", "maxRetries"),
        ("Set max_retries to 5", "retry"),
        ("Call getUserName first", "get_user_name"),
        ("We run PostgreSQL", "postgres"),
        ("The engine is written in C++", "c++"),
        ("Routes are in src/api/routes.py", "routes.py"),
        ("The runtime is Python 3.11.7", "3.11"),
        ("Scripts need Python3.11", "python"),
        ("I like sushi", "what do I like?"),
        ("I like sushi", "what food do I like?"),
        ("We run PostgreSQL 16", "Which database do we use?"),
        ("The company is called Initech", "company"),
        ("I live in Lisbon", "Which city do I live in?"),
        ("订单服务用 MySQL", "我们用什么数据库"),
        ("We use pnpm", "Which package manager do we use?"),
        ("I work at Siemens", "what kind of company do I work for"),
        ("My name is Priya", "what's my full name?"),
        ("Auth is handled by Keycloak", "authentication provider"),
        ("The repository is private", "repo"),
        ("我喜欢蓝色", "我喜欢什么颜色"),
        ("我在腾讯工作", "我在哪家公司工作"),
        ("我喜欢喝咖啡", "我平时喝什么"),
        ("我叫王小明", "我叫什么名字"),
        ("我住在杭州", "我住在哪个城市"),
        ("项目使用PostgreSQL", "项目用什么数据库"),
        ("我的车是特斯拉", "我的车的牌子"),
        ("私は猫を飼っています", "猫の名前は何ですか"),
        ("집은 서울에 있어요", "집이 어디예요?"),
        ("저는 부산에 살아요", "어디 살고 있나요"),
        ("We work four days a week", "how many days a week is the shop open?"),
        ("The backend is in Go", "why Go and not Rust?"),
        ("The budget is 12,000", "12000"),
        ("The cache holds 512MB", "512 mb"),
        ("ＡＰＩ密钥每月轮换", "api"),
        ("The API is versioned", "ＡＰＩ"),
        ("标准报价的有效期是7天", "报价"),
        ("标准报价的有效期是7天", "报价 冰箱 zebra"),
        ("前端用pnpm安装依赖", "pnpm 怎么用"),
        ("我住在杭州", "我住哪里"),
        ("我养了一只猫，叫咪咪", "猫"),
        ("我养了一只猫，叫咪咪", "猫 狗"),
        ("我养了一只猫，叫咪咪", "我的猫叫什么"),
        ("这次改版的目的是提速", "目的"),
        ("見積もりの有効期限は七日です", "有効期限"),
        ("好きな果物はりんごです", "りんご"),
        ("ｻｰﾊﾞｰは東京にあります", "サーバー"),
        ("견적서는 칠일 동안 유효합니다", "견적서를"),
        ("मुझे किताबें पसंद हैं", "किताबें"),
        ("ฉันชอบกาแฟดำ", "กาแฟ"),
    ],
)
def test_a_record_is_found_alone_and_among_others(memory, text, query):
    memory.remember(text)
    assert texts(memory.recall(query)) == [text]
    load(memory, *OTHERS)
    assert texts(memory.recall(query)) == [text]


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("It is what we do on the first of the month", "what is it that we do?"),
        ("The engine is written in C++", "C#"),
        ("The port is 8080", "Portugal"),
        ("I like sushi", "what is the weather like on Mars?"),
        ("I like sushi", "what music do I like?"),
        ("I like sushi", "what food does my cat like?"),
        ("We use pnpm", "Which database do we use?"),
        ("We use pnpm", "Which build system do we use?"),
        ("The refund policy is thirty days", "What is our parental leave policy?"),
        ("前端用 Vite 构建", "我们用什么消息队列"),
        ("出差住宿标准是每晚600元", "招聘的标准是什么"),
        ("We use pnpm for the web project", "What is the budget limit of the project?"),
        ("We use pnpm for the web project", "Which fuel do rockets use?"),
        ("My name is Priya", "what is the name of the tallest mountain"),
        ("性能测试在周五", "我能做什么"),
        ("私は猫を飼っています", "パスポートを持っていますか"),
        ("Standard quotes are valid for 7 days", "how many days of holiday do I get"),
        ("我们的项目使用中文写文档", "这个项目的预算上限是多少"),
        ("我们的项目使用中文写文档", "项目预算"),
        ("Our plan is ready", "planet"),
        ("Will runs the warehouse", "Will it rain?"),
        ("标准报价的有效期是7天", "明天天气怎么样"),
        ("我的生日是在春天", "我的是什么"),
        ("他今天很生气", "天气"),
        ("火车票可以报销", "小明的车"),
        ("私は寿司が好きです", "これは何ですか"),
        ("견적서는 유효합니다", "감사합니다"),
        ("Quotes last a week", "weather today"),
        ("Quotes last a week", '"*" OR (NOT) % _ \\ --'),
    ],
)
def test_a_weak_guess_is_no_answer(memory, text, query):
    memory.remember(text)
    assert texts(memory.recall(query)) == []


@pytest.mark.parametrize(
    ("query", "answer", "guess"),
    [
        ("What do we use for background jobs?", "Background jobs use Celery", "We use pnpm"),
        ("Why is the webhook test flaky?", "The webhook test times out", "Tests need Docker"),
        ("PPT用什么字体", "PPT 用思源黑体", "错误码用五位数字"),
    ],
)
def test_no_weak_guess_trails_the_answer(memory, query, answer, guess):
    load(memory, answer, guess)
    assert texts(memory.recall(query)) == [answer]


def test_a_question_about_a_kind_gives_the_current_records_of_that_kind(memory):
    memory.retire(memory.remember("Finish the thesis", kind="goal").record_id)
    memory.remember("Sail to the Azores", kind="goal")
    load(memory, *OTHERS)
    for query in ("What are my goals?", "我的目标是什么"):
        assert texts(memory.recall(query)) == ["Sail to the Azores"]
    assert texts(memory.recall("What is the goal of the merger?")) == []


def test_an_answer_is_lifted_by_its_question_which_is_no_hit_itself(memory):
    chat = ["How long have you had them?", "Omar: since the spring of last year"]
    load(memory, *({"text": text, "thread": "chat"} for text in chat), "Omar: hello")
    assert texts(memory.recall("How long has Omar had parrots?")) == [chat[1], "Omar: hello"]


@pytest.mark.parametrize(
    "fields",
    [
        {"subject": "Zebra"},
        {"tags": ["zebra"]},
        {"key": "zebra count"},
        {"body": "Mind the zebras."},
        {"source": relayed("I keep a zebra in the garden")},
    ],
)
def test_a_record_is_found_by_more_than_its_text(memory, fields):
    memory.remember("A striped animal lives here", **fields)
    assert texts(memory.recall("zebra")) == ["A striped animal lives here"]


@pytest.mark.parametrize("query", ["Where did we hike in May 2023?", "hike on 8 May, 2023", "2023年5月 hike"])
def test_a_date_in_the_query_favours_records_of_that_time(memory, query):
    days = {"Alps": "2022-03-01", "Andes": "2023-05-08", "Urals": "2024-09-01"}
    load(memory, *({"text": f"We hiked in the {place}", "observed_at": when} for place, when in days.items()))
    assert texts(memory.recall(query))[0] == "We hiked in the Andes"


def test_a_query_that_is_only_a_date_gives_that_days_records(memory):
    load(memory, {"text": "The boiler broke", "observed_at": day(-1)}, *OTHERS)
    assert texts(memory.recall("what happened yesterday?")) == ["The boiler broke"]


def test_the_subject_that_the_query_names_comes_first(memory):
    memory.remember("Mei taught chess to Omar", subject="Mei")
    memory.remember("Omar taught chess to Mei", subject="Omar")
    assert [memory.recall(f"{name} chess").hits[0].subject for name in ("Mei", "Omar")] == ["Mei", "Omar"]


def test_a_neighbour_in_the_thread_lifts_a_match_and_never_makes_one(memory):
    chat = ["Which hotel suits the conference?", "Mei booked the Astoria", "Lunch is at noon"]
    load(memory, *({"text": text, "thread": "trip"} for text in chat), "Mei booked the dentist")
    found = texts(memory.recall("hotel that Mei booked"))
    assert found.index("Mei booked the Astoria") < found.index("Mei booked the dentist")
    assert "Lunch is at noon" not in found


def test_filters_never_starve_the_result(memory):
    memory.remember("After much discussion with sales, a quote now lasts a week", kind="rule", tags=["sales"])
    fillers = [{"status": "superseded"}, {"scope": "project:other"}]
    load(memory, *({"text": f"Quote validity {number}", **fillers[number % 2]} for number in range(2_000)))
    assert [hit.kind for hit in memory.recall("quote validity", limit=1).hits] == ["rule"]
    for narrowed in ({"kind": "rule"}, {"tag": "sales"}):
        assert len(memory.recall("quote validity", history=True, **narrowed).hits) == 1


def test_search_holds_across_the_blocks_of_the_index(memory, monkeypatch):
    monkeypatch.setattr("memvet.storage.ledger.postings._BLOCK", 8)
    monkeypatch.setattr("memvet.core.serve.rank.THOROUGH", 4)
    oldest = memory.remember("The walnut crate is fragile")
    load(memory, *(f"Crate {number} is fragile" for number in range(40)))
    assert memory.recall("fragile walnut crate").hits[0].id == oldest.record_id
    assert len(memory.recall("crate", limit=100).hits) == 41


def test_a_forgotten_record_leaves_no_token_and_its_neighbours_stay(memory, home):
    load(memory, *OTHERS)
    secret = memory.remember("The office qzxwvk is 饕餮", source=relayed("it is called jjkqzp"))
    assert files_holding(home, "qzxwvk")
    memory.forget(secret.record_id)
    memory.remember("Tea is served at four")
    assert [files_holding(home, word) for word in ("qzxwvk", "jjkqzp", "饕")] == [[], [], []]
    assert texts(memory.recall("office")) == [OTHERS[0]]


def test_a_write_that_fails_leaves_nothing_in_the_index(memory):
    def fail(stage, done, total):
        if stage == "records":
            raise KeyboardInterrupt

    Path("entries.jsonl").write_text('{"text": "Zebras graze"}\n{"text": "Lions hunt"}')
    with pytest.raises(KeyboardInterrupt):
        memory.import_file("entries.jsonl", accept=True, progress=fail)
    memory.remember("Tea is served at four")
    assert texts(memory.recall("zebras")) == []


def test_the_index_follows_an_undo_and_a_renamed_project(home):
    with Memory(home, project="shop") as memory:
        old = memory.remember("Zebras graze at dawn")
        memory.remember("Lions hunt at dusk", replaces=old.record_id)
        assert texts(memory.recall("zebras and lions")) == ["Lions hunt at dusk"]
        memory.undo()
        memory.rename_project("market")
    with Memory(home, project="market") as memory:
        assert texts(memory.recall("zebras and lions")) == ["Zebras graze at dawn"]
        memory.forget(old.record_id)
    assert files_holding(home, "zebra") == []


def test_threads_that_share_a_handle_each_find_their_own_record(memory):
    def save_and_find(number):
        memory.remember(f"Locker {number} is taken")
        return texts(memory.recall(str(number)))

    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(save_and_find, range(100, 112)))
    assert found == [[f"Locker {number} is taken"] for number in range(100, 112)]


def test_any_query_is_answered(home):
    with Memory(home) as memory:
        load(memory, *OTHERS)

        @settings(max_examples=150)
        @given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), max_size=40))
        def ask(noise):
            assert OTHERS[2] in texts(memory.recall(f"coffee {noise}"))

        ask()
