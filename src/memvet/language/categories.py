"""Common things by category, since an answer seldom repeats it: "Which database?" "We use PostgreSQL"."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from memvet.language.terms import search_terms

# The names of a category, then words that show a record to speak of it. Each of those is one token, and
# is seldom anything else: Go and Swift are not among the languages.
_TABLE = """
database, db, 数据库: postgres postgresql mysql mariadb sqlite mongo mongodb dynamodb cassandra clickhouse
    cockroachdb duckdb supabase firestore mssql tidb oceanbase;
package manager, 包管理器, 包管理工具: npm pnpm yarn bun pip uv poetry conda pipenv maven gradle homebrew;
editor, ide, 编辑器: vim neovim nvim emacs vscode zed intellij pycharm webstorm goland xcode sublime;
programming language, language, 编程语言, 语言: python javascript typescript java kotlin rust golang ruby php
    scala elixir haskell c++ c# english chinese spanish french german japanese 中文 英文 英语 日语;
test framework, test runner, 测试框架: pytest unittest jest vitest mocha junit rspec playwright cypress;
web framework, framework, 框架: django fastapi rails laravel react vue angular svelte nuxt flutter;
linter, formatter, 格式化工具: ruff eslint prettier biome pylint flake8 clippy rubocop gofmt;
cloud provider, cloud, 云服务商, 云服务: aws azure gcp cloudflare vercel heroku hetzner aliyun;
message queue, message broker, 消息队列: kafka rabbitmq rocketmq sqs nats pulsar;
operating system, os, 操作系统: linux macos ubuntu debian fedora nixos centos;
shell: bash zsh powershell nushell;
browser, 浏览器: firefox chrome chromium safari;
laptop, computer, 电脑: macbook thinkpad imac chromebook;
phone, 手机: iphone android 华为 小米;
indentation, indent, 缩进: tabs spaces 空格;
food, dish, cuisine, 食物, 美食: eat sushi pizza pasta ramen noodles curry burger steak tacos dumplings seafood
    spicy vegetarian vegan 吃 寿司 火锅 饺子 面条 烧烤 海鲜 川菜 粤菜 素食;
drink, beverage, 饮料, 饮品: coffee tea espresso latte cappuccino matcha juice beer wine 喝 咖啡 茶 拿铁 啤酒;
colour, color, 颜色: red yellow blue purple pink teal 红色 橙色 黄色 绿色 蓝色 紫色 粉色 黑色 白色 灰色;
music, 音乐: jazz blues opera techno punk rap 爵士 摇滚 民谣 古典 说唱;
sport, exercise, 运动: tennis football soccer basketball badminton golf swimming cycling jogging yoga marathon
    跑步 游泳 网球 足球 篮球 羽毛 乒乓 瑜伽 骑行;
pet, 宠物: dog puppy cat kitten rabbit hamster parrot turtle 猫 狗 兔子 仓鼠;
company, employer, job: work employed;
公司, 单位: 工作 上班 就职 任职;
city, town, country: live;
城市, 国家: 住
"""
_ROWS = [row.split(":") for row in _TABLE.split(";")]
_NAMES = [(name.strip(), members) for names, members in _ROWS for name in names.split(",")]

_KINDS_OF_TOOL = ("database", "package manager", "test framework", "linter")
TOOLS = frozenset(tool for name, members in _NAMES if name in _KINDS_OF_TOOL for tool in members.split())


class Category(NamedTuple):
    name: list[str]
    members: list[str]


def categories_named(words: Set[str]) -> Iterator[Category]:
    """Those that the tokens name. "Test framework" does not also name "framework"."""
    left, openings = set(words), {word[:2] for word in words}
    for written, members in _NAMES:
        # A hook has no time to stem every name.
        if written[:2] in openings and left.issuperset(name := search_terms(written)):
            left.difference_update(name)
            yield Category(name, search_terms(members))
