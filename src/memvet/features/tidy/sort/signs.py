"""What an entry's own words say about it: a preference, a fact, progress or a suggestion, and whether it is over."""

from datetime import date

from memvet.features.tidy.read.acceptance import A_PROPOSAL
from memvet.features.tidy.read.prose import regex
from memvet.language.dates import find_dates
from memvet.language.patterns import narrow

_HEDGE = (
    r"\b(?:maybe|perhaps|possibly|probably|might|tentativ\w+|tbd|tbc|undecided|unconfirmed|not sure|i (?:think|guess)"
    r"|(?:we|you|i) could|could (?:try|also|be worth|offer|add|use|switch|move)|what if|how about|why not|seems? (?:to|like)"
    r"|worth (?:trying|considering|a try|a look|exploring)|would be (?:nice|good|better)|(?:should|could|to) consider"
    r"|(?:is|are|am|was) considering|thinking (?:of|about)|we (?:plan|hope|intend) to"
    r"|may (?:want to|be (?:better|worth))|suggested|suggests|proposed|proposes|floated|recommended that"
    r"|(?:assistant|agent|claude|codex|ai|model)(?:'s)? (?:recommend|suggest|propos|idea|think)\w*"
    r"|no decision|not (?:yet )?(?:been )?(?:decided|adopted|accepted|agreed|confirmed)|nobody (?:has )?(?:accepted|agreed)"
    r"|(?:under|for|open for) discussion|to be (?:decided|confirmed))\b"
    r"|(?:^|[:;.(] ?)\W{0,3}(?:consider|could|should we|shall we|suggest(?= \w+ing| that| we))\b"
    r"|(?:^|[(\[])\W{0,3}(?:\w+ )?(?:suggestions?|ideas?|proposal|recommendation) ?[:)\]-]|\?\W{0,3}$"
    r"|也许|或许|说不定|(?:助手|AI|模型) ?(?:提过|提到|提出|觉得|认为)|(?<![酒网贴])吧\W*$"
    r"|(?<![尽不])可能(?!性)|大概|似乎|不妨|要不要"
    r"|是否(?:要|可以|应该)|(?:可以?|正在|在|^)考虑|可以试|试试|值得一试"
    r"|(?<![给的出条些])建议(?!零售|价|书)|提议|设想|(?<![模虚草])拟[将于把对]|计划[将把]|(?:^|个)想法"
    r"|暂定|待定|[待再]议|待讨论|待确认|[未没]有?(?:被|经|获)?(?:采纳|确认|决定|拍板|同意|定(?![义期]))"
)
_HEDGED_HEADING = (
    rf"\b(?:ideas?|suggestions?|{A_PROPOSAL}s?|brainstorm\w*"
    r"|open questions|unconfirmed|to confirm)\b|想法|建议(?!书)|待确认|待定|待议|待讨论"
)
_PERSONAL = (
    r"^\W{0,3}(?:(?:i|(?:the )?(?:user|owner)) (?:\w+ ){0,2}?)?(?:prefer|dislike|hate)s?\b"
    r"|\b(?:i|user|owner)(?:'d)? (?:\w+ )?(?:prefer|like|want|dislike|hate|love|would rather)s?\b"
    r"|\b(?:my|user'?s?) preference|\b(?:call|address) me\b"
    r"|(?:^|我(?!们)|用户|本人)[更最很不]?(?:喜欢|偏好|习惯|希望|倾向|讨厌)"
)
_LIKING = r"\b(?:prefer\w*|likes|dislikes|wants|favou?rite)\b|喜欢|偏好|习惯|倾向|讨厌|偏爱|希望"
_LIKING_HEADING = r"\b(?:preferences?|about me)\b|偏好|习惯|我的情况"
_STANDING = (
    r"\b(?:always|never|must|should|shall|don't|do not|whenever|every|each|by default|requires?|needs?|avoid|unless)\b"
    r"|(?:^|[:;] )\W{0,4}(?:when|if|after|before|once|use|run|keep|write|reply|answer|send|ask|put|mark|only|make sure)\b"
    r"|必须|应[当该]?(?!用)|一律|统一|总是|始终|默认|每[次天周月个]|不要|不得|禁止|务必|[须需](?!求)|如果|才能?|先.{1,20}再"
    r"|(?:完成|结束|上线|发布|合并|通过|提交)[之以]?[后前时]"
)
_DID = (
    "completed|finished|shipped|merged|deployed|released|resolved|delivered|submitted|migrated|implemented|launched"
    "|published|fixed|sent|signed|closed|cancell?ed|archived|created|added|removed|updated|renamed|booked|paid|filed"
)
# Unlike "fixed" or "signed", these seldom open a sentence as adjectives.
_DID_FIRST = (
    "added|removed|created|implemented|migrated|reorgani[sz]ed|refactored|converted|compiled|upgraded|renamed|rewrote"
    "|wrote|sent|submitted|installed|replaced|deleted|emailed"
)
_TICKED = (
    r"^\W{0,2}\[x\]|^\W{0,2}(?:done|已完成)[:\]】]"
    r"|(?:[(\[【]| [—–-] )(?:done|completed|finished|已完成)(?: ?on)?[ ,\d/年月日-]{0,16}[)\]】]?\W{0,3}$"
)
_NO_LONGER = r"deprecated|obsolete|outdated|superseded|no longer (?:applies|true|valid|used)|已?(?:废弃|作废|过时|失效)"
_OBSOLETE = (
    rf"^~~[^~]+~~\W{{0,3}}$|^\W{{0,2}}(?:{_NO_LONGER})[:\]】]|(?:[(\[【]| [—–-] )(?:{_NO_LONGER})\W{{0,3}}$"
)
_FINISHED = (
    r"[✅✔☑✓]|(?:^|[(\[:,—–-] ?)(?:done|complete[d]?|finished|resolved|fixed|shipped|merged)"
    r"(?: ?[)\]:.!,—–-]|$| on | in | last | yesterday| \d)"
    rf"|\b(?:was|were|has been|have been|has|have|already|just|we|i|got) (?:\w+ly |now |all )?(?:{_DID}|done)\b"
    r"|\b(?:is|are) (?:now |all |already )?(?:done|complete|completed"
    r"|finished|over|resolved|shipped|merged)\W*(?:$|[(,;]|as of)"
    rf"|^\W{{0,4}}(?:[\d/.-]{{8,10}}\W{{1,3}})?(?:{_DID}|wrote|built|set up|wrapped up|cleaned up) "
    r"(?:the|an?|all|our|my|\d|v\d|(?:in|on) \d|`|\w+ing\b|(?-i:[A-Z]))"
    rf"|(?:^\W{{0,4}}| - |: )(?:{_DID_FIRST}) (?!by |from |to |in |on |with |via )(?!.*\b(?:is|are|go|live|stay)\b)"
    r"|\b(?:fixed|completed?|finished|built|resolved) [-—–] "
    rf"|(?<!\()\b(?:{_DID}|done|went live|went out|wrapped up)(?: successfully)?"
    rf"(?:\W*$| (?:on|in) (?:\w+ )?\d| \d{{4}}| last | yesterday)"
    r"|已经?(?:于[^,。;]{1,16}?)?(?:全部|顺利)?(?:完成|完结|办完|做完|写完|结束|上线|发布|发出"
    r"|发送|发给|寄出|提交|交付|修复|解决|合并|迁移|部署|签署|归档|取消|处理|搞定|验收)(?!的)"
    r"|已经?[把将][^,。;]{1,16}[发寄交][给出]|(?:[做写改办发修迁跑]|已经?[^,。;]{1,2})[完好]了"
    r"|(?:完成|修复|解决|上线|发布|提交|搞定|结束)了"
    r"|完毕|(?:^|[(\[【:])完成[)\]】:]|(?:迁移|部署|整理|升级|开发)完成\W*$"
)
# What was done left something that holds: "signed with Acme, so support is in English", "updated to 7 days".
_STILL_HOLDS = (
    r"(?:\bso|, and)\b[^.;]{0,60}\b(?:is|are|uses?)\b|\bw(?:as|ere) [^.;]{1,60} and (?:now )?[a-z]+s (?!w(?:as|ere))\w"
    r"|\bupdated to \D?\d+ ?[%a-z]|,[^,。;]{1,12}[为是] ?\d|已[^,。;]{1,12}时(?!间)"
)
_PASSIVE_HABIT = rf"\b(?:is|are|be|gets?|stays?) (?:\w+ly )?(?:{_DID})\b"
_OPEN = (
    r"^\W{0,2}\[ \]|\b(?:todo|to-do|wip|in progress|next steps?|working on|waiting (?:for|on)|blocked|still needs?"
    r"|half done|(?:currently|still) \w+ing|(?!100)\d+ ?% (?:done|completed?|finished)"
    r"|(\d+) ?(?:of|out of|/) ?(?!\1\b)\d+ (?:\w+ )?(?:done|completed?|finished)"
    r"|not (?:yet )?(?:been )?(?:done|finished|complete|completed|sent"
    r"|merged|fixed|started)|unfinished|incomplete|remaining|pending)\b"
    r"|n't (?:yet )?(?:been )?(?:done|finished|sent)|[⏳🚧❌]|待办"
    r"|进行中|正在|下一步|[未没]有?(?:完成|做完|写完|结束|开始)|还差|等待|[还仍]在"
    r"|完成了? ?(?:一半|大半|部分|(?!100)\d+ ?%|(\d{1,3})/(?!\2\b)\d+(?![/\d]))|部分完成"
)
_FINISHED_HEADING = (
    r"✅|\b(?:done|completed?|finished|shipped|archived?|history|changelog|executed"
    r"|achievements?|today'?s work|work log|(?:recent|latest) (?:fixes|changes|work))\b(?! [a-z])"
    r"|已完成|已结束|已归档|历史(?:记录|入口)?$|工作日志|今日工作"
)
_THESE_DAYS = r"\b(?:today|tomorrow|yesterday|(?:this|next|last) (?:week|sprint|month))\b|[今明昨]天|[本这上下]周(?!期)|本月"
_ENDS_AT = (
    r"(?:\b(?:until|till|through|thru|by|due(?: date)?|deadline(?: for [a-z ]{1,30}?)?"
    r"|expires?|expiry|expired|ends?|ended)(?: is| was)?(?: on| at| in)?"
    r"(?: the end of)?|\d(?: to| ?[–~-])|[至到]|截止(?:日期|时间)?[是为于]?)[: ]{0,2}$"
)
_UP_TO = r" ?(?:[之以]?前(?![^,。;]{1,6}的)|截止|到期|为止|失效|过期|止)"
_FROM_THEN = (
    r"\b(?:since|from|effective|starting|as of|after|born|founded|joined"
    r"|decided|agreed|approved|confirmed)\b|[自从起]|生效|以来|确认|决定"
)
_EVENT = (
    r"\b(?:meeting|call|demo|review|interview|workshop|conference|trip|flight|visit|launch|release|freeze|offsite|webinar"
    r"|appointment|maintenance|audit|fair|out of office|on leave)\b|会议"
    r"|[开评展例]会|评审|面试|出差|拜访|演示|培训|上线|发布会|休假|请假"
)
_OUTLIVES = (
    r"\b(?:unlike|lessons?|learn(?:ed|t)|takeaways?|all projects|every project|from now on)\b"
    r"|经验|教训|所有项目|以后|今后"
)


def _says(pattern: str, text: str) -> bool:
    return bool(regex(pattern).search(narrow(text).replace("**", "")))


def is_hedged(text: str, headings: tuple[str, ...] = ()) -> bool:
    return _says(_HEDGE, text) or any(_says(_HEDGED_HEADING, each) for each in headings[-1:])


def is_personal(text: str, headings: tuple[str, ...] = ()) -> bool:
    """Whether it is the owner's own preference, which belongs to no one project."""
    about_owner = r"\b(?:user|my|personal) preferences?\b|about me|^preferences$|^偏好$|(?:用户|个人|我的)(?:偏好|习惯|情况)"
    return _says(_PERSONAL, text) or any(_says(about_owner, each) for each in headings)


def outlives_its_project(text: str) -> bool:
    return _says(_OUTLIVES, text)


def is_obsolete(text: str) -> bool:
    """Whether it is struck out, or marked as no longer holding."""
    return _says(_OBSOLETE, text)


def is_finished(text: str, headings: tuple[str, ...] = ()) -> bool:
    if _says(_TICKED, text):
        return True
    if any(_says(pattern, text) for pattern in (_OPEN, _STANDING, _STILL_HOLDS, _LIKING, _HEDGE)):
        return False
    if any(_says(_OPEN, each) for each in headings[-1:]):
        return _says(_FINISHED, text)
    is_habit = _says(_PASSIVE_HABIT, text) and not _says(
        r"\b(?:finished|completed|resolved|merged)\W*$", text
    )
    said = _says(_FINISHED, text) and not is_habit
    return said or any(_says(_FINISHED_HEADING, each) and not _says(r" of done", each) for each in headings)


def last_day(text: str) -> date | None:
    """The day after which the text no longer holds: a deadline, an end, or the day of an event."""
    spans = find_dates(text)
    text = narrow(text)
    for span in reversed(spans):
        before = text[max(span.start - 50, 0) : span.start]
        is_end = regex(_ENDS_AT).search(before) or regex(_UP_TO).match(text, span.end)
        # "Until March the limit was 5; now it is 9" is about now.
        if is_end and not _says(
            r"\b(?:now|after that|thereafter|then)\b|现在|之后|此后|以后", text[span.end :]
        ):
            return span.last
    if not spans or _says(_FROM_THEN, text) or _says(_STANDING, text) or not _says(_EVENT, text):
        return None
    # A date in brackets or in front says when the note was made.
    span = spans[-1]
    is_stamp = text[max(span.start - 1, 0)] in "([" or text.startswith(":", span.end)
    return None if is_stamp else span.last


def sort_of(text: str, headings: tuple[str, ...] = ()) -> str | None:
    """None where the words give no sign."""
    if is_hedged(text, headings):
        return "suggestion"
    if _says(_LIKING, text) or _says(_PERSONAL, text):
        return "preference"
    if is_finished(text, headings):
        return "progress"
    if last_day(text):
        return "fact"
    if _says(_OPEN, text) or _says(_THESE_DAYS, text) or any(_says(_OPEN, each) for each in headings[-1:]):
        return "progress"
    if any(_says(_LIKING_HEADING, each) for each in headings) or (
        _says(_STANDING, text) and not _says(r"\d", text)
    ):
        return "preference"
    return None
