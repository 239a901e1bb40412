"""How likely a message is to hold something that lasts. A guess: it ranks and hints, and never acts."""

from functools import cache
from typing import NamedTuple

from memvet.language.categories import TOOLS
from memvet.language.cues.speech import Sentence
from memvet.language.patterns import regex

HINTED = 3.0  # the least score that is worth a line to the agent
_SHORT, _READ = 8, 20  # sentences

# Each sign counts once in a sentence. English is matched by whole words, without apostrophes: ^ is the
# start of a clause, and * any ending.
_SIGNS = (
    # It says that it lasts.
    (
        3.5,
        "^ always|^ never|from now on|going forward|in the future|in future|next time|every time|each time|whenever"
        "|no longer|anymore|all cases|as much as possible",
        "以后|今后|往后|每次|总是|永远|一律|始终|随时|统一|不再|从不|老是|下次|尽量|以後|總是|永遠|統一",
    ),
    (2, "always|never|ever|in general|all the time", "一直|一般|通常|所有|任何"),
    # It speaks of memory or of rules, or has been said before.
    (
        3.5,
        "^ remember|you remember|keep in mind|a memory|a rule|convention*|told you|i said|you keep|we decided|we agreed",
        "记住|记得|记着|牢记|规范|约定|我们决定|说过|习惯|記住|記得|規則",
    ),
    (2, "remember|rule*|this is important|policy|need this later|again", "记忆|规则|很重要|怎么又|会用到"),
    (1, "^ this is important|^ important|need this later", "这很重要|个很重要|会用到"),
    # It forbids or obliges.
    (
        3,
        "^ dont|^ do not|^ stop|^ quit|^ leave|^ avoid|to avoid|stay away|should not|shouldnt|must not|we dont|dont want"
        "|do not want|dont like",
        "不要|^别|你别|^別|不许|不准|禁止|严禁|不得|不可以|避免",
    ),
    (3, "must|belong*", "必须|必須|务必|一定要|而不是|弃用"),
    (1.5, "^ only", "不用|不需要|不能|只用|只要"),
    (2, "should|supposed to|make sure|ensure", "应该|应当|應該|注意|确保"),
    # It corrects, or chooses one thing over another.
    (1.5, "^ no|^ nope|^ nah|^ wrong|instead|rather than", "不是|而是|纠正|错了"),
    (1.5, "^ use|using|stick to", "使用|^用|采用"),
    (
        3,
        "we use|we are using|were using|we are not|we only|^ we want|you should|you must",
        "我们用|我们使用|你应该",
    ),
    (1.5, "isnt a|isnt an|is not a|is not an|arent|are not|we have no|we do not", "并非"),
    (1.5, "|".join(TOOLS), ""),
    # It says who does what, how to answer, or what the project is.
    (3, "myself|on my own|manually|confirm with me|ask me", "我自己|我来|问我"),
    (2.5, "^ i will|^ ill", "由我"),
    (3.5, "in english|in chinese", "用中文|中文回|写中文|说中文|用英文"),
    (2.5, "this project|this repo|the repo|codebase|only a", "本项目|这个仓库|只是个|就是个|这是个"),
    (2, "demo|prototype|mvp|hobby|side project|backward*", "作业|原型|个人项目|兼容"),
    # It tells of the speaker's tastes, aims or life.
    (
        3.5,
        "i prefer*|i lov*|i enjoy*|i like*|i hate*|i dislike*|i adore*|i usually|i always|i used to|i tend to|i live|i work"
        "|id rather|id prefer|im into|cant stand|fan of|drawn to|favorite|favourite|my name|allergic",
        "我喜欢|不喜欢|我是|我叫|偏好|讨厌|我的目标|爱好|过敏|我住|我平时",
    ),
    (
        2.5,
        "loved|loving|liked|enjoyed|enjoying|dislike*|prefer|taste*|goal|budget|aiming|per day|per week",
        "喜欢|目标|每天",
    ),
    (0.5, "i|im|ive|id|my", "我"),
    # It is about this attempt, or what is on the screen.
    (-2, "for now|yet|this time|right now|still|just now", "暂时|先不|这次|还是|刚才|现在"),
    (-1.5, "error*|warning*|failed|see|seeing|seem*", "报错|错误|失败|如图|截图"),
    (
        -1.5,
        "button*|click*|page|color*|display*|show*|text|icon*|screen",
        "按钮|点击|页面|颜色|显示|图标|界面|按鈕|點擊|顯示",
    ),
)
# One thing is chosen over another; a step is tied to a moment of the work.
_CONTRAST = r"[^^] \^ not (?!only|sure|\w+ing )"
_MOMENT = r" (?:before|after) (?:you|each|every|any|\w+ing) |每[^次 ]{1,12}[就都]|[前后]先|完成?后"
# Who the speaker is, and not how they are getting on: "I am the lead", "I'm based in Leeds", 我在杭州工作.
_WHO = (
    r" (?:i am|im) (?:an?(?! bit| little| lot)|the|from|based|\w+[gi]an) "
    r"|我在[^ 怎如]{2,8}(?:工作|上班)|我(?:很|更|最|比较)喜欢"
)
_QUESTION = -2.0
# The rule words that follow are a compiler's or a manual's.
_PASSED_ON = ("error:", "warning:", "exception:", "报错:", "错误:", "警告:", " says ", "s say ")
# They hold a cue by chance: a question, and words that begin with 别.
_LOOKALIKES = r"(.)不\1|不得不|我是[说指问想]|别[处的人名]"
_WORDY, _PER_WORD = 25, -0.04  # the longer a sentence, the more cues it holds by chance
_FILLER = r" (?:(?!only|usually|manually)\w{3,}ly|just|also)(?= )"


class Lasting(NamedTuple):
    score: float
    sentence: str  # the one that scored best


def lasting(said: list[Sentence]) -> Lasting:
    """Most hosts leave a paste unmarked. In a long message, what was typed tends to stand first or last."""
    if len(said) <= _SHORT:
        scored = [Lasting(score_of(each), each.text.strip()) for each in said]
    else:
        ends, middle = [*said[:2], *said[-2:]], said[2:-2][:_READ]
        scored = [Lasting(score_of(each) - 0.5, each.text.strip()) for each in ends]
        scored += [Lasting(score_of(each) - 2.5, each.text.strip()) for each in middle]
    return max(scored, key=lambda each: each.score, default=Lasting(0.0, ""))


def score_of(sentence: Sentence) -> float:
    own = sentence.own[:1000].lower()
    words = _plain(own[: min((at for lead in _PASSED_ON if (at := own.find(lead)) >= 0), default=None)])
    chinese = "" if words.isascii() else regex(_LOOKALIKES).sub("", words.replace(" ", ""))
    found = sum(
        weight
        for weight, english, others in _cues()
        if any(map(words.__contains__, english)) or (chinese and any(map(chinese.__contains__, others)))
    )
    found += 3 * bool(regex(_CONTRAST).search(words)) + 3 * bool(regex(_MOMENT).search(words))
    found += 3.5 * bool(regex(_WHO).search(words))
    # A Chinese character is three bytes, and half a word.
    length = words.count(" ") + (len(words.encode(errors="replace")) - len(words)) / 4
    return found + _PER_WORD * max(length - _WORDY, 0) + _QUESTION * (sentence.is_question or "?" in own)


def _plain(own: str) -> str:
    clauses = regex(r"[,;:。]| - |\b(?:and|but|so|please)\b|请|請").sub(" ^ ", own.replace("'", ""))
    words = " ".join(regex(r"[\w^]+|[^\0-\x7f]+").findall(clauses))
    return regex(_FILLER).sub("", f" ^ {words} ")


@cache
def _cues() -> list[tuple[float, list[str], list[str]]]:
    return [
        (
            weight,
            [f" {cue} ".replace("* ", "") for cue in english.split("|")],
            chinese.split("|") if chinese else [],
        )
        for weight, english, chinese in _SIGNS
    ]
