"""The language of messages. Each message is written in both languages where it is used."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

LANGUAGES = ("en", "zh")

_chosen: ContextVar[str | None] = ContextVar("language", default=None)


def language() -> str:
    if chosen := _chosen.get():
        return chosen
    names = ("MEMVET_LANG", "LC_ALL", "LC_MESSAGES", "LANG")
    locale = next((value for name in names if (value := os.environ.get(name))), "")
    return "zh" if locale.lower().startswith("zh") else "en"


def tr(english: str, chinese: str) -> str:
    return chinese if language() == "zh" else english


@contextmanager
def speaking(chosen: str | None, *, unless_chosen: bool = False) -> Iterator[None]:
    """Use one language inside the block; None keeps the current one."""
    outer = _chosen.get()
    token = _chosen.set(outer or chosen if unless_chosen else chosen or outer)
    try:
        yield
    finally:
        _chosen.reset(token)


def language_of(text: str) -> str:
    """The language that a text is mostly written in. Two Han characters weigh as much as a word."""
    han = len(re.findall("[\u4e00-\u9fff]", text))
    return "zh" if han > len(re.findall("[A-Za-z]{2,}", text)) else "en"


def label(word: str) -> str:
    """A kind, status, action or other fixed word, as a person reads it."""
    return tr(word.replace("_", " "), LABELS.get(word, word))


# In Chinese. Each kind of record adds its own name.
LABELS = {
    # Statuses and states
    "candidate": "待确认", "active": "生效", "superseded": "已被替代", "expired": "已过期",
    "revoked": "已撤销", "archived": "已归档", "pending": "待审", "accepted": "已采纳",
    "rejected": "已拒绝", "withdrawn": "已撤回", "stale": "来源已变", "planned": "已排定",
    # Actions
    "keywords": "关键词", "update": "更新", "pull": "同步", "rival": "两台机器的分歧", "remote": "远程仓库",
    "off": "停用", "on": "启用", "add": "新增", "replace": "替换", "retire": "归档", "revoke": "撤销", "restore": "恢复",
    "remember": "记住", "accept": "采纳", "reject": "拒绝", "confirm": "确认", "undo": "撤回操作",
    "propose": "提议", "refuse": "拒收", "import": "导入", "sync": "同步", "rebuild": "重建",
    "init": "初始化", "close": "关闭", "reopen": "重新开启", "rename": "改名", "link": "链接",
    "trust": "信任", "forget": "遗忘", "tidy": "整理", "learn": "学到的规则", "drift": "过时的行", "source": "来源变动",
    "edit": "外部修改", "page": "手动编辑", "proposal": "提议",
    "move": "迁移", "folder": "手动编辑", "clerk": "暂缓整理", "global": "全局", "operator": "服务器管理者",
    "token_created": "创建令牌", "token_revoked": "吊销令牌",
    # Evidence
    "message": "消息", "file": "文件", "record": "记录", "command": "命令", "url": "链接",
    "attachment": "附件", "relayed": "转述", "owner": "所有者", "verified": "已核实", "unverified": "未核实",
    "erased": "已抹除", "reported_fact": "陈述的事实", "user_assessment": "本人的评价",
    "quoted_third_party": "第三方的话", "document": "文档", "agent_inference": "智能体的推断",
    # Relations and flags
    "duplicate": "重复", "conflict": "冲突", "similar": "相似", "personal_identifier": "含个人标识",
    "internal_url": "含内部链接", "pasted_log": "含粘贴的日志", "transcript": "含整段对话",
    "number": "数字", "date": "日期", "negation": "否定",
    # People
    "needs_wording": "措辞待定", "open_topic": "开专题", "personal_matter": "涉及他人的私事",
    "names_person": "提到已记录的人物", "fact": "事实", "assessment": "评价", "relationship": "关系",
    "interaction": "往来", "nickname": "昵称", "defer": "暂缓", "withdraw": "撤回", "deferred": "已暂缓",
    "awaiting_confirmation": "待核对", "drafted": "已成卡片",
    # Stages of a long job
    "sources": "来源", "entries": "条目", "read": "读取", "check": "检查", "export": "导出",
}  # fmt: skip
