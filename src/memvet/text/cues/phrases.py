"""The phrases with which an owner asks for a write. They are matched against `Sentence.own`."""

# Without one of these substrings, the pattern of that name cannot match and is not compiled.
KEEP_WORDS = (
    "remember|memoriz|memoris|memory|in mind|forget|a note|note down|note this|note that down|note it down|note for"
    "|record this|record for|save this|save for|future reference|for the record|记|記住|别忘|不要忘"
)
STANDING_WORDS = (
    "now on|today on|here on|point on|henceforth|ing forward|in future|the future|以后|今后|往后|从现在|从今"
)
UPDATE_WORDS = "update my|update your|update what|更新我|更新一下|更新记忆"
REPLACE_WORDS = "change|update|correct|replace|改成|改为|换成|更正为|更新为"
RETIRE_WORDS = (
    "done|finished|complete|s over|e over|now over|cancel|outdated|out of date|obsolete|no longer|anymore|retire"
    "|archive|forget|完了|完啦|完成|搞定|结束|过时|作废|失效|取消|不适用|不再|忘掉|忘记"
)
HANDOFF_WORDS = "handoff|hand-off|hand off|handover|hand-over|hand over|交接"
TAKEN_BACK_WORDS = (
    "jok|jk|kidding|mind|scratch|ignore|disregard|forget|cancel|second thought|back|actually|wait"
    "|开玩笑|算了|没说|说错|不对"
)
DECLINED_WORDS = "remember|memori|save|store|record|keep|note|记|保存"
ANY_WORDS = "|".join((KEEP_WORDS, STANDING_WORDS, UPDATE_WORDS, REPLACE_WORDS, RETIRE_WORDS, HANDOFF_WORDS))

_FILLER = (
    r"(?:please|pls|plz|kindly|and|then|also|but|so|now|oh|ok|okay|hey|hi|btw|by the way|just|always|do|well|actually"
    r"|thanks|great|good|right|yes|yeah|no|alright|claude|codex|gemini|memvet|important|note|fyi|ps|p\.s\."
    r"|one (?:more|last) thing|(?:i(?:'d| would) like|i want|i need) you to|you (?:should|must|need to)"
    r"|(?:make|be) sure (?:to|you)|it(?:'s| is) important to"
    r"|(?:some|one (?:more )?|another |a )thing to)\b"
)
_ZH_FILLER = (
    r"[请請]你?|麻烦你?|[帮幫]我|帮忙|给我|替我|你要|你得|务必|一定要|千万要?|要|另外|还有|对了|顺便|好的|好|嗯|哦|那么|也|再|先"
    r"|但是?|然后|并且|注意|我希望你|我要你|你"
)
# What may stand before a cue.
FILLER = rf"\d\d?[.)、]|[\s,:!*•+—-]++|{_FILLER}|{_ZH_FILLER}"
# What may be dropped from the start of a clause: unlike "always" or "no", these never change its meaning.
INTERJECTIONS = (
    r"(?:(?:[-*•+]|\d\d?[.)]) |(?:and|also|so|oh|ok|okay|hey|btw|by the way)\b[,:]? "
    r"|(?:actually|well|thanks|great|good|right|yes|yeah|no|alright|please|important|note|fyi|claude|codex"
    r"|(?:looks|sounds) (?:good|great)|nice|perfect|cool|sorry|anyway|thank you|thanks for [\w ]{1,30}|(?:good|great) news"
    r"|before (?:i forget|we (?:start|begin|go on|continue))|for next time|one more thing|quick note|heads up"
    r"|starting now|just so you know)[,:] "
    r"|(?:另外|还有|对了|(?:顺便|[跟和]你)说一[下声句]|好的|[很真]?好|不错|嗯|哦|那么|注意|谢谢|好消息|不对"
    r"|我?(?:之前|刚才)说错了)[,:]\s*|(?:那|请)(?=以后|今后|从)|please (?=from)){1,6}"
)

_IT = r"(?:(?:this|that|it|these|the following)(?: (?:one|rules?|facts?|things?|preferences?|points?))?|one thing)"
_LATER = r"(?: (?:for (?:later|next time|the future|future \w+|me)|from now on|going forward|too|as well))?"
_KEEP = (
    rf"(?:remember|memori[sz]e|(?:do not|don't|dont|never)(?: ever)? forget|(?:keep|bear)(?: {_IT})? in mind"
    rf"|(?:make|take) a note(?: of)?|note(?: {_IT})? down|(?:note|record|save)(?= this:| for (?:later|the future))"
    rf"|(?:save|add|store|commit|put|write)(?: {_IT})? (?:to|in|into) (?:your |my "
    r"|long-term )?memory(?= that|\s*[:,.!]|\s*$)"
    r"|for future reference|for the record(?=,))\b"
)
_ZH_IT = r"(?:这一?[点条个些]|[这一]件事|[一两几]点|以下(?:几点|内容|规则)?|下面(?:几点|这些))"
_ZH_KEEP = (
    rf"(?:把?{_ZH_IT}(?:你?要|请|帮我)?)?(?:记住|記住|牢记|谨记|切记|记好了?|记着|记下来?"
    r"|记一下|别忘了|别忘记|不要忘记|不要忘了"
    r"|(?:记|存|写|保存|加)(?:到|进|入)记忆[里中]?|记录(?:一下|下来|下|(?=\s*[:,我])"
    r"|(?![显表里中的了在数是已太不没有为都要也还会被]|功能)(?=[^,。]{2,}?(?:是(?![不没很])|(?<!是)不|都|必须|一律)))"
    r"|记得(?=[:,]|要|用|先|把|不要|别|每次|以后))"
)
KEEP = (
    rf"{_KEEP}{_LATER}(?: {_IT}{_LATER}(?=\s*(?:[:,.!\u2014]|-\s|$))| that\b(?!')| to\b)?\**",
    rf"{_ZH_KEEP}(?:了?[啊哦哈]|了(?=[:,]\s*[^我谢好\s]))?(?:{_ZH_IT}(?=\s*(?:[:,。!]|$)))?\**",
)
# A second request in the same sentence.
AGAIN = r"(?:[,;]|,? and)(?: also| please)* remember that |[,;](?:另外|还有|也|再|请)*记住[:,]?"
_STORY = r"(?:time|days?) (?:we|when|i|you|that|he|she|they|it|the)\b"
# After "remember that", only these are no statement.
NOT_A_STATEMENT = rf" (?:{_STORY}|(?:is|was)\b)"
# After any other cue: reminiscing, the name of a feature, or an acknowledgement.
NOT_TO_KEEP = (
    rf"[\s,]*(?:when (?:we|i|you|it|they)\b[^,]*$|(?:the )?{_STORY}"
    r"|(?:how|what|why|where|who|me|button|checkbox|function|method|command|tool|is|was|nothing|none)\b)"
    r"|[-_(./]\w|\(|了(?!解)|的|不住|我?(?:密码|登录状态)?(?:功能|按钮|选项|复选框)|[^,。我]{0,10}(?:很难|太难|不容易)"
)
# What may open or close a clause without being part of what it says.
PADDING = (
    r"^(?:(?:please|i want you to|from now on|going forward),? |请(?=[用不别先把按都在叫回写给帮]|使用|务必|保持)"
    r"|(?:以后|今后|从现在开始),?)+"
    r"|,? (?:from now on|going forward)$|[哦啊呀]$"
)
LOGGING = r"日志|\blog|耗时|报错|错误信息|堆栈|埋点|请求参数|返回值|到文件|到数据库|控制台"

STANDING = (
    r"\b(?:from (?:now|today|here|this point) on(?:wards?| out)?|henceforth)\b"
    r"|(?:^|(?<=, ))(?:(?:going|moving) forward,?(?= (?!with|to|is|in|on|and|the \w+ of)\w)"
    r"|in (?:the )?future(?: (?:sessions|conversations|chats))?(?=,? (?:please|always|never|don't|do not|use)\b))"
    r"|\bgoing forward(?=[.!\s]*$)"
    r"|从(?:现在|今天|今)(?:开始|起|以后|往后)"
    r"|(?:^|(?<=[,我们你请那]))(?:以后|今后|往后)(?!再|有机会|有空|可能|也许|我?[会可想]|的事)"
    r"(?=,?(?:用|叫|写|回|说|按|只|每|先)|[^。]{0,20}?(?:都(?!会|可以|能)|一律|统一|不要|不许"
    r"|不准|(?<![特分告区])别|请(?![教假])|必须|默认|记得))"
)

# Before the cue: the request is refused, reported, supposed or merely mentioned.
NOT_ASKING = (
    r"\b(?:said|says?|told|tells?|wrote|writes|claims?|asked|suggest(?:s|ed)?|suppose|imagine|pretend|wonder|whether"
    r"|maybe|perhaps|phrase|words?|example|think|thought|according to)\b"
    r"|(?<!小)说(?!明)|告诉|写道|写着|假设|假装|比如|例如|也许|可能|希望(?!你)|觉得"
)
# Before the cue: a negation that reaches it, as in "Don't go and remember".
NEGATED = r"\b(?:don't|dont|do not|never|no need to)(?: [^,;—]*|,.*)$|(?:不要|不用|别)(?:[^,;—]*|,)$"
_DECLINED = (
    r"\b(?:(?:do not|don't|dont|never|no need to|needn't|not to|(?:don't|do not) (?:need|have|want you) to|shouldn't)"
    r"(?: ever| bother to)? (?:remember|memori[sz]e|(?:save|store|record|keep|note) (?:any of )?"
    r"(?:this|that|it)(?! \w))|off the record)\b"
)
_ZH_DECLINED = (
    r"(?:不用|不要|不必|无需|不需要|没必要|(?<![特分])别|不许|请勿)"
    r"(?:你|再|帮我|去|把[^,。]{1,12}?)?(?:记(?![错混])|保存)"
)
DECLINED = f"{_DECLINED}|{_ZH_DECLINED}"
# In 记住：调试日志不要保存 it is the logs that are not to be kept.
DECLINED_AFTER = (
    rf"(?:{_DECLINED}|(?!(?<=[^\s,;这个条些那就是先也你了请])[不别无没请].{{0,3}}保存){_ZH_DECLINED})"
    r"(?:住|下来?|录)?(?: (?:this|that|it)|这[个条些]?)?[了啦]?[.!。\s]*$"
)
TAKEN_BACK = (
    r"\b(?:just kidding|just joking|was a joke|jk|(?<!i )never ?mind|(?:scratch|ignore|disregard"
    r"|(?<!n't )(?<!not )(?<!ver )forget|cancel) (?:that|it)\W*$|on second thought"
    r"|i take (?:that|it) back|(?:actually|wait),? (?:no|don't)\b|no,? wait)"
    r"|开玩笑|(?<![预计结打核估换算])算了|当我没说|说错了|不对[,。]"
)
CONDITION = (
    r"^\W*(?:for|in|on|at|with|during|within|inside|outside|as)\b"
    r"|\b(?:if|when|whenever|unless|until|once|after|before|while|only|except|provided|assuming|case)\b"
    r"|如果|假如|要是|若|只要|只有|除非|除了|一旦|万一|的话|对于|针对|^[在当等]|[时里中前后下][,\s]*$"
)
# A sentence that narrows the one before it.
QUALIFIER = (
    r"[\s(*—-]*(?:(?:but|except|unless|only|however|though|although|until|provided|providing|assuming|otherwise|or|not"
    r"|never|excluding|apart from|other than|as long as|so long as|that said|that is|i mean"
    r"|at least|just (?:for|in|on|when|not)"
    r"|and (?:only|never|not)|if|when(?! (?:you're |you are )?(?:done|finished)\b)|whenever|save for|i\.e)\b"
    r"|(?:this|that|it)(?: rule)?(?:'s| is| does| will)?(?: only| just| not|n't| appl| holds| goes for)"
    r"|(?:for|in|on|during)\b[^,]{0,80}$"
    r"|但|不过|可是|然而|除|只|仅|前提|否则|或者|当然|不包括|不含|这条|这只|如果|要是|假如|若)"
    r"|.{0,200}?(?:\b(?:exceptions?|exempt|(?:is|are) different|excepted|excluded|though\W*$"
    r"|only\W*$)|除外|例外|不适用|为止|不算)"
)
EXCEPTION = r"(?:but|except|unless|however)\b|但|不过|除非|除了"
NEW_ERRAND = r"(?:now|next|then|please|anyway|can you|could you|let's)\b|现在|接下来|帮我|请|然后"
SCOPE_BEFORE = r"\b(?:only|unless|hypothetical\w*|suppose|imagine|pretend)\b|仅|只限|只适用|只针对|假设|假装"
COURTESY = r"(?:,\s*(?:please|thanks|thank you|ok|okay|alright|got it|谢谢|好吗|好不好|知道了?吗)| please)[.!?。\s]*$"

UPDATE = (
    r"(?:update (?:my (?:profile|situation|status|details|preferences?)|your memory|what you know about me)\b"
    r"(?=\s*(?:[:,.!—]|$))|更新(?:一下)?我的(?:情况|近况|资料|档案|信息|偏好)|更新(?:一下)?记忆)"
)
_RECORD = r"(?:rule|memory|preference|note|record|goal|fact|decision)"
_TAKE = r"(?:请你?|帮我|麻烦你?)*+[把将]?+"
REPLACE = (
    r"(?:(?:change|update|correct) (?:that|this|it)(?: one)? to|replace (?:that|this|it) with)\b",
    r"(?:change|update|correct|replace) (?P<about>(?:the|my|our|that|this|your) "
    rf"(?:[^,]{{0,80}}? )?{_RECORD}\b[^,]{{0,80}}?)"
    r" (?:to|with)\b(?: say(?: that)?)?",
    r"(?:change|update|correct) (?P<about>[^,:]{1,80}?) to(?=:)",
    r"(?P<stated>(?:change|update) (?P<about>(?:my|our) [^,]{1,80}?) to)\b",
    r"把?(?:这|那|它|刚才那)一?[条个]?(?:改成|改为|换成|更正为|更新为)",
    _TAKE + r"(?P<about>[^,。]{1,60}?)"
    r"(?:(?:那一?条|这一?条|的?记录|的?记忆|的?规则),?(?:改成|改为|换成|更正为|更新为)|(?:改成|改为)(?=:))",
    r"(?:改成|改为)",
    _TAKE + r"(?P<stated>(?P<about>[^,。]{1,60}?),?(?:改成|改为|更正为))",
)
NOT_CHANGING = r"不要|不用|不能|不必|不许|别|没|如果|要是|怎么|如何|为什么|是否|说|可能|也许|假设"
CODE = (
    r"\x00|\w\.[a-z]{1,4}\b|\w_\w|按钮|函数|变量|文件|代码|这段|这行|这句|这里|颜色|字体|标题"
    r"|样式|方法|类名|字段|参数|注释|组件|循环|页面|背景"
)

_OVER = (
    r"(?:done|finished|completed?|over|cancell?ed|outdated|out of date|obsolete"
    r"|no longer (?:true|valid|relevant|needed|the case|current)|not (?:true|valid|relevant) anymore)"
)
_DISMISS = (
    r"(?: now| already)?(?:[,;] ?(?:so |and )?(?:please |you can )?"
    r"(?:archive|retire|drop|remove|forget|close|take|cross) (?:it|that)(?: (?:off|from)[\w ]{0,20})?)?"
    r"(?:[.!\s]*$|, (?:now|next|let's) )"
)
_ZH_DISMISS = (
    r"(?:,(?:可以|请|帮我)?(?:把它)?(?:归档|删掉|去掉|移除|划掉)(?:一下|[了吧])?)?"
    r"(?:[。!.\s]*$|,接下来)"
)
_ABOUT = r"(?P<about>[^,;]{1,100}?)"
_ZH_OVER = r"(?:[做写读学办弄]完|完成|搞定|结束|过时|作废|失效|取消|不适用)[了啦]"
_ZH_THAT = r"(?:[这那]一?(?:个|条|件事))?(?:已经)?"
# The substrings without which a pattern is not compiled, and the pattern.
RETIRE = (
    (
        "that's|that is|it's|it is",
        rf"(?:about |as for |re:? )?(?P<about>[^,;]{{1,100}}?)(?:[,:]| -| ?\u2014) ?(?:that|it)(?:'s| is) {_OVER}"
        rf"{_DISMISS}",
    ),
    (":| -|—", rf"(?:that|this)(?: one)?(?:'s| is) {_OVER}(?::| -| ?\u2014) ?{_ABOUT}{_DISMISS}"),
    ("mark ", rf"mark {_ABOUT} as {_OVER}{_DISMISS}"),
    (
        "'s | is | are | has been|no longer|anymore",
        rf"{_ABOUT}(?:(?:'s| is| are| has been)(?: now| all| already| finally)? {_OVER}| no longer (?:applies|holds)"
        rf"| (?:doesn't|does not) (?:apply|hold) anymore){_DISMISS}",
    ),
    (
        "done with|finished |completed ",
        r"(?:i|we)(?:(?:'m|'re| am| are) (?:done|finished) with|(?:'ve| have)?(?: already)? (?:finished|completed)) "
        rf"{_ABOUT}{_DISMISS}",
    ),
    (
        "retire|archive|forget",
        rf"(?:retire|archive|forget) (?P<about>(?:the|my|our|that|this) (?:[^,]{{0,80}}? )?{_RECORD}\b[^,]{{0,80}}?)"
        rf"{_DISMISS}",
    ),
    ("forget", rf"forget (?:that|what i (?:said|told you) about) {_ABOUT}{_DISMISS}"),
    (
        "了|啦|不再|已",
        rf"(?P<about>[^,。]{{0,60}}?)(?:,{_ZH_THAT})?我?(?:已经?|都|也|终于)*(?:{_ZH_OVER}"
        rf"|不再(?:适用|有效)了?|已(?:完成|过时|作废|结束|失效)){_ZH_DISMISS}",
    ),
    (
        "了:|啦:|我",
        rf"(?:{_ZH_THAT}{_ZH_OVER}:|我们?(?:已经|终于)*(?:做完|完成)了(?![再就才会以之后]))"
        rf"(?P<about>[^,。]{{2,60}}?){_ZH_DISMISS}",
    ),
    ("忘", rf"(?:忘掉|忘记(?!了))(?P<about>[^,。了]{{1,60}}?)吧?{_ZH_DISMISS}"),
)
# Among the words before "is done": it is not done yet, or not all of it.
NOT_OVER = (
    r"\b(?:if|when|once|until|after|before|unless|whether|sure|ensure|check|hope|think|guess|not|nothing|none|neither|half"
    r"|most|part|some|how|what|as soon as|wish|assume|doubt|don't|so that)\b"
    r"|如果|要是|等|没|快|差不多|几乎|基本|一半|部分|确保|确认|检查|是否|以为|应该|大概|[就不未才]$"
)
POINTER = r"(?:that|this|it|those|these|they)(?: one)?|[这那它]?一?(?:个|条|件事?)?"

HANDOFF = (
    r"(?:let's )?(?:write|create|make|prepare|draft|leave|save|do|give me)(?: up| me)? (?:an? |the |your )?(?:\w+ )?"
    r"hand[- ]?(?:off|over)(?: (?:note|doc|document|summary|record)s?)?(?=\s*(?:[.,!:]|$)| "
    r"(?:for|so|before|now|of|to|and|on|about|with)\b)"
    r"|(?:写|做|生成|整理|准备|留)个?(?:一下|一份|一个|份|下|好)?(?:工作|任务)?交接(?!功能|模块|函数|页面|接口)"
)
