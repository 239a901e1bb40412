"""What belongs in each field and section, as templates, prompts and refusals explain it."""

from memvet.language.messages import tr

# A header field; a kind, for its text; or a kind and one of its sections.
_HINTS = {
    "subject": ("what it is about", "它是关于什么的"),
    "task": (
        "the task; a later handoff for it replaces this one",
        "任务名称；同一任务的下一份交接会替换这一份",
    ),
    "period": (
        "the week or month, such as 2026-W30 or 2026-07; if empty, this week",
        "哪一周或哪个月，如 2026-W30、2026-07；留空即本周",
    ),
    "write_reason": ("which later task needs it", "以后哪项任务会用到它"),
    "read_trigger": ("when to read it", "什么时候该读它"),
    "validity": ("what would end it", "什么情况下它不再成立"),
    "revision_or_revocation": ("what to do then", "到时该如何修订或撤销"),
    "path": ("the authoritative file, if there is one", "权威文件（如有）"),
    "quote": ("a few words from that file", "该文件中的一小段原文"),
    "project_fact": ("one statement that could be proved wrong", "一句可以被证伪的陈述"),
    "project_fact.applies": ("where it applies, and where it does not", "适用于哪里，不适用于哪里"),
    "project_fact.check": (
        "the authoritative file, and the command that checks it with its exit status",
        "权威文件，以及核验命令和它的退出码",
    ),
    "project_fact.refresh": ("what outdates it, and who rechecks it", "什么会让它过时，由谁复核"),
    "decision": ("the choice, in one sentence", "用一句话写出最终的选择"),
    "decision.context": ("the problem, its constraints, and who decided when", "问题与约束，由谁在何时决定"),
    "decision.options": (
        "each option with its benefit, cost and evidence, the rejected ones too",
        "每个方案的收益、代价和依据，包括被否决的方案",
    ),
    "decision.reasons": ("why this one, and why not the others", "为什么选它，为什么不选其他方案"),
    "decision.consequences": ("artifacts, migration, and when to reopen it", "产物、迁移，以及何时重新讨论"),
    "lesson_candidate": ("the lesson, in one sentence", "用一句话写出这条经验"),
    "lesson_candidate.trace": (
        "the task and input, the symptom, and the raw evidence",
        "任务与输入、现象、原始证据",
    ),
    "lesson_candidate.hypothesis": (
        "the suspected cause, what would refute it, and what to check otherwise",
        "推测的原因、什么能推翻它、被推翻后该查什么",
    ),
    "lesson_candidate.change": (
        "the smallest change, its scope, and where not to extend it",
        "最小改动、适用范围，以及不应推广到哪里",
    ),
    "lesson_candidate.check": ("how to test the change", "如何验证这项改动"),
    "lesson_candidate.result": (
        "not_run, passed or failed",
        "not_run（未运行）、passed（通过）或 failed（失败）",
    ),
    "research_summary": ("the conclusion, in one sentence", "用一句话写出结论"),
    "research_summary.question": (
        "the question, and what was out of scope",
        "要回答的问题，以及不在范围内的内容",
    ),
    "research_summary.sources": (
        "each link with its version, access date, what it supports and what it does not",
        "每个来源的链接、版本、访问日期，能支持什么、不能支持什么",
    ),
    "research_summary.findings": ("what the sources say, in short quotes", "来源怎么说，只作简短引用"),
    "research_summary.inference": ("what we conclude from them, or none", "我们据此得出的推断，没有则写“无”"),
    "research_summary.unknown": ("what is still unknown, or none", "还有什么不清楚，没有则写“无”"),
    "research_summary.used_in": ("where it is used, and when to refresh it", "用在哪里，何时需要更新"),
    "handoff": ("where the work stands, in one sentence", "用一句话说明工作进行到哪里"),
    "handoff.goal": ("the goal, what is done and what is not", "目标、已完成和未完成的部分"),
    "handoff.changes": ("each change, with the check that was really run", "每项改动，以及实际做过的验证"),
    "handoff.state": ("the files that hold the authoritative state", "保存权威状态的文件"),
    "handoff.risks": (
        "conflicts, unverified parts and decisions needed, or none",
        "冲突、未验证的部分和待定的决策，没有则写“无”",
    ),
    "handoff.read_first": ("the files to read first", "接手时先读哪些文件"),
    "handoff.next_step": ("exactly one next step", "下一步，只写一件事"),
    "reflection": ("what the period revealed, in one sentence", "用一句话写出这段时间揭示了什么"),
    "reflection.focus": ("where attention went", "注意力放在了哪里"),
    "reflection.insights": ("what was learned or understood", "学到或想明白了什么"),
    "reflection.signals": ("patterns in how the owner works", "做事方式上显现出的规律"),
    "reflection.preferences": ("preferences that changed", "哪些偏好变了"),
    "reflection.leads": ("what is worth following up", "值得继续跟进的线索"),
}


def hint(*name: str) -> str:
    return tr(*_HINTS[".".join(name)])
