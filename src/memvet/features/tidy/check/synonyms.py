"""What people say and what their documents say. It only ranks passages, so words that are merely near will do."""

from functools import cache, lru_cache

from memvet.language.terms import search_terms

GROUPS = """
pay paid unpaid salary wage compensation remuneration payroll; cost price fee charge rate dues;
refund reimburse repay claim; buy purchase procure order; expense spend expenditure; invoice bill;
fine penalty surcharge; discount rebate; approve authorize permission consent ok signoff;
allow permit entitle eligible; forbid prohibit ban; ask request apply;
tell notify notice inform report announce; send submit deliver file; ahead advance beforehand prior early;
max maximum limit cap exceed; minimum least; row consecutive successive straight; year annual yearly;
late overdue delay tardy; start begin commence; end finish complete expire terminate; quit resign;
fire dismiss terminate discharge; remove expel; miss absent absence; attend present; hire recruit;
staff employee worker personnel; boss manager supervisor; job employment position; client customer;
vendor supplier contractor; guest visitor; child kid minor; chair president; board director council;
holiday vacation leave pto; sick ill illness medical doctor physician; trip travel journey;
hotel lodging accommodation; flight fly air airfare; car vehicle drive; taxi cab; meal food lunch dinner;
alcohol alcoholic wine beer liquor; pet animal dog cat; course training class;
review evaluation appraisal assessment; change amend modify revise; vote ballot elect; term tenure serve;
keep retain store maintain; delete destroy dispose; secret confidential private; home remote telework;
clothes dress attire wear; fix repair; borrow lend loan; cancel withdraw; write written;
phone mobile telephone; computer laptop; contract agreement;
工资 薪资 薪酬 薪水 报酬 发薪; 价格 费用 收费 单价 售价 费率; 付款 支付 缴纳 结算; 退款 退还 退费; 购买 采购;
罚款 扣款 扣除 处罚; 批准 审批 同意 审核 许可; 禁止 严禁 不得 不准; 告知 通知 报备 报告 汇报;
提交 报送 递交 申请; 提前 事先 预先; 最多 上限 超过 最高 最长; 至少 最少 最低 少于 低于; 年度 全年 一年;
逾期 过期 超期; 辞职 离职; 开除 辞退 解除 解雇 劝退; 入职 录用 新人; 升职 晋升; 涨薪 加薪 调薪;
员工 职工 同事 人员; 领导 主管 上级 经理; 客户 顾客 甲方; 学生 同学; 老师 教师; 出差 差旅; 酒店 宾馆 住宿;
吃饭 用餐 伙食 餐费 餐补; 补贴 补助 津贴; 请假 休假 假期; 生病 病假 患病; 结婚 婚假; 上班 到岗 出勤;
打卡 考勤 签到; 考核 绩效 评估; 考试 考核; 修改 变更 调整 修订; 保存 保留 保管 存档; 保密 机密 秘密;
居家 远程; 合同 协议; 开会 会议; 维修 修理; 取消 撤销; 电脑 计算机
"""


@lru_cache(maxsize=1024)
def synonyms(term: str) -> frozenset[str]:
    return _table().get(term, frozenset())


@cache
def _table() -> dict[str, frozenset[str]]:
    found: dict[str, frozenset[str]] = {}
    for group in GROUPS.split(";"):
        terms = frozenset(term for word in group.split() for term in search_terms(word)[:1])
        found |= {term: found.get(term, terms) | terms for term in terms}
    return found
