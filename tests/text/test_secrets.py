import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import WORTHY, relayed

RANDOM = "q7Zk2Lw9Rt4Vb8Nm3Hs6Jd1Fg5Cy0PuE" * 3
KEYS = [
    ("OpenAI key", "sk-" + "proj-" + RANDOM),
    ("Anthropic key", "sk-" + "ant-api03-" + RANDOM),
    ("API key", "sk-" + RANDOM[:48]),
    ("API key", "sk-" + "0f3a" * 8),
    ("AWS key", "AK" + "IA" + RANDOM[:16].upper()),
    ("GitHub token", "gh" + "p_" + RANDOM[:36]),
    ("GitHub token", "github" + "_pat_" + RANDOM[:22] + "_" + RANDOM[:59]),
    ("GitLab token", "gl" + "pat-" + RANDOM[:20]),
    ("Slack token", "xo" + "xb-1234567890-" + RANDOM[:24]),
    ("Google key", "AI" + "za" + RANDOM[:35]),
    ("Stripe key", "sk" + "_live_" + RANDOM[:24]),
    ("npm token", "np" + "m_" + RANDOM[:36]),
    ("PyPI token", "py" + "pi-AgEIcHlwaS5vcmc" + RANDOM),
    ("Hugging Face token", "h" + "f_" + RANDOM[:34]),
    ("Alibaba Cloud key", "LT" + "AI" + RANDOM[:20]),
    ("Tencent Cloud key", "AK" + "ID" + RANDOM[:32]),
    ("Tailscale key", "ts" + "key-auth-" + RANDOM[:12] + "-" + RANDOM[:32]),
    ("Atlassian token", "AT" + "ATT" + RANDOM),
    ("Sentry token", "sn" + "trys_" + RANDOM),
    ("Grafana token", "gl" + "sa_" + RANDOM[:32] + "_0f3a0f3a"),
    ("Databricks token", "da" + "pi" + "0f3a" * 8),
    ("Doppler token", "dp" + ".st.dev." + RANDOM[:43]),
    ("API key", "fi" + "gd_" + RANDOM[:40]),
    ("JWT", "ey" + "J" + RANDOM[:20] + ".eyJ" + RANDOM[:30] + "." + RANDOM[:43]),
]
NAMED = [
    ("my password is {}.", "hunter2"),
    ("The password is {}", "swordfish"),
    ("The password for the staging database is {}, keep it safe", "Tr0ub4dor&3"),
    ('the wifi password is "{}"', "correct horse battery"),
    ("I changed the password to {}", "Summer2026!"),
    ("**Password:** {}", "p@ssw0rd"),
    ("数据库密码是{}，别告诉别人", "abc123"),
    ("密码：{}", "888888"),
    ("密码改成了{}", "Qwer!234"),
    ("账号admin密码{}", "Admin@123"),
    ("密码是“{}”", "芝麻开门"),
    ("ｐａｓｓｗｏｒｄ＝{}", "ｈｕｎｔｅｒ２"),
    ("DB_PASSWORD={} ./run", "letmein"),
    ('{{"password": "{}"}}', "s3cr3t!"),
    ("my password is {}", "p4ss,word9"),
    ("Server=db;Password={};User Id=sa", "p4ssword9"),
    ("my PIN is {}", "4821"),
    ("Cookie: theme=dark; sessionid={}", RANDOM[:32]),
    ("https://files.example/a.zip?sv=2026&sig={}", RANDOM[:43]),
    ("AWS_SECRET_ACCESS_KEY={}", RANDOM[:20] + "/" + RANDOM[:19]),
    ("export MAPS_KEY='{}'", RANDOM[:24]),
    ("apiKey: {}", "3f2b8c1e-9a4d-4e6f-b1c2-7d8e9f0a1b2c"),
    ("我的token是{}请保存", RANDOM[:24]),
    ("postgres://app:{}@db.example.com/app", "p@ss1word"),
    ("redis://:{}@localhost:6379", "opensesame"),
    ("Authorization: Bearer {}", RANDOM[:30]),
    ("Authorization: Basic {}", "YWxhZGRpbjpv" + "cGVuc2VzYW1l"),
    ("mysql -u root -p{} shop", "r00tpass1"),
    ("https://hooks.slack" + ".com/services/{}", "T0001/B0001/" + RANDOM[:24]),
]
HARMLESS = [
    *("the password is stored in the vault", "The password is required.", "the password is wrong"),
    *(
        "Password: see the team vault",
        "the password is in 1Password",
        "The password is at least 12 characters",
    ),
    *(
        "the password is case-sensitive",
        "password: str",
        "password=$DB_PASSWORD",
        "password: ${{ secrets.DB }}",
    ),
    *(
        "password=<your password>",
        "password = os.environ['DB']",
        "password = get_password()",
        "password: ********",
    ),
    *("PASSWORD_MIN_LENGTH=12", "PWD=/home/mei/app", "password=db_password", "The password is bcrypt-hashed"),
    *(
        "Send the password to alice",
        "Reset the password on 2026-10-01",
        "Send the password to mei@example.com",
    ),
    *(
        "密码是保密的",
        "密码是8位以上",
        "密码存在保险库里",
        "密码：见文档",
        "密码是bcrypt加密的",
        "密码为null时报错",
    ),
    *("token budget is 4000", "max_tokens=4096", "the token is valid for 3600 seconds"),
    *(
        "API_KEY=your-api-key-here",
        "OPENAI_API_KEY=sk-...",
        "sk-" + "x" * 40,
        "the API key is OPENAI_API_KEY",
    ),
    *("commit 9fceb02d0ae598e95dc970b74767f19372d61af8", "id 3f2b8c1e-9a4d-4e6f-b1c2-7d8e9f0a1b2c"),
    *(
        "task-queue-for-background-workers-2026",
        "use sk-learn-compatible-estimators-only",
        "the primary key is id2",
    ),
    *("postgres://user:password@localhost/db", "postgres://app:${PASS}@db/app", "http://localhost:8080/@mei"),
    *("Authorization: Bearer $TOKEN", "bearer authentication is used"),
    "the private key is ~/.ssh/id_ed25519",
    *(
        "The secret is patience.",
        "pin is 3.11",
        "The GPIO pin is 17",
        "secret: prod-db-credentials",
        "[secret]",
    ),
    *("The password is KeePassXC's job", "password: SecretStr", "npm_config_registry", "CACHE_KEY=user:1234"),
]


def refusal(memory, text):
    return memory.remember(text).problems[0].message


def flags(memory, text):
    memory.agent("codex").propose(text, source=relayed(text), **WORTHY)
    return memory.inbox()[0].changes[0].flags


@pytest.mark.parametrize(("label", "key"), KEYS, ids=[label for label, _ in KEYS])
def test_a_key_is_refused_by_its_kind_and_masked_wherever_it_stands(memory, label, key):
    for around in ("{}", "Use {}.", "就用{}这个", "x={}\ny=1", "`{}`"):
        assert f"({label})" in refusal(memory, around.format(key))
        assert memory.observe(around.format(key)).text == around.format("[secret]")


def test_a_key_typed_in_full_width_is_found(memory):
    wide = "".join(chr(ord(character) + 0xFEE0) for character in KEYS[0][1])
    assert memory.observe(f"请用{wide}。").text == "请用[secret]。"


@pytest.mark.parametrize(("around", "value"), NAMED, ids=[around for around, _ in NAMED])
def test_a_value_that_is_called_a_secret_is_masked_and_the_rest_is_kept(memory, around, value):
    assert "holds a secret" in refusal(memory, around.format(value))
    assert memory.observe(around.format(value)).text == around.format("[secret]")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\\n", " "])
def test_a_private_key_block_is_masked_whole(memory, line_end):
    kind = "RSA PRIVATE" + " KEY-----"
    block = line_end.join([f"-----BEGIN {kind}", RANDOM[:64], RANDOM[:64], "Ab3=", f"-----END {kind}"])
    assert memory.observe(f"before {block} after").text == "before [secret] after"


@pytest.mark.parametrize("text", HARMLESS)
def test_talk_about_secrets_is_no_secret(memory, text):
    assert (memory.remember(text).status, memory.observe(text).text) == ("saved", text)


PIECES = [key for _, key in KEYS] + [
    "password",
    " is ",
    "=",
    ":",
    '"',
    "密码是",
    "abc123",
    "://",
    "@",
    " ",
    "token",
]


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_masked_text_holds_no_secret(memory, text):
    masked = memory.observe(f"Typed: {text}").text
    assert memory.observe(masked).text == masked
    assert memory.remember("A pasted note", body=masked).record_id


@pytest.mark.parametrize(
    ("flag", "text"),
    [
        ("personal_identifier", "write to mei@example.com"),
        ("personal_identifier", "她的号码是13800138000"),
        ("personal_identifier", "call (415) 555-0134"),
        ("personal_identifier", "call +44 20 7946 0958"),
        ("personal_identifier", "身份证11010519491231002X"),
        ("personal_identifier", "card 4111 1111 1111 1111"),
        ("internal_url", "see https://wiki.corp.example.com/page"),
        ("internal_url", "见http://10.2.3.4:8080/admin"),
        ("internal_url", "see http://jenkins/job/build"),
        (
            "pasted_log",
            "2026-10-01 10:00:00 INFO up\n2026-10-01 10:00:01 WARN slow\n2026-10-01 10:00:02 down",
        ),
        ("pasted_log", 'Traceback (most recent call last):\n  File "a.py", line 1'),
        ("transcript", "User: hi\nAssistant: hello\nUser: bye"),
        ("transcript", "用户：你好\n助手：你好\n用户：再见"),
    ],
)
def test_private_material_is_flagged(memory, flag, text):
    assert flags(memory, text) == [flag]


@pytest.mark.parametrize(
    "text",
    [
        *(
            "Quotes are valid for 7 days from 2026-10-01",
            "clone git@github.com:acme/app.git",
            "use react@18.2.0",
        ),
        *(
            "order 4111111111111112",
            "at 1790000000000 ms",
            "https://example.com/docs",
            "http://localhost:3000",
        ),
        *("edit settings.local.json", "Windows 10.0.19045.1", "Goal: ship\nDone: tests\nNext: docs"),
    ],
)
def test_ordinary_text_is_not_flagged(memory, text):
    assert flags(memory, text) == []
