"""Whether what stands above a rule limits it to some cases: a condition, or a name such as one client's.

A heading is taken for a name unless its words are known to be ordinary, so a gap in the list costs only a question.
"""

from collections.abc import Sequence, Set
from functools import cache

from memvet.features.tidy.check.finder import words_of
from memvet.features.tidy.check.synonyms import GROUPS
from memvet.features.tidy.read.pieces import NUMBERING
from memvet.features.tidy.read.prose import dates_blanked, regex
from memvet.features.tidy.read.sources import Statement
from memvet.language.chinese import simplified
from memvet.language.vocabulary import EVERYDAY_WORDS
from memvet.sources.blocks import STOPS

_CONDITION = r"(?:\b(?:for|when|if|unless|during|only)\b|对于|针对|适用于|如果|仅限?)(.+)|^(.+)(?<![小临及同暂工])时\W*$"
_LABEL = 40  # characters; a longer lead-in is a sentence
# A name in such a title is that of the organisation, or of the occasion.
_FOR_EVERYONE = (
    r"\b(?:polic|handbook|manual|guide|bylaw|decision|adr|rfc|minutes|meeting|notice|log\b)"
    r"|政策|制度|办法|手册|规[定范程]|指南|章程|决[议定策]|纪要|会(?:议| |$)|通知"
)
_ORDINARY = """
    accepted account administration agenda amendment appendix approval approved article attendance background basics
    benefit billing budget business chapter client communication compliance conduct convention cost customer deadline
    decision delivery deployment design development discount employee engineering equipment expense fee finance guideline
    handbook holiday hr index infrastructure introduction invoice leave legal limit logistics management marketing meeting
    member memo memory note office operations outcome overview pay payment payroll policy price principle privacy procedure
    procurement product provision purchasing quality quote rate refund reimbursement release reminder report resolution
    review revision sales schedule scope section security service setup sheet shipping source staff status style summary
    supplier support table technical term tool travel validity workflow confidential internal
    action addendum agreed announcement checklist commercial condition corporate department digest estimate faq final
    goal hygiene journal miscellaneous monthly onboarding plan playbook preference proposal quarterly quotation recap
    record reference register retro roadmap shop studio sync timeline warranty weekly wiki
    总则 附则 通则 细则 一般 通用 基本 其他 正文 概述 范围 适用 说明 条款 规则 规范 原则 约定 事项 要点 结论
    决定 决议 摘要 附件 现行 当前 最新 长期 有效 生效 批准 变更 调整 修订 记忆 笔记 备忘 偏好 习惯 索引 日常
    业务 商务 销售 市场 客户 合同 报价 价格 定价 收费 费用 费率 折扣 付款 支付 结算 账期 发票 退款 财务 预算
    报销 差旅 住宿 交通 采购 物流 交付 售后 服务 产品 质量 人事 行政 员工 考勤 休假 假期 薪酬 福利 培训 办公
    管理 运营 沟通 写作 文案 风格 审批 安全 合规 技术 开发 部署 发布 运维 期限 相关 会议
    内部 资料 文件
"""


def narrowing(text: str, passage: Statement, common: Set[str]) -> str | None:
    """The heading or lead-in that says for whom the passage holds, if the entry's `text` does not say so too.

    `common` are the words that the sources write in lower case.
    """
    said, title = words_of(f"{text} {passage.text}"), passage.source.title
    for above in (passage.lead, passage.caption, *reversed(passage.headings), title):
        if (condition := regex(_CONDITION).search(above)) and not words_of(
            condition[1] or condition[2]
        ) <= words_of(text):
            return above
        is_a_label = above != passage.lead or (len(above) <= _LABEL and not above.endswith(STOPS))
        is_for_everyone = above in (title, passage.caption) and regex(_FOR_EVERYONE).search(above)
        if is_a_label and not is_for_everyone and _parts(above, said, common)[0]:
            return above
    return None


def is_under_a_name(headings: Sequence[str], passage: Statement, common: Set[str]) -> bool:
    """The entry stands under a bare name of which the passage says nothing, so it may be an exception to it."""
    said = words_of(" ".join((passage.text, passage.lead, *passage.headings, passage.source.title)))
    return any(_parts(each, said, common) == (True, False) for each in headings)


def _parts(heading: str, said: Set[str], common: Set[str]) -> tuple[bool, bool]:
    """Whether it has what may be a name, and whether it has an ordinary word."""
    text = dates_blanked(simplified(NUMBERING.sub("", heading)))[0]
    text = regex(r"\([^()]*(?:\x02|\bby\b|批准|确认)[^()]*\)|第.{1,5}[章节条]|\b[ivx]+\b|\d+").sub(" ", text)
    has_a_name = has_a_word = False
    for run in regex(r"[a-z]{2,}|[\u3400-\u9fff]{2,}").findall(text):
        unknown = {each for each in words_of(run) - said - _ordinary() if each not in common}
        if run.isascii():
            is_name = bool(unknown) and not run.islower()
            has_a_name, has_a_word = has_a_name or is_name, has_a_word or not is_name
        else:
            # A pair that only straddles two known words is no name.
            known = "".join(words_of(run) - unknown)
            # Beside a known word, neither is one that is made of ordinary characters.
            unknown = {each for each in unknown if not (known and set(each) <= _characters())}
            has_a_name |= any(len(each) > 1 and set(each).isdisjoint(known) for each in unknown)
            has_a_word |= bool(known)
    return has_a_name, has_a_word


@cache
def _ordinary() -> frozenset[str]:
    return EVERYDAY_WORDS | words_of(_ORDINARY) | words_of(GROUPS)


@cache
def _characters() -> frozenset[str]:
    return frozenset("".join(_ordinary()))
