"""What a reader does in a tab, and sees there."""

from contextlib import contextmanager

from playwright.sync_api import expect

FACTS = ["The office opens at nine", "Invoices go to accounting", "Backups run nightly", "Logos are blue"]

# The page's timers run as usual, but a test can skip a wait, or hold time still on a slow machine.
TIMERS = """{
  const [set, clear, due] = [setTimeout, clearTimeout, new Map()];
  const fire = (id) => { const timer = due.get(id); due.delete(id); timer?.run(); };
  window.setTimeout = (run, ms = 0, ...given) => {
    const id = set(() => (timers.held && ms) || fire(id), ms);
    due.set(id, { run: () => run(...given), ms });
    return id;
  };
  window.clearTimeout = (id) => { due.delete(id); clear(id); };
  window.timers = {
    held: false,
    skip(ms) { for (const [id, timer] of [...due]) if ((timer.ms -= ms) <= 0) fire(id); },
    stop() { due.clear(); window.setTimeout = () => {}; },
  };
}"""

HURRIED = 50


def animate(tab, speed):
    tab.devtools.send("Animation.setPlaybackRate", {"playbackRate": speed})


def look_at(tab, path):
    """Another page's content in this one, for a test that only reads. Opening it would cost far more."""
    if not tab.url.startswith("http"):
        tab.goto(path)
    swap = """html => {
        timers.stop();
        document.body.replaceWith(new DOMParser().parseFromString(html, "text/html").body);
    }"""
    tab.evaluate(swap, tab.request.get(tab.origin + path).text())


def pause(tab, ms):
    tab.evaluate("ms => timers.skip(ms)", ms)


def press(tab, keys):
    """One at a time, each with the pause that tells a key from a word."""
    for key in keys.split():
        tab.keyboard.press(key)
        if key not in ("Enter", "Escape", "j", "k"):
            pause(tab, 500)


@contextmanager
def time_held(tab):
    animate(tab, 0)
    tab.evaluate("timers.held = true")
    yield
    animate(tab, HURRIED)
    tab.evaluate("timers.held = false, timers.skip(1500)")


def type_out(tab, text, apart):
    with time_held(tab):
        for letter in text:
            tab.keyboard.type(letter)
            pause(tab, apart)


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


def twice(tab, target, apart, shows, *, finger=False):
    """The second press comes once the page `shows` the result of the first, and must reach nothing."""
    point, click = aim(target), tab.touchscreen.tap if finger else tab.mouse.click
    with time_held(tab):
        click(*point)
        expect(shows).to_be_visible()
        tab.wait_for_load_state()
        tab.evaluate("addEventListener('click', (event) => (window.hit = event.target), { once: true })")
        pause(tab, apart)
        click(*point)
        assert not tab.evaluate("window.hit?.closest('button, .row')?.textContent")


def answered(tab):
    """Whatever has been pressed is done with."""
    tab.wait_for_load_state()
    expect(tab.locator("[aria-busy], [data-state=saving]")).to_have_count(0)
