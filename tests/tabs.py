"""What a reader does in a tab, and sees there."""

from playwright.sync_api import expect

FACTS = ["The office opens at nine", "Invoices go to accounting", "Backups run nightly", "Logos are blue"]


def press(tab, keys):
    for key in keys.split():
        tab.keyboard.press(key)


def toast(tab):
    return expect(tab.locator("#toast"))


def cleared(tab):
    expect(tab.locator(".empty")).to_be_visible()


def row(tab, text):
    return tab.locator(".row").filter(has=tab.locator(".said", has_text=text))


def outcome(tab, text):
    return expect(row(tab, text).locator(".outcome p"))


def waiting(tab, rows):
    expect(tab.locator(".row[data-state=open]")).to_have_count(rows)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def aim(target):
    """Its middle, once it can be pressed."""
    target.hover()
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def twice(tab, target, apart, *, finger=False):
    """The second press goes wherever the first went, whatever is there by then."""
    point = aim(target)
    if finger:
        tab.touchscreen.tap(*point)
        tab.wait_for_timeout(apart)
        tab.touchscreen.tap(*point)
    else:
        tab.mouse.click(*point)
        tab.wait_for_timeout(apart)
        tab.mouse.down(click_count=2)
        tab.mouse.up(click_count=2)


def answered(tab):
    """Whatever has been pressed is done with."""
    tab.wait_for_load_state()
    expect(tab.locator("[aria-busy], [data-state=saving]")).to_have_count(0)
