"""Firefox and WebKit, through WebDriver: Playwright drives only builds of its own."""

from contextlib import contextmanager

import httpx

from tests.support.processes import Process, clean_environment, program


class Driver(Process):
    def __init__(self, *command):
        super().__init__()
        self._command = [*command, f"--port={self.port}"]
        self.http = httpx.Client(
            base_url=f"http://127.0.0.1:{self.port}", trust_env=False, timeout=120
        )

    def start(self):
        # WebKit's sandbox cannot start inside most containers.
        settings = {"HOME": str(self.folder), "WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS": "1"}
        return self.launch(
            self._command,
            lambda: self.http.get("/status").is_success,
            (httpx.TransportError,),
            clean_environment(**settings),
        )


class Window:
    def __init__(self, driver, capabilities):
        self._http, self._path = driver.http, "/session"
        session = self.send("", capabilities={"alwaysMatch": capabilities})
        self._path += f"/{session['sessionId']}"

    def send(self, path, **body):
        reply = self._http.post(self._path + path, json=body)
        assert reply.is_success, reply.text
        return reply.json()["value"]

    def run(self, script, *arguments):
        return self.send("/execute/sync", script=script, args=arguments)

    def click(self, selector):
        """With the real pointer, on the first such button that is ready. False if there is none."""
        spot = self.run(
            """const button = document.querySelector(`:is(${arguments[0]}):not([aria-disabled])`);
            button?.scrollIntoView({block: "nearest"});
            const box = button?.getBoundingClientRect();
            return box ? [box.x + box.width / 2, box.y + box.height / 2].map(Math.round) : null;""",
            selector,
        )
        if spot:
            move = {"type": "pointerMove", "x": spot[0], "y": spot[1], "duration": 0}
            press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
            mouse = {"type": "pointer", "id": "mouse", "actions": [move, *press]}
            self.send("/actions", actions=[mouse])
        return bool(spot)


@contextmanager
def firefox():
    options = {"binary": program("firefox-esr"), "args": ["-headless"]}
    with Driver(program("geckodriver")) as driver:
        yield Window(driver, {"moz:firefoxOptions": options})


@contextmanager
def webkit():
    screen = program("xvfb-run"), "--auto-servernum", "--server-args=-screen 0 1280x900x24"
    with Driver(*screen, program("WebKitWebDriver")) as driver:
        yield Window(driver, {})
