"""Things of one sort, of which a slot usually holds one. A slash joins the names of one thing."""

RIVALS = """
weekday: monday/周一/每周一/星期一/礼拜一, tuesday/周二/每周二/星期二/礼拜二
weekday: wednesday/周三/每周三/星期三/礼拜三, thursday/周四/每周四/星期四/礼拜四
weekday: friday/周五/每周五/星期五/礼拜五, saturday/周六/每周六/星期六/礼拜六
weekday: sunday/周日/每周日/周天/星期日/星期天/礼拜天
daypart: morning/早上/早晨/上午, afternoon/下午, evening/night/晚上/夜里
frequency: hourly/every hour/每小时, daily/nightly/every day/每天/每日, weekly/every week/每周/每星期
frequency: monthly/every month/每月/每个月, quarterly/every quarter/每季度, yearly/annually/every year/每年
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
company: google/谷歌, microsoft/微软, amazon/亚马逊, alibaba/阿里/阿里巴巴, tencent/腾讯, bytedance/字节跳动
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
trade: doctor/医生, nurse/护士, teacher/老师/教师, engineer/工程师, designer/设计师, lawyer/律师, accountant
trade: product manager/产品经理, student/学生
transport: bus/公交, subway/metro/地铁, bike/bicycle/cycle/骑车/自行车, car/开车, walk/步行/走路
presence: remote/remotely/from home/远程/在家, onsite/in person/线下/现场
switch: enabled/turned on/开启/启用/打开, disabled/turned off/关闭/禁用
access: public/公开, private/私有
need: mandatory/compulsory/必填/必选, optional/可选/选填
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
chat: slack, discord, microsoft teams, wechat/微信, dingtalk/钉钉, feishu/lark/飞书, 企业微信
tracker: jira, trello, asana
notes: notion, confluence, obsidian, 语雀
format: json, yaml, toml, xml, csv, pdf, markdown
protocol: graphql, grpc
phone: iphone, android/安卓
"""
