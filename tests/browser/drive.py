"""Does in Firefox what each line of its input says, as in ["click", "a"], and answers with a line.

tests/support/browser.h has the other end. Loopback is reached directly, and all else is refused.
"""

import json
import sys

from firefox import firefox, set_width, take_errors
from selenium.common import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By


class Driver:
    def __init__(self, browser, recorder):
        self.browser = browser
        self.recorder = recorder

    def find(self, selector):
        element = self.browser.find_element(By.CSS_SELECTOR, selector)
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        return element

    def open(self, url):
        self.browser.get(url)

    def value(self, expression):
        return self.browser.execute_script(f"return ({expression})")

    def click(self, selector):
        try:
            self.find(selector).click()
        except StaleElementReferenceException:
            self.click(selector)

    def press(self, selector, *keys):
        self.find(selector).send_keys(*(getattr(Keys, key, key) for key in keys))

    def drag(self, selector, start, end):
        """In pixels from the element's middle."""
        actions = ActionChains(self.browser).move_to_element_with_offset(
            self.find(selector), start, 0
        )
        actions.click_and_hold().move_by_offset(end - start, 0).release().perform()

    def resize(self, width, height):
        set_width(self.browser, width, height)

    def complaints(self):
        return take_errors(self.browser, "127.0.0.1") + self.recorder.requests


def main():
    with firefox({"network.proxy.allow_hijacking_localhost": False}) as (browser, recorder):
        driver = Driver(browser, recorder)
        for line in sys.stdin:
            name, *arguments = json.loads(line)
            try:
                answer = {"result": getattr(driver, name)(*arguments)}
            except Exception as error:  # The caller reports it.
                answer = {"error": str(error)}
            print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
