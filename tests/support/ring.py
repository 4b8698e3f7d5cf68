"""Playing the trading game in a browser."""

from playwright.sync_api import expect


def is_over(page):
    """Wait for the next choice or the verdict, and say which came."""
    expect(page.locator("form[data-prompt], .verdict")).to_be_visible()
    return page.locator(".verdict").is_visible()


def answer(page):
    """Pick the first attack in the hand that can be played, lock in, and wait for the form to go."""
    prompt = page.locator("form[data-prompt]").get_attribute("data-prompt")
    form = page.locator(f'form[data-prompt="{prompt}"]')
    attacks = form.locator(".face:has([name=attack]:enabled)")
    if attacks.count():
        attacks.first.click()
    form.locator(".dock button").click()
    expect(form).to_have_count(0)


def follow_the_lesson(page, at_each_step=lambda: None):
    """Tap what each step of the lesson asks for, up to its verdict. The last step leaves the choice open."""
    while not is_over(page):
        at_each_step()
        if not page.locator(".asked").count():
            answer(page)
            continue
        prompt = page.locator("form[data-prompt]").get_attribute("data-prompt")
        form = page.locator(f'form[data-prompt="{prompt}"]')
        for card in form.locator(".asked").all():
            card.click()
        form.locator(".dock button").click()
        expect(form).to_have_count(0)
