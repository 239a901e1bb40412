"""One stale rule, its replacement and their approval, in both languages."""

EN, ZH = "Quotes are valid for 14 days", "报价有效期为 14 天"
NEW_EN, NEW_ZH = "Standard quotes are valid for 7 days.", "标准报价有效期为 7 天。"
OK, OK_ZH = "Approved by Dana Wu on 2026-02-20.\n\n", "经王敏批准，自2026年3月1日起生效。\n\n"


def only(tidied):
    [row] = tidied.entries
    return row


def actions(tidied):
    return [row.action for row in tidied.entries]
