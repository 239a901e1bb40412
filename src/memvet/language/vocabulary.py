"""The closed word lists that search needs."""

FUNCTION_WORDS = frozenset(
    """
    a about above after again against all also although am among an and another any anyone anything are
    around as at be because been before being below between both but by can cannot could did do does doing
    done down during each either else even ever every for from further had has have having he her here hers
    herself him himself his how however i if in into is it its itself just many may me might mine more most
    much must my myself neither no nor not of off on once only onto or other our ours ourselves out over own
    per please quite rather really same shall she should since so some someone something such than that the
    their theirs them themselves then there these they this those though through to too toward towards under
    until up upon us very via was we were what whatever when where whether which while who whom whose why
    will with within without would yes yet you your yours yourself
    """.split()  # noqa: SIM905
)

# The stemmer only takes endings off. Forms that are as often another word (left, saw, rose) are not here.
BASE_FORMS = {
    form: group.partition(":")[0]
    for group in """
    become:became begin:began,begun break:broke,broken bring:brought build:built buy:bought catch:caught
    child:children choose:chose,chosen come:came deal:dealt draw:drew,drawn drink:drank,drunk
    drive:drove,driven eat:ate,eaten fall:fell,fallen feed:fed feel:felt fight:fought find:found
    fly:flew,flown foot:feet forbid:forbade,forbidden forget:forgot,forgotten freeze:froze,frozen
    get:got,gotten give:gave,given go:went,gone,goes grow:grew,grown hear:heard hide:hid,hidden hold:held
    keep:kept know:knew,known lead:led learn:learnt lend:lent lose:lost make:made man:men mean:meant meet:met
    mouse:mice pay:paid ride:rode,ridden run:ran say:said see:seen seek:sought sell:sold send:sent shoot:shot
    show:shown sing:sang,sung sit:sat sleep:slept speak:spoke,spoken spend:spent stand:stood
    steal:stole,stolen swim:swam,swum take:took,taken teach:taught tell:told think:thought throw:threw,thrown
    tooth:teeth understand:understood wake:woke,woken wear:wore,worn win:won woman:women write:wrote,written
    """.split()  # noqa: SIM905
    for form in group.partition(":")[2].split(",")
}

# Chinese, Japanese and Korean grammar. Only characters that seldom belong to a longer word stand alone here.
PARTICLES = frozenset(
    """
    的 了 吗 呢 吧 啊 呀 嘛 哦 我 你 您 他 她 它 咱 们 是 这 那 哪 谁 啥 么 很 也 在 和 有
    把 被 个 些 就 还 又 请 给 什么 怎么 怎么样 怎样 如何 为什么 为何 多少 多久 多大
    多长 几个 哪里 哪儿 这里 那里 这样 那样 这种 那种 哪种 何时 时候 可以 能否 能不能 是否 是不是
    有没有 要不要 会不会 没有 不是 不要 不会 不能 应该 需要 可能 已经 正在 现在 一个 一下 一些 一点 一直 因为
    所以 但是 可是 而且 或者 如果 虽然 然后 以及 关于 对于 还是 就是 都是 只是 其他 自己 请问 帮我 告诉
    知道 非常 比较 之前 之后 以前 以后 所有
    は が を に の で と も へ か です ですか でした ます ますか ました ません する します しますか した して
    しました いる います ある あります ない から まで より これ それ あれ どれ この その どの どこ いつ だれ
    なに なん なぜ どう どんな こと もの ください について 私 何
    은 는 을 를 습니다 습니까 입니다 입니까 합니다 합니까 에서 에게 으로 하는 하고 해요 어요 에요 예요 나요
    세요 인가요 있습니다 있어요 있나요 무엇 뭐 언제 어디 누구 어떻게 왜 그리고 나는 저는 우리 것
    """.split()  # noqa: SIM905
)

# Words that hold one of those characters all the same.
WHOLE_WORDS = frozenset(
    """
    目的 的士 了解 吉他 酒吧 在线 在职 存在 和平 和谐 有效 有限 有机 私有 公有 被子 被动 把握 个人 个性 个税
    就业 就职 就读 成就 还款 还原 归还 请求 请假 申请 邀请 供给 은행
    """.split()  # noqa: SIM905
)

# Stems that a question is built from, and that its answer need not repeat.
LIGHT_WORDS = frozenset(
    """
    describ get go kind know like make mention need new recent say sort take tell thing think type use want way
    """.split()  # noqa: SIM905
)

# Stems and pairs that name no topic: a record that shares only one with a query is not about it.
GENERIC_WORDS = LIGHT_WORDS | frozenset(
    """
    alway best big current day favorit favourit first give good great happen hour keep last long look love minut
    month name never next now number old one peopl person prefer project put see set still time today two user
    usual week work year
    compani live polici process requir rule run standard store
    项目 使用 工作 时间 今天 每天 目前 最近 喜欢 名字 用户 问题 事情 东西 情况 进行 觉得
    公司 安排 标准 流程 要求 规定
    """.split()  # noqa: SIM905
)

# Those that turn up in prompts on any subject, so that sharing one says little.
EVERYDAY_WORDS = GENERIC_WORDS | frozenset(
    """
    abl actual add ago ahead alreadi answer app ask away back bad base begin better bit bring bug build call
    case chang check class clear close code come continu cool correct creat data default definit delet
    differ easi end enough error everyth exampl explain fail far feel few file find fine five fix folder
    follow four full fun function general glad happi hard hear hello help hey hi high hope idea import
    includ inform input instead interest issu item larg late later least left less let life line list littl
    longer lot main matter mayb mean method modul morn move nice night noth often oh ok okay open order
    output page part pass place plan point possibl pretti problem question quick read real reason rememb
    remind remov result return right second seem send share short show simpl small sound start step stop
    stuff suggest sure system talk task team test text thank three togeth tomorrow tri turn understand updat
    valu version well world wow write wrong yesterday
    agre approach aspect challeng chat common compar consid convers curious detail discuss explan fair fascin
    huge insight learn practic sens similar sometim specif thought topic wonder
    明天 昨天 上午 下午 晚上 每周 下周 上周 刚才 感觉 希望 认为 想要 谢谢 继续 原因 结果 方法 方式 内容 例子
    建议 推荐 介绍 解释 总结 整理 看看 检查 查看 处理 开始 完成 修改 改动 改成 更新 添加 新增 删除 创建 生成
    运行 执行 测试 代码 文件 目录 函数 功能 系统 数据 信息 页面 版本 错误 报错 失败 生活 注意 记得 记住 直接
    重新 必须 默认 自动 支持 超过 一次 一条 一份 一篇 一起 一样 一定 不错 重要 主要 简单 特别 帮助 学习 了解
    分享 计划 准备
    """.split()  # noqa: SIM905
)

# Characters and pairs that are left of a sentence's grammar. They find a record only if nothing else is asked.
STRAY = frozenset(
    """
    能 会 要 想 做 去 来 说 对 上 下 中 里 不 没 都 为 从 到 得 地 着 过 好 多 少 大 小 一 几 人
    事 时 天 年 月 日 号 点 该 让 跟 与 或 最 再 才 看 写 帮 今 方 用
    って った んで んだ れて えて いて てい てく
    나 저 제 내 아 이 그 있 없 하 해 되 수 안 잘 좀 몇 아요 니다 주세 무슨 어떤 어느
    """.split()  # noqa: SIM905
)

# Stems that are written in two ways.
_TWO_WAYS = [
    pair.split(":")
    for pair in """
    admin:administr app:applic auth:authent db:databas dev:develop doc:document env:environ info:inform
    js:javascript k8s:kubernet lib:librari max:maximum min:minimum pkg:packag repo:repositori spec:specif
    ts:typescript favorit:favourit color:colour
    """.split()  # noqa: SIM905
]
OTHER_FORM = {one: other for pair in _TWO_WAYS for one, other in (pair, pair[::-1])}
