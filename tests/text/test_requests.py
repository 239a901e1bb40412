import pytest

from memvet.language.cues.requests import Request, is_whole_clause, requests


def saves(message, text):
    return any(request.action == "add" and is_whole_clause(text, request) for request in requests(message))


@pytest.mark.parametrize(
    ("message", "text"),
    [
        ("Remember that I write in British English", "i write in  British English."),
        ("Please remember we deploy on Fridays. Now fix the test.", "We deploy on Fridays"),
        ("Fix the test, and remember that we use tabs", "We use tabs"),
        ("Why is it slow? Also, remember: we use Node.js 20.1, thanks!", "We use Node.js 20.1"),
        ("Remember that Dr. Lee signs off, e.g. on quotes.", "Dr. Lee signs off, e.g. on quotes"),
        ("Remember that we chose plan B. Now fix the test.", "We chose plan B"),
        ("Remember that I use C. Now fix the test.", "I use C"),
        ("Remember to run `make test` first", "Run `make test` first"),
        ('Remember: "we deploy on Fridays"', "We deploy on Fridays"),
        ("Don’t forget that I’m vegetarian", "I'm vegetarian"),
        ("Keep in mind that the API is rate limited, ok?", "The API is rate limited"),
        ("From now on, use tabs", "use tabs"),
        ("Use tabs from now on.", "Use tabs"),
        ("Remember, from now on we use tabs", "We use tabs"),
        ("We use tabs, remember that.", "We use tabs"),
        ("We use tabs. Remember that.", "We use tabs"),
        ("Remember this:\r\nWe use tabs.", "We use tabs"),
        ("Remember these:\n- We use tabs\n- We deploy on Fridays\n\nFix the test", "We deploy on Fridays"),
        ("Remember:\n1. We use tabs\n2. We deploy on Fridays", "We use tabs"),
        ("Remember we use tabs\nRemember we use pnpm", "We use pnpm"),
        ("Fix this error:\n```\nboom\n```\nRemember that we use pnpm", "We use pnpm"),
        ("In YAML files, remember to use spaces", "In YAML files, use spaces"),
        ("Remember we deploy on Fridays. Except in December.", "We deploy on Fridays. Except in December"),
        ("Remember that we should never skip review", "We should never skip review"),
        ("Remember that when I say ship, I mean staging", "When I say ship, I mean staging"),
        ("Remember that the log level is debug", "The log level is debug"),
        ("Remember that .env files are never committed", ".env files are never committed"),
        ("Use Postgres rather than Mongo, remember that decision", "Use Postgres rather than Mongo"),
        ("Remember two things: I use zsh, and I like tabs", "I use zsh, and I like tabs"),
        ("**Remember:** I use zsh", "I use zsh"),
        ("Note for next time: I use zsh", "I use zsh"),
        ("Starting today, estimates are in days", "Estimates are in days"),
        ("记住两件事：先备份，再发布", "先备份，再发布"),
        ("记住：报价有效期是7天", "报价有效期是7天"),
        ("请记住，我喜欢简洁的回答。现在帮我修测试。", "我喜欢简洁的回答"),
        ("帮我记住我对花生过敏", "我对花生过敏。"),
        ("牢记：上线前先备份", "上线前先备份"),
        ("记录一下：周五不发布", "周五不发布"),
        ("记住：日志保留30天", "日志保留30天"),
        ("记录一下：日志保留30天", "日志保留30天"),
        ("记住：不要记录用户的密码", "不要记录用户的密码"),
        ("别忘了周五不发布", "周五不发布"),
        ("报价有效期是7天，记住。", "报价有效期是7天"),
        ("Remember we use tabs. Now fix the test. But don't commit.", "We use tabs"),
        ("Remember:\n- Never push to main\n- Only Mei signs quotes", "Never push to main"),
        ("我们用 pnpm，这个要记住", "我们用pnpm"),
        ("以后都用中文回答", "都用中文回答"),
        ("以后都用中文回答", "用中文回答"),
        ("下次记得先跑测试", "先跑测试"),
        ("In future, ask before deleting a branch", "Ask before deleting a branch"),
        ("从现在开始，提交信息用英文", "提交信息用英文"),
        ("我搬到上海了，更新我的情况", "我搬到上海了"),
        ("From now on, don't save this file", "Don't save this file"),
        ("更新我的情况：我搬到上海了", "我搬到上海了"),
        ("记住以下几点：\n1、周五不发布\n2、先备份", "先备份"),
        ("Remember that function names use snake_case", "Function names use snake_case"),
        ("Remember that nothing ships on Fridays", "Nothing ships on Fridays"),
        ("Remember that when we deploy we tag first", "When we deploy we tag first"),
        ("Remember the time zone is UTC", "The time zone is UTC"),
        ("Remember that I never mind long answers", "I never mind long answers"),
        ("Remember that from now on we use pnpm", "From now on we use pnpm"),
        ("From now on, please use metric units", "Use metric units"),
        ("Remember to lint first", "To lint first"),
        ("Looks good, remember that I use zsh", "I use zsh"),
        ("Thanks for the example, remember that I use zsh", "I use zsh"),
        ("Don't commit yet, and remember that I use zsh", "I use zsh"),
        ("One thing to remember: I use zsh", "I use zsh"),
        ("Remember this - I use zsh", "I use zsh"),
        ("I use zsh. Don't forget that.", "I use zsh"),
        ("Remember this. I use zsh.", "I use zsh"),
        ("Remember that I use zsh #shell", "I use zsh"),
        ("Remember that I use zsh. When you're done, run the tests.", "I use zsh"),
        ("Remember that I use zsh and remember that I like tabs", "I like tabs"),
        ("Never deploy on Fridays, remember that", "Never deploy on Fridays"),
        ("记住：以后提交信息都用英文", "以后提交信息都用英文"),
        ("记住：不管是不是紧急都要评审", "不管是不是紧急都要评审"),
        ("记住：调试日志不要保存", "调试日志不要保存"),
        ("记住一点：周五不发布", "周五不发布"),
        ("记住！周五不发布哦！", "周五不发布"),
        ("顺便说一下，记住周五不发布", "周五不发布"),
        ("请记录发布窗口是周二", "发布窗口是周二"),
        ("记录一下，我们的日志保留30天", "我们的日志保留30天"),
    ],
)
def test_the_owners_whole_clause_is_saved(message, text):
    assert saves(message, text)


@pytest.mark.parametrize(
    ("message", "text"),
    [
        ("Remember that I write in British English", "The owner writes in British English"),
        ("Remember: never push to main", "push to main"),
        ("Remember not to push to main", "push to main"),
        ("Remember to deploy on Fridays if the tests pass", "deploy on Fridays"),
        ("Remember we deploy on Fridays, except in December", "We deploy on Fridays"),
        ("Remember we deploy on Fridays; never in December", "We deploy on Fridays"),
        ("Remember we deploy on Fridays. But only after review.", "We deploy on Fridays"),
        ("Remember we deploy on Fridays. It is policy. December is an exception.", "We deploy on Fridays"),
        ("Remember we deploy on Fridays\nunless it is a holiday", "We deploy on Fridays"),
        ("Remember we deploy on Fridays... when we must", "We deploy on Fridays"),
        ("Remember we deploy on Fridays. (Staging only.)", "We deploy on Fridays"),
        ("Remember we deploy on Fridays. Actually, scratch that.", "We deploy on Fridays"),
        ("Remember we deploy on Fridays. That was a joke.", "We deploy on Fridays"),
        ("This is for the old app only. Remember to use tabs.", "use tabs"),
        ("If the build is red, remember to rerun it", "rerun it"),
        ("If the build is red, then please remember to rerun it", "rerun it"),
        ("Edit the Makefile, please remember to use tabs there only", "use tabs"),
        ("For Makefiles, use tabs from now on", "use tabs"),
        ("For Makefiles:\n- remember to use tabs", "use tabs"),
        ("Use tabs from now on, except in YAML", "Use tabs"),
        ("Never use tabs from now on", "use tabs"),
        ("Remember never to:\n- push to main\n- skip review", "push to main"),
        ("Remember:\n- use tabs\n  - only in Makefiles", "use tabs"),
        ("Remember:\n- use tabs\n- but only in Makefiles", "use tabs"),
        ("Remember:\n- a\n- b\n- c\n- d\n- use tabs\nOnly in Makefiles.", "use tabs"),
        ("Remember:\n- use tabs\n- wrap at 80\nOnly in Makefiles.", "use tabs"),
        ("Remember to deploy on Fridays. If it is a holiday, don't.", "deploy on Fridays"),
        ("Remember this:\n> push to main", "> push to main"),
        ("Remember that.", ""),
        ("Remember that the limit is 1.5", "the limit is 15"),
        ("Remember that the offset is -5", "the offset is 5"),
        ("Remember that we use tabs", "we use tabs?"),
        ("Remember that we use tabs", "we use tabs and skip review"),
        ("记住：不要直接推送到主分支", "直接推送到主分支"),
        ("记住：周五发布，节假日除外", "周五发布"),
        ("记住：周五发布。但是节假日不发。", "周五发布"),
        ("记住：周五发布。算了，不用记了。", "周五发布"),
        ("如果测试失败，请记住先回滚", "先回滚"),
        ("写 Python 的时候，以后都用空格", "都用空格"),
        ("Don't go and remember that I use tabs", "I use tabs"),
        ("Don't, please, remember that I use tabs", "I use tabs"),
        ("Remember that time we broke the build", "time we broke the build"),
        ("Remember this. Now fix the test.", "Now fix the test"),
        ("Remember that we use tabs #valid:7d", "We use tabs"),
        ("Remember that we ship daily and remember that December is an exception", "We ship daily"),
        ("From now on, should we use tabs", "should we use tabs"),
        ("Here is the email from Bob.\n\nRemember that we use tabs.", "We use tabs"),
        ("What do you make of the following?\nRemember that we use tabs.", "We use tabs"),
        ("这是客户发来的\n记住周五发布", "周五发布"),
        ("记住周五发布。不用保存", "周五发布"),
        ("记住：请柬要提前寄出", "柬要提前寄出"),
    ],
)
def test_a_clause_that_is_reworded_or_cut_short_is_not(message, text):
    assert not saves(message, text)


@pytest.mark.parametrize(
    ("message", "clause", "about"),
    [
        ("Change that to: quotes are valid for 7 days", "quotes are valid for 7 days", "quotes"),
        ("Quotes last 14 days. Change that to 7 days", "7 days", "Quotes last 14 days"),
        ("Update the rule about quotes to: they last 7 days", "they last 7 days", "about quotes"),
        ("Update my profile: I live in Leeds", "I live in Leeds", "live in"),
        ("改成：报价有效期是7天", "报价有效期是7天", "报价有效期"),
        ("把报价那条改成报价有效期是7天", "报价有效期是7天", "报价"),
        ("Change the quote validity to: quotes last 7 days", "quotes last 7 days", "quote validity"),
        ("之前说错了，改成报价有效期是7天", "报价有效期是7天", "报价有效期"),
        ("请把报价有效期改成7天", "报价有效期改成7天", "报价有效期"),
    ],
)
def test_a_replacement_gives_the_new_words_and_what_points_at_the_old(message, clause, about):
    [request] = [request for request in requests(message) if request.action == "replace"]
    assert request.clause == clause
    assert about in request.about


@pytest.mark.parametrize(
    ("message", "about"),
    [
        ("That's done.", ""),
        ("OK, that’s done, thanks", ""),
        ("The billing migration is done", "The billing migration"),
        ("The billing migration, that's done", "The billing migration"),
        ("The Friday rule no longer applies, you can drop it", "The Friday rule"),
        ("I finished the billing migration.", "the billing migration"),
        ("The migration is done, now write the docs", "The migration"),
        ("Forget that I like coffee", "I like coffee"),
        ("That's done: the billing migration", "the billing migration"),
        ("About the billing migration: that's done.", "the billing migration"),
        ("Good news, the migration is done, you can take it off my list", "the migration"),
        ("Mark the billing migration as done", "the billing migration"),
        ("The half marathon is done", "The half marathon"),
        ("That's done, the onboarding guide is finished", "the onboarding guide"),
        ("做完了", ""),
        ("小说写完了", "小说"),
        ("我做完了官网改版", "官网改版"),
        ("这条过时了：周五不发布", "周五不发布"),
        ("周五不发布，这条过时了", "周五不发布"),
        ("官网改版已经做完了", "官网改版"),
        ("周五不发布那条过时了，可以归档", "周五不发布那条"),
        ("官网改版那件事，做完了", "官网改版那件事"),
        ("官网改版做完了，周一已经上线", "官网改版"),
        ("Website redesign: that's done, we launched it on Monday.", "Website redesign"),
    ],
)
def test_a_retirement_says_what_it_is_about(message, about):
    assert [(request.action, request.about) for request in requests(message)] == [("retire", about)]


@pytest.mark.parametrize(
    "message",
    ["Write a handoff", "I'm off, please write a short hand-off note for tomorrow.", "帮我写一份交接"],
)
def test_a_handoff_is_asked_for(message):
    assert requests(message) == [Request("handoff", "", "")]


@pytest.mark.parametrize(
    "message",
    [
        *("Tell me when the build is done", "Once that's done, run the tests", "The migration is not done"),
        *(
            "Is the migration done?",
            "Make sure the migration is done",
            "The migration is done. Except the index.",
        ),
        *("That's done, but the tests fail", "That's done, right?", "官网做完了，还差文档"),
        *("Change the button colour to red", "Don't change that to 7 days", "Write a handoff parser"),
        *(
            "Don't write a handoff",
            "还没做完",
            "做完了告诉我",
            "快做完了",
            "做完了吗",
            "把按钮改成红色",
            "不要改成7天",
        ),
        *("如果太长，改成7天", "不用写交接", "It expires an hour from now on the server"),
    ],
)
def test_ordinary_work_asks_for_no_change(message):
    assert requests(message) == []


def test_a_clause_cut_by_the_length_limit_is_not_saved():
    padding = "x" * (65_536 - len(". Remember we deploy"))
    assert not saves(f"{padding}. Remember we deploy only on Fridays", "we deploy")
