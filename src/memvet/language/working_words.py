"""The words of software and of office work. What is said in other words may be said of a person.

A word that is missing here costs a card. So leave out any that is also said of health, hardship, family or the law.
"""

from functools import cache

import Stemmer

from memvet.language.categories import TOOLS
from memvet.language.name_guesses import THINGS
from memvet.language.vocabulary import EVERYDAY_WORDS, GENERIC_WORDS, PARTICLES

# One of these shows that an unknown name beside it is a tool's.
_SOFTWARE = """
    api app array artifact async auth backend backup benchmark binary bucket bug build
    bundle cache callback changelog ci cli cloud cluster code codebase column commit compile compiler component
    config configuration container cookie coverage cpu cron css csv daemon dashboard database db debug dependency
    deploy deployment dev directory disk dns docstring docs domain editor encoding endpoint enum env environment
    error exception export feature file fixture flag folder font format formatter framework frontend function
    gateway handler hash header hook hotfix html http https image import indent indentation index infra instance
    integration interface js json kernel latency launch layout library lint linter locale localhost lockfile log
    login logging macro makefile merge metric middleware migration mock module monorepo namespace network os
    package parameter parser patch payload pipeline plugin port pr prod production protocol proxy query queue
    readme rebase refactor regex registry release render repo repository request retry rollback route router
    runner runtime sandbox schema script sdk server service shell ship snapshot socket sql ssh stack staging
    static storage string stylesheet syntax tab table tag template thread timeout timestamp tls token
    ui upload url utc validate variable version vm vpn web webhook widget wiki workflow workspace yaml
    branch browser background boolean bot canary cdn checkout constructor cursor dataset debounce decorator deprecate
    dialog diff dropdown embed gitignore graphql grpc iframe integer lambda listener loop markup microservice modal
    mutation null oauth orm outage pagination panel parse pod primitive prop readonly replica rollout selector
    serialize shard sidebar singleton slug sso stdout stream stub struct submodule toolbar tooltip traceback
    transaction trunk typecheck unicode uptime util uuid viewport virtualenv websocket wrapper xml
    代码 接口 部署 服务器 服务 数据库 缓存 队列 日志 配置 脚本 分支 仓库 提交 合并 构建 编译 打包 依赖 模块 组件 函数
    变量 常量 参数 字段 索引 文件 目录 路径 端口 域名 网关 容器 镜像 集群 节点 环境 版本 发版 发布 上线 回滚 迁移
    前端 后端 后台 前台 框架 插件 页面 样式 路由 请求 响应 报错 异常 超时 重试 并发 线程 进程 内存 磁盘 网络 协议
    注释 缩进 命名 格式 编码 类型 单元 用例 流水线 监控 告警 备份 鉴权 密钥 令牌 登录 上传 下载 存储 浏览器 编辑器
    终端 命令 源码 调试 重构 补丁 模板 图标 按钮 主干 预发 灰度 限流 回调 脚手架 客户端 系统 程序 软件
"""
_OFFICE = """
    accept access account action active address admin agenda agent alert allow amount annual answer apply
    approval approve archive article assign attach audit author automatic available avoid backlog backward batch
    bill billing birthday block blue board body book border box brand brief budget bullet bump business button
    buy calendar cancel capital car card category cent channel chapter character chart choose city clean client
    coffee collect color colour command comment company complete concise confirm connect constant contact content
    context contract convention copy cost count cover currency custom customer cycle daily dark date deadline
    decide decision deck define deliver delivery demo depend deposit design desk device diagram digit disable
    discount display document dollar double download draft due duplicate edit email emoji empty enable engine
    enterprise entry estimate euro evening event exist expense expire external extra fast fee feedback fetch field
    filter final finance first fiscal fixed flight floor flow force form formal freeze generate goal grade green
    group guide handle heading holiday host hotel icon id ignore inbox install internal invoice job join key
    keyword label language laptop layer lead legacy legal length letter level licence license light limit link
    load local location lock lowercase lunch machine mail main maintain manage manager manual margin market
    master maximum media meeting member memory menu message milestone minimum mobile mode model monitor monthly
    net newsletter nightly note notification object offer office online operation option own owner paragraph
    partner password path pattern pay payment percent permission phase phone pick pin plain platform pool post
    prefix present preview price pricing primary print printer priority private product profile program prompt
    proposal protect provide provider public publish pull purchase push quality quarter quarterly quota quotation
    quote range rate receipt receive record red reference refund region register reject remote rename renew
    replace reply report reset resource response restart retention review reviewer roadmap role room root row
    sale sample save schedule scope screen search secret section secure security select sentence serve session
    setting sign signature single site size skip slide slow source space spec spelling spreadsheet sprint
    squash staff standup state status strict style subject submit subscription suffix suite summary supplier
    support switch sync target tax tea tenant term theme ticket tier timezone title tone tool total track
    training translate travel trial trigger unit upgrade uppercase valid vendor video view warning website
    weekday weekend weekly window word worker wrap yearly zone
    argument asset blog rest terminal traffic
    six seven eight nine ten twelve twice half hundred thousand across along behind beside inside outside near
    abstract additional adopt advance alias align alphabetical announce append area assert attribute average
    ban bar basic beta blank bold bottom bound broad bulk campaign capture catalog catch centre center chain
    checklist choice clone collection combine compatible compress compute configure consistent constraint
    control convert core critical cross cut dash decimal declare dedicated describe description destination
    detect developer development direct distribute division dot drive drop dynamic early edge effort element
    encrypt enforce entity escalate escalation estimate evaluate exact exceed exclude execute explicit expose extend
    extension factory fake fallback fill finish flat focus footer forbid fork forward fresh friendly front gate
    global graph grid guideline hide history hold identifier image immutable implement incident increment indicate
    initial inject inline invalid inventory isolate italic kit land latest lazy leading lower major mandatory
    map match measure memo minor mirror mix modify multiple nest noon normal notice notify official omit
    optional original overdue override overview pair parallel partial pause pending perform period permit
    personal picture poll prepare presentation previous principle procedure produce progress promote property
    pure purpose quiet random raw rebuild recommend redirect reduce refresh regular relation relative repeat
    reproduce reserve resolve restore restrict retire retro reuse reverse revert rotate round routine rule
    safe scale scenario score screenshot seed segment sequence series setup shared shipping shop sheet
    shut silent slot soft sole solution special speed spell stable stage stale stay stock structure survey
    symbol tall technical temporary test threshold throw top topic touch trace transfer tree typo unique unused
    upper upstream urgent usage verify visible wait warehouse warn weight white wide width workshop zero
    报价 合同 发票 报销 预算 费用 费率 价格 单价 金额 折扣 佣金 付款 收款 回款 退款 结算 支付 定金 尾款 首款 账单 订单 税率
    采购 销售 市场 运营 财务 法务 行政 人事 产品 业务 客户 用户 会员 员工 人员 成员 供应商 甲方 乙方 团队 部门 平台 渠道
    会议 周会 例会 站会 晨会 月会 年会 开会 纪要 周报 日报 月报 报告 报表 汇报 方案 文档 材料 资料 表格 邮件 消息 通知
    审批 审核 评审 审阅 审查 批准 确认 验收 交付 签字 盖章 签约 归档 存档 保留 保存 保密 权限 账号 密码 安全 质量 规范
    规则 约定 制度 政策 原则 目标 需求 任务 工单 进度 排期 迭代 里程碑 期限 截止 有效 有效期 过期 周期 阶段 季度 年度 财年
    差旅 出差 住宿 酒店 机票 高铁 交通 办公 办公室 地址 地点 电话 手机 电脑 打印 设备 工具 网站 官网 小程序 微信 飞书 钉钉
    培训 课程 课件 讲座 咨询 访谈 调研 问卷 案例 活动 品牌 文章 标题 正文 摘要 附件 图片 图表 视频 字体 字号 颜色 主题
    回答 回复 沟通 称呼 语气 风格 语言 中文 英文 英语 简体 术语 翻译 简洁 简短 详细 正式 结论 标点 表情 单位 数字 日期 时区
    测试 开发 设计 研发 运维 生产 线上 线下 本地 远程 内部 外部 公共 公开 通用 临时 正常 紧急 核心 基础 高级 普通 特殊
    安装 装包 升级 启动 重启 关闭 开启 打开 导入 导出 同步 异步 推送 拉取 发送 接收 读取 写入 查询 搜索 排序 分页 校验
    验证 管理 维护 负责 提供 采用 保持 保证 避免 禁止 允许 优先 统一 一律 尽量 务必 始终 永远 只能 不得 不用 不许 不准
    至少 最多 最少 最大 最小 最新 以上 以下 以内 之内 提前 按时 定时 定期 每次 每月 每年 每个 每条 每日 全部 任何 单独
    手动 手工 人工 上限 下限 长度 大小 数量 数值 整数 小数 名称 名单 列表 清单 状态 记录 历史 变更 修复 集成 兼容 性能
    资源 静态 动态 模型 算法 对象 结构 架构 逻辑 标签 标记 关键 空格 大写 小写 前缀 后缀 工程 应用 移动 桌面 商品 库存
    物流 发货 快递 周一 周二 周三 周四 周五 周六 周日 周末 星期 月底 月初 年底 早上 中午 夜里 凌晨 小时 分钟 假期 节假日
    今后 成本 利润 范围 承担 包含 包括 按照 根据 通过 作为 属于 对外 对内 高于 低于 多于 少于 余额 顾客 陈述 许可 生效
    投标 招标 保证金 账期 续约 续费 签订 协议 条款 争议 违约 书面 口头 计费 收费 含税 开票 对账 记账 审计 汇率 营收 额度
    面试 招聘 入职 试用 绩效 考核 考勤 打卡 加班 值班 年假 福利 奖金 补贴 津贴 招待 接待 打车 用车 出行 行程 城市 国内
    国外 海外 企业 集团 总部 行业 竞品 竞争 合作 对接 对方 我方 双方 第三方 专题 课题 研究 分析 统计 预测 评估 指标 口径
    事项 待办 日程 日历 提醒 抄送 转发 反馈 投诉 售后 客服 推广 广告 宣传 文案 公众号 海报 草稿 初稿 终稿 定稿 封面
    排版 配色 页码 段落 句子 引用 来源 出处 说明 描述 备注 注明 标注 确定 重点 要点 细节 步骤 顺序 选项 选择 条件 限制
    现场 当天 当月 次日 次月 同时 及时 实时 随时 立即 事先 事后 连续 固定 唯一 完整 完全 真实 实际 具体 明确 清楚 一致
    相同 不同 相关 重复 额外 另行 分别 各自 共享 独立 合理 必要 可选 可用 适用 启用 停用 禁用 弃用 引入 调用 返回 抛出
    捕获 封装 继承 实现 定义 声明 初始 加载 刷新 渲染 展示 显示 隐藏 输入 输出 打开 点击 切换 替换 替代 拆分 压缩 加密
    清理 清空 重置 恢复 覆盖 复制 过滤 筛选 转换 解析 计算 触发 监听 订阅 注册 绑定 连接 访问 授权 认证 操作 控制 设置
    调整 优化 改进 扩展 增加 减少 提高 降低 取消 暂停 停止 结束 等待 跳过 忽略 遵守 遵循 符合 满足 对应 对齐 参考 依据
    参加 参与 组织 协调 讨论 决定 申请 登记 填写 编写 撰写 整理 汇总 收集 分类 分组 分配 编号 序号 比例 平均 总额 上午
    个人 咖啡 习惯 偏好 生日 中心 人民币 美元 方便 方向 方面 于是 马上 任意 高度 程度 常用 经常 通常 一般 平时 安静 严格
"""
# Each of these is a word by itself.
_CHARACTERS = (
    "用要不没都为从到对按由与或及等并而但才再先后前上下中里内外时天年月日周号点分秒次条份期元万千百十一二两三四五六七八九"
    "半几每各全只可能会须应该别勿无未最更太多少新旧放写读改删加存发收开关跑走做看说叫以于之地得着过好本此其当若则即起至"
    "表库包类行列项组端版码图群单值名页键款税率档级层式化性第"
)


@cache
def software() -> frozenset[str]:
    """Stems, and Chinese words."""
    # Go and Next are everyday words too.
    return _stems(_SOFTWARE) | (_stems(" ".join(THINGS | TOOLS)) - EVERYDAY_WORDS)


@cache
def ordinary() -> frozenset[str]:
    """Those of software too."""
    return software().union(_stems(_OFFICE), _CHARACTERS, EVERYDAY_WORDS, GENERIC_WORDS, PARTICLES)


def _stems(words: str) -> frozenset[str]:
    return frozenset(Stemmer.Stemmer("english", 0).stemWords(words.split()))
