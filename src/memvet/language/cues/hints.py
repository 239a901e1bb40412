"""Ways in which people tell something lasting about themselves: tastes, goals, habits and who they are."""

from memvet.language.cues.speech import Sentence
from memvet.language.patterns import mentions, regex

# Taken out first, so that "I've really just come to love" reads "I've come to love".
_ADVERBS = (
    r" (?:(?!(?:usual|normal|dai|week|month|fami|app|rep|re|ita|ju)ly)[a-z]+ly"
    r"|just|also|still|so|quite|much|very|more|now|kind of|sort of|super)(?= )"
)
_ZH_ADVERBS = (
    r"(?:个人|自己|本人|平时|一直|现在|最近|以前|其实|真的|确实|非常|特别|比较|主要|还是|越来越|一向|从小|已经"
    r"|不再|不太|不怎么|[也还很最更挺超都就不只蛮]){0,5}"
)
_I = r"\bi(?:'ve| have)?(?: always| never| do)? "
_I_AM = r"\bi(?:'m| am|(?:'ve| have)(?: always| never)? (?:been|become|gotten|got|grown))(?: not| always)? "
_TASTE = r"(?:lov|lik|enjoy|prefer+|ador|hat|dislik|detest|favou?r|admir|despis)"
_TASTES = "lov|lik|enjoy|prefer|ador| hat|detest|favo|admir|despis"
# Said of the conversation, or of what is on the screen, a liking is only politeness.
_PASSING = (
    r"(?! (?:it|you|your|our|to (?:hear|know|think|learn)"
    r"|(?:that|this|those|these)(?! (?:movie|film|book|novel|song|album|band|show|author|genre|place|city))"
    r"|the (?:idea(?! of \w+ing)|way|sound of|chat|conversation)|(?:talk|chatt|learn|hear|discuss)ing)\b|[.!,]|$)"
)


_OF_TASTE = (
    "fan of|fond of|taste in|my taste|tastes have|preference is|preference has|preference for|keen on|drawn to|drawn more"
    "|passion|obsess|hooked on|gravitat|captivated|captivates|resonate|resonating|appeals to me|appeal to me|soft spot"
    "|can't stand|cannot stand|can't get enough|lost interest|losing interest|don't care for|grown on me|growing on me"
    "|in love with|dislike|always dream|sucker for|newfound|new appreciation"
)


def _any(before: str, phrases: str, after: str = r"\b") -> tuple[str, str]:
    return phrases, f"{before}(?:{phrases}){after}"


# Substrings without which the pattern is not worth compiling, and the pattern.
_HINTS = (
    (_TASTES, rf"{_I}(?:(?:don't|do not|not|didn't|no longer) )?{_TASTE}(?:e|ed)?\b{_PASSING}"),
    ("loving|liking|enjoying|preferring|hating", rf"{_I_AM}{_TASTE}ing{_PASSING}"),
    (
        "liked|loved|adored|enjoyed|hated|didn't like|didn't enjoy",
        rf"\bi (?:finished|(?:re)?read|(?:re)?watched|saw|tried|visited|listened to) "
        rf"[^.]{{1,80}} and(?: i)?(?: didn't)? {_TASTE}",
    ),
    # Words that tell of a taste wherever they stand, once the speaker is in the sentence.
    (_OF_TASTE, rf"^(?=.*\b(?:i|me|my)\b).*?\b(?:{_OF_TASTE})"),
    _any(
        _I_AM,
        "into|all about|partial to|leaning|tired of|sick of|bored of|bored with|getting into|warming to",
    ),
    _any(
        _I_AM, "allergic|vegan|vegetarian|colorblind|colourblind|left-handed|married|based in|responsible for"
    ),
    _any(_I_AM, "aiming|saving for|training for|determined to|committed to|motivated to"),
    (
        "i'm |i am |been a|become a",
        rf"{_I_AM}(?:an? (?!bit|little|lot|tad)\w|(?-i:[A-Z][a-z]+)\b|\d\d years old"
        r"|the (?:\w+ )?(?:owner|lead|maintainer|author|manager|founder)\b)",
    ),
    _any(_I, "used to", " (?!think|believe|wonder)"),
    _any(_I, "gone off|went off|grown out of|grew out of|grown tired|grew tired|always wanted|dream of"),
    _any(_I, "connect with|connected with|miss the|couldn't get into|can't get into|couldn't put"),
    _any(_I, "appreciate how", " (?!you|that|quick|helpful|much)"),
    _any(r"(?:n't| not| never) ", "grab me|interest me|do it for me|excite me"),
    _any(_I, "grown to|grew to|come to|came to|started to", f" (?:appreciate|{_TASTE})"),
    _any(_I, "live in|work in|work at|work as|work for|work on|work from|moved to|switched to|tend to"),
    _any(_I, "don't eat|don't drink|do not eat|do not drink|told you|already told you"),
    _any(r"\bi(?:'d| would) ", "rather|prefer|love to start|love to visit|love to travel|love to go to"),
    _any(
        r"\bi ",
        "always|never|usually|normally",
        r" (?!thought|would|knew|wonder|real|heard|consider|appreciate|learn|find|forget|said|enjoy|lov|lik)\w",
    ),
    _any(_I, "find myself|found myself", r" (?!wonder|think|ask)\w"),
    (
        "i find |i found ",
        r"\bi f(?:i|ou)nd (?!it|that|this|out|an? )[^.,]{1,80} (?:too \w|a bit \w|boring|dull|tedious|annoying|repetitive"
        r"|fascinating|captivating|relaxing|calming|soothing|relatable|appealing|engaging|moving|overrated)",
    ),
    _any(r"\bmy (?:[\w-]+ ){0,2}", "favorite|favourite|goal|budget|go-to|dream", r"s?\b"),
    _any(r"\bmy ", "name|job|role|birthday|timezone|time zone|pronouns|target|aim", r" (?:is|are)\b"),
    _any(r"\bmy ", "wife|husband|partner|boss|manager|team|daughter|son", r" (?:is|are)\b"),
    _any(r"(?:n't|\bnot|\bnever been) ", "my thing|my style|my cup of tea|my scene|for me"),
    _any(
        r"\b",
        "bucket list|won me over|did it for me|i'd love to go back|put me off|puts me off|nothing beats",
    ),
    (_TASTES, rf"\b(?:which|whom?) i (?:don't |didn't )?{_TASTE}(?:e|ed)?\b"),
    _any(r"\b", "call me", " (?!when|if|back|at|later)"),
    ("goal", r"\b(?:a|new) (?:\w+ )?goal (?:of|to|for)\b"),
    (
        "day|daily|week|month|year",
        r"\bi\b[^.]{0,40}\b(?:want|try|trying|aim|plan|planning|hoping|going|like|love|decided) (?:to|and)\b[^.]{0,80}?\d"
        r"[^.]{0,40}\b(?:(?:a|per|every|each) (?:day|week|month|year)|daily|weekly|monthly)\b",
    ),
    (
        "important",
        r"\b(?:this|that)(?: is|'s) important(?=[.!:,]|$| to remember| for (?:later|us|me))|^important:",
    ),
    _any(r"\b(?:we|i|you)(?:'ll| will) ", "need this|need that|need it", r" (?:later|again|next)"),
    _any(r"\b(?:which|whom?) i ", "find"),
    _any(r"\bwe(?:'ve| have)? ", "decided|agreed|always|never|prefer|switched to"),
    _any(r"\bour ", "convention is|policy is|rule is|standard is"),
    _any(r"^(?:please )?", "always|never", r" (?!mind|thought|heard|seen|been|good|happy|nice|a\b)\w"),
    _any(
        f"(?:我们?(?:团队|公司|组)?|^(?=最近|平时|一直|比较|不太)){_ZH_ADVERBS}",
        "喜欢|喜爱|偏好|偏爱|热爱|讨厌|迷上|倾向|受不了|习惯|擅长",
        "(?![你这那它]|[和跟与]你)",
    ),
    _any(
        f"我{_ZH_ADVERBS}",
        "爱吃|爱喝|爱看|爱听|爱用|爱玩|爱好|爱上|住在|来自|搬到|从事|负责|吃素|不吃|不喝|戒了",
        "",
    ),
    _any(f"我{_ZH_ADVERBS}对[^,。你这]{{1,16}}", "过敏|感兴趣|有兴趣|没兴趣|着迷", ""),
    _any(f"我{_ZH_ADVERBS}", "感兴趣的是|在意的是|看重", ""),
    _any("我(?:现在|目前)?在(?![考找想])[^,。]{1,12}", "工作|上班|任职|读书", "(?![中上时的])"),
    _any("", "我是|我现在是|我目前是", "(?!不是|说|想|在|觉得|因为|真的|很|要|否|来|会|应该|指)"),
    _any("", "我叫|叫我", "(?![你了他她去做来])"),
    _any(r"我(?:今年)?\d+", "岁", ""),
    _any(
        "我们?",
        "平时|一般|通常|总是|经常|从不|从来不|每天|每周",
        "(?![都也]?(?:在想|觉得|感[到觉]|想|以为|很))",
    ),
    _any(
        "我(?:们|今年|明年|现在|目前|最大)?的[^,。]{0,6}",
        "目标|爱好|梦想|偏好|习惯|名字|职业|生日|预算|口味|时区",
        "(?:就?是|有|包括|叫|在|为|变)",
    ),
    _any(
        "我(?:打算|计划|决定|准备|想(?![知问看])|要)[^。]{0,12}",
        "每天|每周|每月|每个月|每年|今年|明年|年底",
        "",
    ),
    _any("", "我的最爱|我们决定|我们约定|我们规定|我们统一|我们一律|我说过|我跟你说过|我已经说过", ""),
    ("重要", "这(?:一?点|个|件事|条)?(?:很|非常|特别)重要|^重要:"),
    _any("(?:以后|之后|后面|将来|回头)(?:还|可能)?[会要]", "用到|用得上", ""),
    _any("^", "永远不要|千万不要|绝对不要|千万别|永远别", ""),
)
_POLITE_REQUEST = (
    r"\b(?:can|could|would|will) you (?:please |also )?(?:remember (?:that|to|this)|keep in mind)"
    r"|(?:能|可以)(?:不能)?(?:帮我)?记(?:住|一下|下)"
)
_SUPPOSED = r"(?:\b(?:if|whether|suppose|said|says|pretend)(?: that)? |如果|假如)$"
_ASKS = r"\b(?:you|if|whether|what|why|how|wonder\w*)\b|你(?!好)|如果|是否|是不是|假如|怎么|什么|记得"


def is_hint(sentence: Sentence) -> bool:
    own = sentence.own.strip()[:2000]
    if sentence.is_question:
        if any(word in own for word in ("remember", "in mind", "记")) and regex(_POLITE_REQUEST).search(own):
            return True
        own = _before_question(own)
    own = regex(_ADVERBS).sub("", own)
    lower = own.lower()
    return any(
        not regex(_SUPPOSED).search(own, max(0, match.start() - 20), match.start())
        for words, pattern in _HINTS
        if mentions(lower, words)
        for match in regex(pattern).finditer(own)
    )


def _before_question(sentence: str) -> str:
    """What is told on the way to a question, as in "I love jazz, what should I hear next?"."""
    told = []
    for part in sentence.replace(";", ",").split(",")[:-1]:
        if regex(_ASKS).search(part):
            break
        told.append(part)
    return ",".join(told)
