"""The words that give a statement its shape, in English and Chinese.

A line is `role concept: word, word`. Words of one concept mean the same here, and a word with no
concept stands for itself. English verbs match in any inflection.
"""

# Roles that carry no subject matter. They match as written.
FUNCTION_WORDS = """
the: the, its, his, her, their, your, 's, 的
self: i, we, me, us, my, our, you, user, owner, 我, 我们, 我司, 咱们, 用户, 本人
link: in, on, at, to, for, of, by, with, from, into, as, about, through, via, over, under, within, per, after
link: above, below, until, 在, 于, 到, 至, 为, 从, 由, 给, 对, 把, 将, 向, 跟, 和, 与, 通过, 按
be: is, are, am, be, been, being, 'm, 're, 是, 就是, 都是, 设为, 定为, 定在, 设置为, 设在, 安排在, 设定在, 设定为
was: was, were
filler: a, an, this, these, those, it, they, he, she, them, him, there, here, and, or, do, does, did, all, any
filler: some, each, every, very, really, just, only, always, usually, still, please, remember, actually, note
filler: up, out, so, then, again, currently, exactly, around, ever, yet, mostly, 've, 'd, end of, this year
filler: lately, 都, 就, 才, 只, 很, 非常, 特别, 比较, 一直, 总是, 一律, 统一, 通常, 一般, 平时, 请, 记住, 个
filler: 这, 那, 他, 她, 它, 每, 各, 所有, 吧, 啊, 呢, 啦, 着, 得, 其实, 目前, 当前, 大约, 左右, 再, 今年, 常用
filler: 已经, 已, 达到, 一下, 太, 最近, 那边, 这边, 本周, 一共, 总共, 就行, 即可, 就够, this week, enough, new, approximately
modal: must, should, shall, will, 'll, would, can, could, may, might, have to, has to, need to, needs to
modal: going to, plan to, plans to, 须, 必须, 应该, 应, 要, 需要, 需, 会, 能, 可以, 可, 务必, 打算, 准备, 计划
done: ago, yesterday, recently, last week, last month, last year, last night, 了, 过, 昨天, 上周, 去年, 上个月
relative: that, which, where, who
aspect: threshold, time, date, day, length, long, period, duration, count, size, amount, total, value, setting
aspect: level, 比例, 比率, interval, 间隔, 门槛, 时间, 日期, 长度, 时长, 周期, 期限, 次数, 数量, 大小, 金额, 额度, 人数
also: also, too, another, as well, additionally, both, sometimes, 也, 还, 另外, 同时, 有时, 又
not: not, n't, never, no, cannot, neither, nor, none, nobody, nothing, without, 不, 没, 没有, 别, 勿, 从不, 无需, 无法
not: 不要, 不得, 不必, 不准, 不许, 未, 禁止, 严禁, 避免, 并非
ended: no longer, no more, 不再, 停止, 放弃, 取消, 撤, 撤销, 卖, 戒, 戒掉, 退出, 离开, 停用, 弃用, 辞掉, 卖掉, 废弃
change: now, nowadays, anymore, any more, any longer, instead, these days, from now on, going forward, 现在
change: 如今, 以后, 今后, 从现在起, 从今天起, 新的
former: instead of, rather than, used to, previously, formerly, 而不是, 而非, 原来, 以前, 之前是, 原先, 代替
former: 取代
"""

# verb: any verb. one: holds one value at a time. many: holds many. lead: is done by one holder.
# set: only says that there is a value. move: says that the value changed. facet: an attribute.
# role: an attribute that a person fills. kin: someone other than whoever is named beside it.
CONTENT_WORDS = """
move: switch, change, migrate, reschedule, postpone, push back, pushed to, bump, upgrade, downgrade, raise
move: increase, reduce, lower, cut, extend, shorten, shift, rename, become, go up, went up, go down, went down, dropped to
move: bring forward, delay, grow, rose, slip, replace, transfer, back to, down to, promote
move: demote, 改, 改成, 改为, 改到, 改在, 改用, 换, 换成, 换到, 换用, 更换, 调整, 调到, 调成, 变成, 变为, 变更为
move: 迁移, 迁到, 推迟, 延期, 延后, 提前到, 延长, 缩短, 升级, 降级, 提高, 降低, 增加, 减少, 涨, 降, 升到, 挪
move: 切换, 转到, 上调, 下调, 放宽, 提到, 加到, 减到, 扩大, 更名, 改名, 转用, 转为, 转学, 转岗, 晋升, 升任
move: 调大, 调小, 调高, 调低, 追加, 约到
move: 变更到, 提前至, 推到, 续到, 续约, 缩减, 缩小, 扩容, 扩到, 砍到, 压到, 调至, 调去, 调往, 迁至, 迁往, 转行, 重写
move: rewrite, rewrote, renew, scaled to, shrink, shrank, updated to, reassign
move live: relocate, move, 搬, 搬家, 搬去, 搬来
ended: stop, quit, sold, give up, 卖了, cancel, abandon, dropped, ditch, discontinue, left
not: avoid, forbid, prohibit, ban, disallow, exclude, leave out
against like: dislike, hate, detest, can't stand, cannot stand, 讨厌, 厌恶, 反感, 受不了
set: set, take place, hold, happen, schedule, start, begin, last, take, get, stand, remain, keep
set: cover, kick off, turn
set: go, come, fall, occur, allow, permit, require, need, pin, plan, listen, 开始, 举行, 召开, 进行
set: 举办, stay, 允许, 保持, 开, 要求, 安排, 监听, 设置
set use: use, run on, run with, rely on, 用, 使用, 采用
one use: build with, build on, written in, 基于
one live: live in, live at, live on, reside, based in, settle in, 住, 居住, 定居, 家在, 常驻
one 就读: study at, 读书, 上学, 读研, 读博
one job: work at, work for, employed, job at, join, 跳槽去, 就职, 任职, 入职, 跳槽, 上班, 工作, 供职
one marry: marry, 结婚, 嫁, 娶
one born: born, birthday, grow up, 生日, 出生, 生于, 老家在, 长大
one die: die, passed away, 去世
one found: established, 成立, 创立, 创办
one host: host, deploy, run in, 部署, 托管
one store: store, save, 存, 存放, 保存, 存储, 放在
one locate: locate, 位于
one name: named, called, go by, goes by, 叫, 名叫, 称呼
one: drive, report to, graduate, 汇报, 就读, 毕业, 就诊
one prefer: prefer, 偏好, 首选, 更喜欢, 倾向
lead lead: own, lead, maintain, in charge of, responsible for, take over, 负责, 维护
lead: on call, on duty, 值班
lead contact: 对接
role contact: contact, 联系人, 对接人
lead lead: 主管, 接手, 接管
many like: like, love, enjoy, fond, fan, adore, 喜欢, 爱, 喜爱, 热爱
many support: support, compatible, 支持, 兼容
many have: have, has, had, 有, 拥有
many eat: eat, 吃
many drink: drink, 喝
many visit: visit, went, been to, travel, 去, 参观, 访问, 旅游, 出差
many buy: buy, purchase, 买, 购买
many: know, speak, play, read, want, include, contain, accept, allergic, interested, friend, learn
many: study, watch, meet with, attend, collect, teach, help, feel, think, believe, find, try, depend
many: offer, provide, share, mention, recommend, familiar, good at, available, work on, consider, 认识, 说, 玩
many: 读, 看, 想, 包括, 包含, 过敏, 学, 学习, 参加, 养, 听, 擅长, 觉得, 依赖, 见, 打, 提供, 思考, 考虑, 感觉
many: 含, 练习, 聊, 知道, 希望, 找
verb cost: cost, charge, priced, 收费, 售价, 花费
verb valid: valid, good for, expire, run out, run until, 有效, 过期, 失效
verb due: due, 截止, 到期
verb retain: retain, 保留, 留
verb end: end, finish, close, shut, 结束, 关门
verb send: send, 发送, 发, 寄, 发放
verb write: write, 写, 编写
verb reply: reply, answer, respond, 回复, 回答
verb wake: wake, get up, 起床
verb sleep: sleep, go to bed, 睡, 睡觉
verb salary: earn
facet salary: salary, wage, 工资, 薪水, 薪资, 月薪, 年薪, 时薪
verb run: run, jog, 跑, 跑步, 运行, 执行
verb pay: pay, payable, 付, 付款
verb: work, make, ship, open, leave, weigh, smoke, meet, commit, push, merge, swim, 抽
facet live: home, 住址
facet valid: validity, expiry, lifetime, lifespan, 有效期
facet cost: price, fee, pricing, 价格, 费用, 单价, 定价
facet due: deadline, 截止日期, 截止时间
facet retain: retention, 保留期
facet limit: limit, maximum, max, cap, capped, at most, up to, no more than, not exceed, ceiling, 上限, 最多
facet limit: 最大, 不超过, 不能超过, 不得超过, 限制, 限额, 限流, 不得高于, 不能高于, 不多于, 最高
facet least: minimum, at least, no less than, 下限, 至少, 最少, 最低, 不低于, 不少于, 不得低于, 不得少于
facet least: 不能少于, 不能低于, 起码
facet timeout: timeout, time out, 超时
facet name: name, 名字, 名称
facet: favourite, favorite, default, preferred, primary, address, email, phone, number, colour, color, version
facet: port, branch, language, editor, database, title, timezone, time zone, region, theme, format, status
facet: location, venue, budget, rate, url, path, directory, folder, provider, framework, tool, licence
facet: license, currency, age, 默认, 最喜欢, 最爱, 地址, 邮箱, 电话, 手机号, 号码, 颜色, 版本, 端口, 分支
facet: 语言, 编辑器, 数据库, 时区, 区域, 主题, 格式, 状态, 地点, 预算, 路径, 目录, 框架, 工具, 首都, 总部
facet: 职位, 代号, 年龄, 供应商
role manager: manager, boss, supervisor, 经理, 老板, 上司, 领导
role lead: maintainer, leader, 负责人
role: accountant, 会计, 顾问, reviewer, approver, ceo, cto, landlord, mentor, director, chair, president
role: 审批人, 房东, 导师, 组长, 主任, 总监, 队长, 班主任, 校长
kin child: kid, child, children, 孩子, 小孩
kin mother: mother, mom, mum, 妈, 妈妈, 母亲
kin father: father, dad, 爸, 爸爸, 父亲
kin: sister, brother, parent, son, daughter, wife, husband, partner
kin: cousin, aunt, uncle, colleague, neighbour, neighbor, dog, cat, 姐, 妹, 哥, 弟, 父母, 儿子, 女儿
kin: 妻子, 老婆, 丈夫, 老公, 朋友, 同事, 邻居, 狗, 猫
word: end to end, 学院, 数学, 医院, 科技, 工作压力, 工作量, 没问题, 老家, 不错, 不同
word: 不断, 不少, 未来, 别人, 级别, 类别, 识别, 应用, 作用, 信用, 用例, 用量, 通用, 例会, 周会, 站会, 年会
verb: 发布, 上线
word: 晨会, 会员, 开会, 开发, 发票, 内存, 库存, 上传, 上午, 过程, 过滤, 重要, 主要, 摘要
word: 功能, 性能, 住宿, 学校, 大学, 同学, 打印, 打包, 修改, 说明, 小说, 看板, 对象, 对外, 内部, 内容, 地铁
word: 变更, 改进, 换货, 保养
word: 升序, 降序, check in, check out, sign up, sign in, 本地, 试用, 董事会, 研讨会, 启动会, 发布会, 月会, 工会
word wide: wide, width
word high: high, height, tall
word cache: cache, 缓存
word queue: queue, 队列
word office: office, 办公室
word meeting: meeting, 会议
word production: production, prod, 生产, 线上
word repository: repository, repo, 仓库
"""

# Things of one sort, of which a slot usually holds one. A slash joins the names of one thing.
RIVALS = """
weekday: monday/周一/每周一/星期一/礼拜一, tuesday/周二/每周二/星期二/礼拜二
weekday: wednesday/周三/每周三/星期三/礼拜三, thursday/周四/每周四/星期四/礼拜四
weekday: friday/周五/每周五/星期五/礼拜五, saturday/周六/每周六/星期六/礼拜六
weekday: sunday/周日/每周日/周天/星期日/星期天/礼拜天
weekday: weekday/工作日, weekend/周末
daypart: morning/早上/早晨/上午, afternoon/下午, evening/night/晚上/夜里
frequency: hourly/every hour/an hour/per hour/每小时, daily/nightly/every day/a day/per day/每天/每日/按天
frequency: weekly/every week/a week/per week/每周/每星期/按周, biweekly/fortnightly/every other/隔周/双周
frequency: monthly/every month/a month/per month/每月/每个月/按月, quarterly/every quarter/每季度/按季度
frequency: yearly/annual/annually/every year/a year/per year/每年/按年
quarter: q1, q2, q3, q4
city: beijing/北京, shanghai/上海, guangzhou/广州, shenzhen/深圳, hangzhou/杭州, nanjing/南京, chengdu/成都
city: wuhan/武汉, hong kong/香港, taipei/台北, tokyo/东京, osaka/大阪, seoul/首尔, singapore/新加坡
city: bangkok/曼谷, mumbai, london/伦敦, paris/巴黎, berlin/柏林, munich/慕尼黑, frankfurt/法兰克福, amsterdam
city: dublin, madrid, lisbon, barcelona, rome, milan, vienna, zurich, stockholm, oslo, copenhagen, warsaw
city: prague, manchester, dubai, new york/nyc/纽约, san francisco/旧金山, los angeles/洛杉矶, seattle/西雅图
city: boston, chicago, austin, denver, toronto/多伦多, vancouver/温哥华, sydney/悉尼, melbourne, bangalore
city: delhi, 西安, 重庆, 天津, 苏州, 厦门, 长沙, 青岛, 大连, 郑州, 合肥, 昆明, 济南, 沈阳, 福州, 宁波, 三亚
country: china/中国, japan/日本, korea/韩国, india/印度, germany/德国, france/法国, spain/西班牙, italy/意大利
country: uk/britain/united kingdom/英国, usa/united states/美国, canada/加拿大, australia/澳大利亚, brazil
country: ireland
company: google/谷歌, microsoft/微软, amazon/亚马逊, alibaba/阿里/阿里巴巴, tencent/腾讯, bytedance/字节跳动/字节
company: 百度, 华为, 美团, 京东, 小米, 网易
tongue: english/英文/英语, chinese/mandarin/中文/汉语, japanese/日语/日文, french/法语, german/德语, spanish
spelling: british/英式, american/美式
colour: red/红色, blue/蓝色, green/绿色, yellow/黄色, black/黑色, white/白色, purple/紫色, grey/gray/灰色
colour: pink
shade: dark/深色/暗色, light/浅色/亮色
detail: concise/brief/terse/简洁/简短, detailed/verbose/详细
tone: formal/正式, casual/informal/随意/口语化
diet: vegan/纯素, vegetarian/素食/吃素, pescatarian
marital: single/单身/未婚, divorced/离婚/离异, 已婚
trade: doctor/医生, nurse/护士, teacher/老师/教师, engineer/工程师, designer/设计师, lawyer/律师
trade: product manager/产品经理, student/学生
transport: bus/公交, subway/metro/地铁, bike/bicycle/cycle/骑车/自行车, car/开车, walk/步行/走路
transport: train/火车/高铁, plane/飞机
presence: remote/remotely/from home/远程/在家, onsite/in person/线下/现场
switch: enabled/turned on/switched on/开启/启用/打开, disabled/turned off/switched off/关闭/禁用
access: public/公开, private/私有
need: mandatory/compulsory/必填/必选, optional/可选/选填
schooling: 幼儿园, 小学, 初中, 高中
indent: tab/制表符, space/空格
case: snake_case, camelcase, kebab-case, pascalcase
merging: squash, rebase
code: python, java, javascript/js, typescript/ts, rust, golang, ruby, php, kotlin, swift, c++, c#, scala
code: elixir
node packages: npm, pnpm, yarn, bun
python packages: pip, poetry, uv, conda, pipenv, pdm
database: postgresql/postgres, mysql, sqlite, mongodb/mongo, mariadb, oracle, dynamodb
cache: redis, memcached
queue: kafka, rabbitmq, sqs, rocketmq
editor: vim, neovim, emacs, vs code/vscode, intellij, pycharm, sublime, zed
browser: chrome, firefox, safari
shell: bash, zsh, powershell
system: linux, macos, windows
distribution: ubuntu, debian, fedora, centos, alpine
cloud: aws, gcp/google cloud, azure, heroku, vercel, netlify, cloudflare, 阿里云, 腾讯云, 华为云
builds: jenkins, github actions, gitlab ci, circleci, travis
forge: github, gitlab, bitbucket, gitee
frontend: react, vue, angular, svelte
backend: django, flask, fastapi, rails
bundler: webpack, vite, rollup, esbuild
java builds: maven, gradle
tests: pytest, unittest, jest, vitest, mocha
linter: ruff, flake8, pylint, eslint, biome
proxy: nginx, apache, caddy, traefik
chat: zoom, google meet, 腾讯会议, slack, discord, microsoft teams, wechat/微信, dingtalk/钉钉, feishu/lark/飞书, 企业微信
tracker: jira, trello, asana, linear
notes: notion, confluence, obsidian, 语雀
format: json, yaml, toml, xml, csv, pdf, markdown
protocol: graphql, grpc
phone: iphone, android/安卓
"""

# Words that rule each other out where all else is the same. Those made with "un-" or "in-" need no entry.
OPPOSITES = """
open/closed, manual/automatic, manually/automatically, parallel/sequentially, parallel/serially
ascending/descending, lowercase/uppercase, single/double, single/married, short/long, short/detailed, free/paid, free/cost
true/false, sync/async, synchronous/asynchronous, absolute/relative, internal/external
dark/light, junior/senior, full/part, early/late, high/low, left/right, strict/loose, accept/reject, show/hide
手动/自动, 单/双, 升序/降序, 大写/小写, 同步/异步, 串行/并行, 免费/收费, 营业/休息, 上线/下线, 全职/兼职
绝对/相对, 对内/对外, 显示/隐藏, 同意/反对, 接受/拒绝, 线上/线下, 纸质/电子, 长/短, 高/低, 前/后
"""
