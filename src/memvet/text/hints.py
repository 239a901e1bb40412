"""Ways in which people tell something lasting about themselves: tastes, goals, habits and who they are."""

from memvet.text.patterns import regex
from memvet.text.speech import Sentence

_ADVERBS = r"(?: (?:[a-z]+ly|just|also|still|always|never|so|quite|much|very|more|now|do|kind of|sort of|super|rather))*"
_BE = rf"(?:'m| am|(?:'ve| have){_ADVERBS} (?:been|become|gotten|got|grown))"
_TASTE = r"(?:lov|lik|enjoy|prefer+|ador|hat|dislik|detest|favou?r|admir|despis)"
# Said of the conversation, or of what is on the screen, a liking is only politeness.
_PASSING = (
    r"(?! (?:it|that|this|those|these|you|your|our|to (?:hear|know|think|learn)|the (?:idea|way|sound|chat|conversation)"
    r"|(?:talk|chatt|learn|hear|discuss)ing)\b|[.!,]|$)"
)
_ENGLISH = (
    rf"\bi(?:(?:'ve| have)?{_ADVERBS}(?: (?:don't|do not|didn't|no longer){_ADVERBS})? {_TASTE}(?:e|ed)?\b{_PASSING}"
    rf"|{_BE}{_ADVERBS}(?: not{_ADVERBS})? (?:{_TASTE}ing{_PASSING}|into|keen on|fond of|drawn|passionate|obsessed"
    r"|allergic|partial to|hooked|leaning|gravitating|(?:tired|sick) of|(?:aim|sav|train)ing (?:for|to)|based in|responsible for"
    r"|vegan|vegetarian|colou?r-?blind|left-handed|married|(?:determined|committed|motivated) to"
    r"|an? (?!bit|little|lot|tad)\w+|the (?:\w+ )?(?:owner|lead|maintainer|author|manager|founder))\b"
    rf"|(?:'ve| have)?{_ADVERBS} (?:used to (?!think|believe|wonder)|(?:can't|cannot) (?:stand|get enough)|(?:gone|went) off"
    r"|(?:grown?|grew|come|came|started) (?:to (?:\w+ )?(?:like|love|appreciate|enjoy|prefer|dislike|hate)|out of|tired|fond)"
    r"|gravitate|lost interest|(?:live|work) (?:in|at|as|for|on|from)|moved to|switched to|tend to|(?:don't|do not) (?:eat|drink|care for))"
    r"|(?:'ve| have) always (?:wanted|dreame?[dt])|(?:'d| would)(?: much| really)? (?:rather|prefer)"
    r"|(?:'d| would)(?: really)? love to (?:visit|travel|go to)"
    r"| (?:always|never|usually|normally) (?!thought|knew|wonder|real|heard|consider|appreciate|learn|find|forget|said)\w+"
    rf"|(?:'ve| have)?{_ADVERBS} f(?:i|ou)nd myself{_ADVERBS} (?!wonder|think|ask)\w+)"
    rf"|\bi{_ADVERBS} (?:finished|read|watched|saw|tried|visited|listened to) [^.]{{1,80}} and(?: i)?{_ADVERBS}"
    rf"(?: didn't)? {_TASTE}ed?\b"
    rf"|\bi{_ADVERBS} find (?!it|that|this|out)[^.,]{{1,80}} (?:really|so|too|a bit|quite|very|incredibly) \w"
    r"|\bi(?:'m| am) (?-i:[A-Z][a-z]+)\b|\bi(?:'m| am) \d\d years old"
    r"|\b(?:how much|realized) i (?:really )?(?:like|love|enjoy)"
    r"|\bmy (?:(?:[\w-]+ ){0,2}(?:favou?rites?|goals?|preferences?|tastes?|budget)\b"
    r"|(?:name|job|role|birthday|time ?zone|pronouns|target|aim|wife|husband|partner|boss|manager|team) (?:is|are)\b)"
    r"|\bnot(?: really)? (?:my (?:thing|style|cup of tea)|for me\b)|\b(?:resonates? with|appeals? to|grown on|clicks? with) me\b"
    r"|\bcall me (?!when|if|back|at|later)|\b(?:a|new) (?:\w+ )?goal (?:of|to|for)\b|\bbucket list\b"
    r"|\b(?:want|try|trying|aim|plan|planning|hoping|going|like|decided) (?:to|and)\b[^.]{0,80}\d[^.]{0,40}"
    r"\b(?:(?:a|per|every|each) (?:day|week|month|year)|daily|weekly|monthly)\b"
    r"|\b(?:this|that)(?: is|'s) (?:really |very )?important(?=[.!:,]|$| to remember| for (?:later|us|me))|^important:"
    r"|\b(?:we|i|you)(?:'ll| will) need (?:this|that|it) (?:later|again|next)"
    r"|\bwe(?:'ve| have)? (?:decided|agreed|always|never|prefer|switched to)\b|\bour (?:convention|policy|rule|standard) is\b"
    r"|^(?:please )?(?:always|never) (?!mind|thought|heard|seen|been|good|happy|nice|a\b)\w+"
    r"|\bi(?:'ve| have)? (?:already )?told you\b"
)
_ZH_ADVERBS = r"(?:个人|自己|本人|平时|一直|现在|最近|以前|其实|真的|确实|非常|特别|比较|主要|还是|越来越|一向|从小|已经|不再|不太|不怎么|[也还很最更挺超都就不只蛮])*"
_CHINESE = (
    rf"我们?{_ZH_ADVERBS}(?:(?:喜欢|喜爱|偏好|偏爱|热爱|讨厌|爱(?=[吃喝看听用玩好上])|迷上|倾向于?|受不了|习惯|擅长)"
    r"(?![你这那它]|[和跟与]你)|对[^,。你这]{1,16}(?:过敏|感兴趣|有兴趣|没兴趣|着迷)|住在|来自|搬到|从事|负责|吃素"
    r"|不(?:吃|喝)|在[^,。]{1,12}(?:工作|上班|任职|读书)(?![中上时的])|戒了)"
    r"|我(?:现在|目前)?是(?!不是|说|想|在|觉得|因为|真的|很|要|否|来|会|应该|指)|我叫(?!你|了|他|她)|叫我(?!去|做|来)|我今年\d+岁"
    r"|我们?(?:平时|一般|通常|总是|经常|从来?不|每天|每周|一直)(?![都也]?(?:在想|觉得|感[到觉]|想|以为|很))"
    r"|我的[^,。]{0,6}(?:目标|爱好|梦想|偏好|习惯|名字|职业|生日|预算|口味|时区)(?:就?是|有|包括|叫|在|为|变)|我的最爱"
    r"|我(?:打算|计划|决定|准备|想|要)[^。]{0,12}每(?:天|周|个?月|年)|我们(?:决定|约定|规定|统一|一律)"
    r"|这(?:一?点|个|件事|条)?(?:很|非常|特别)重要|(?:以后|之后|后面|将来|回头)(?:还|可能)?[会要]用(?:到|得上)|^重要:"
    r"|我(?:已经|早就)?(?:跟你|和你)?说过|^(?:永远|千万|绝对)(?:不要|别)"
)
_POLITE_REQUEST = (
    r"\b(?:can|could|would|will) you (?:please |also )?(?:remember (?:that|to|this)|keep in mind)"
    r"|(?:能|可以)(?:不能)?(?:帮我)?记(?:住|一下|下)"
)
_ASKS = r"\b(?:you|if|whether|what|why|how|wonder\w*)\b|你|如果|是否|是不是|假如|怎么|什么|记得"


def is_hint(sentence: Sentence) -> bool:
    own = sentence.own.strip()[:2000]
    if sentence.is_question:
        if regex(_POLITE_REQUEST).search(own):
            return True
        own = _before_question(own)
    if regex(r"\b(?:i|my|me|we|our|goal|important|always|never|need|to)\b").search(own):
        for match in regex(_ENGLISH).finditer(own):
            if not regex(r"\b(?:if|whether|suppose|said|says|pretend)(?: that)? $").search(
                own, 0, match.start()
            ):
                return True
    return not own.isascii() and bool(regex(f"(?<!如果)(?<!假如)(?:{_CHINESE})").search(own))


def _before_question(sentence: str) -> str:
    """What is told on the way to a question, as in "I love jazz, what should I hear next?"."""
    told = []
    for part in regex("[,;]").split(sentence)[:-1]:
        if regex(_ASKS).search(part.replace("你好", "")):
            break
        told.append(part)
    return ",".join(told)
