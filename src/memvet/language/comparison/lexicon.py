"""The word lists of the comparison. A line is `role: word, word`, and a slash joins words that mean the same."""

# Grammar: these match as written, and say nothing of the subject matter.
GRAMMAR = """
the: the, 's, its, his, her, their, your, my, our, 的
self: i, we, me, us, you, user, 我, 我们, 咱们, 用户
be: is, are, am, be, been, was, were, 'm, 're, 是, 为, 就是, 设为, 定为, 定在
link: in/at/on/在/于, to/into/到/至, for, of, by/由, with, from/从, as, about, through/via, after, before, until
link: within, per, 给, 对, 把, 向, 跟, 和, 与, 按, 通过
modal: must, should, shall, will, 'll, would, may/can/could/能/可以/可, have to, has to, need to, needs to
modal: 须, 必须, 应该, 应, 要, 需要, 需, 务必
filler: a, an, this, these, those, it, they, he, she, them, there, and, or, do, does, did, all, any, each, every
filler: very, really, just, only, always, usually, still, please, actually, currently, up, out, then, new, 've, 'd
filler: 都, 就, 才, 只, 很, 一直, 总是, 一律, 统一, 请, 个, 这, 那, 每, 所有, 吧, 啊, 呢, 着, 目前, 已经, 已, 了, 内, 再也
usual: standard, default, normal, regular, ordinary, general, 标准, 默认, 普通, 常规, 一般, 通常
relative: that, which, where, who
condition: if, when, while, during, unless, except, 如果, 若, 如遇, 除非, 除了, 期间, 情况下
also: also, too, another, as well, sometimes, 也, 还, 另外, 有时, 又
now: now, nowadays, anymore, any more, any longer, these days, instead, from now on, going forward
now: 现在, 如今, 以后, 今后, 从现在起
former: instead of, rather than, 而不是, 而非, 代替, 取代
past: used to, previously, formerly, ago, yesterday, last week, last month, last year
past: 原来, 以前, 原先, 昨天, 上周, 上个月, 去年
report: whether, for example, for instance, said, says, claims, claimed, heard, might, maybe, perhaps
report: 是否, 例如, 比如, 据说, 听说, 也许, 可能
break: but, because, although, whereas, 但, 但是, 因为, 所以, 不过
"""

# Subject matter, in any inflection.
#   change: says that the value is a new one. light: only says that there is a value.
#   one: takes one object at a time. many: takes many. holder: has one subject at a time.
#   slot: a noun that has one value. bound: which end of a range the value is.
MATTER = """
change: switch, change, move/relocate/搬/搬家, migrate, reschedule, postpone, bump, upgrade, downgrade, raise
change: increase, reduce, lower, cut, extend, shorten, rename, become, delay, replace, transfer, promote, rewrite
change: 改, 改成, 改为, 改到, 改用, 换, 换成, 换用, 更换, 调整, 调到, 调成, 变成, 变为, 迁移, 迁到, 推迟, 延期, 提前到
change: 延长, 缩短, 扩大, 缩小, 变更, 升级, 提高, 降低, 增加, 减少, 涨, 降, 减, 挪, 切换, 上调, 下调, 更名, 改名
light: set, last, take, get, stay, remain, go, come, happen, hold, schedule, require, need, allow
light: 举行, 进行, 允许, 保持, 安排, 设置
aspect: time, date, day, length, long, period, duration, count, size, amount, value, setting, interval
aspect: 时间, 日期, 长度, 时长, 期限, 数量, 大小, 金额, 间隔
one: live/reside/based/住/居住, work at/work for/employed/就职/任职/上班, marry/结婚, born/出生, called/named/叫
one: host/deploy/部署, store/存放/存储, locate/位于, report to/汇报, prefer/偏好/首选
holder: own/lead/maintain/in charge of/responsible for/负责/维护, approve/审批
many: like/love/enjoy/喜欢/爱, have/has/有, support/支持, eat/吃, drink/喝, visit/去, buy/买, know/认识
many: speak/说, play/玩, read/读, want/想, include/contain/包括/包含, learn/study/学习, watch/看, attend/参加
many: accept, allergic/过敏, interested, offer/provide/提供, depend/依赖, work on, meet with
verb: use/用/使用/采用, run/运行/执行, keep/retain/retention/保留, send/发送/发, write/写, reply/answer/respond/回复/回答
verb: pay/付款, cost/charge/price/fee/收费/价格/费用, valid/validity/expire/good for/有效/有效期/过期, due/deadline/截止
verb: ship/release/发布/上线
bound: limit/maximum/max/cap/at most/up to/no more than/not exceed/上限/最多/最大/限制/不超过/不得超过/不能超过
bound: minimum/at least/no less than/下限/至少/最少/最低/不低于/不少于/不得低于
bound: over/above/more than/以上/超过/高于, under/below/less than/以下/低于, start/begin/开始, end/finish/结束
slot: favourite/favorite/最喜欢/最爱, name/名字/名称, address/地址, email/邮箱, phone/电话/手机号, colour/color/颜色
slot: version/版本, port/端口, branch/分支, language/语言, editor/编辑器, database/数据库, timezone/time zone/时区
slot: region/区域, theme/主题, format/格式, status/状态, location/地点, budget/预算, url, path/路径, folder/directory/目录
slot: timeout/超时, framework/框架, licence/license, currency, manager/boss/经理/老板, contact/联系人/对接人, 负责人
word: 应用, 作用, 信用, 用例, 通用, 试用, 开发, 发票, 内存, 内部, 内容, 国内, 重要, 主要, 摘要, 功能, 性能, 住宿, 修改
word: 说明, 对象, 对外, 换货, 在线, 个人, 请求, 请假, 申请, 响应, 供应, 行为, 认为, 作为
"""

# Values that are no numbers. Two of one sort differ as two amounts do.
VALUES = """
weekday: monday/周一/每周一/星期一, tuesday/周二/每周二/星期二, wednesday/周三/每周三/星期三
weekday: thursday/周四/每周四/星期四, friday/周五/每周五/星期五, saturday/周六/每周六/星期六
weekday: sunday/周日/每周日/星期日/星期天, weekday/工作日, weekend/周末
daypart: morning/早上/早晨/上午, afternoon/下午, evening/night/晚上
frequency: hourly/every hour/per hour/每小时, daily/nightly/every day/per day/每天/每日
frequency: weekly/every week/per week/每周, monthly/every month/per month/每月/每个月
frequency: quarterly/every quarter/每季度, yearly/annual/annually/every year/per year/每年
"""

# Each line is a set of which one is chosen. Names that are written with a capital need no line.
RIVALS = """
switch: enabled/turned on/开启/启用, disabled/turned off/关闭/禁用
need: mandatory/必填, optional/可选/选填
access: public/公开, private/私有
by hand: manual/manually/手动, automatic/automatically/自动
truth: true, false
count: single/单, double/双
order: ascending/升序, descending/降序
waiting: sync/synchronous/同步, async/asynchronous/异步
path: absolute/绝对, relative/相对
shade: dark/深色, light/浅色
detail: concise/brief/short/简洁/简短, detailed/verbose/详细
tone: formal/正式, casual/informal/随意
tongue: english/英文/英语, chinese/中文/汉语, japanese/日语, french/法语, german/德语, spanish
indent: tab/制表符, space/空格
case: snake_case, camelcase, kebab-case, pascalcase
merging: squash, rebase
node packages: npm, pnpm, yarn, bun
python packages: pip, poetry, uv, conda, pipenv
java builds: maven, gradle
bundler: webpack, vite, rollup, esbuild
tests: pytest, unittest, jest, vitest, mocha
linter: ruff, flake8, pylint, eslint, biome
database: postgresql/postgres, mysql, sqlite, mongodb/mongo, mariadb
editor: vim, neovim, emacs, vs code/vscode
shell: bash, zsh, fish
format: json, yaml, toml, xml, csv
"""
