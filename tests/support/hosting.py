"""Host a built site under a sub-path, and inspect its pages in Playwright."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from kmlearn.site.sources import DOCS_DIRECTORY

PAGE_PATHS = [
    path.relative_to(DOCS_DIRECTORY).as_posix().replace("index.md", "").replace(".md", "/")
    for path in sorted(DOCS_DIRECTORY.rglob("*.md"))
]
MAX_PAGE_BYTES = 1_000_000
PHONE = {"width": 390, "height": 844}
LAPTOP = {"width": 1280, "height": 800}


class SilentHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@contextmanager
def host_site(directory):
    """Serve the site in `directory` on the loopback interface, and yield its URL."""
    handler = partial(SilentHandler, directory=directory.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{directory.name}/"
        finally:
            server.shutdown()


class NetworkLog:
    """Record the responses to `page`, and abort and record each request outside `site_url`."""

    def __init__(self, page, site_url):
        self.responses, self.external_urls = [], []
        page.context.route(lambda url: not url.startswith(site_url), self._abort_request)
        page.context.on("response", lambda response: self.responses.append(response))

    def _abort_request(self, route):
        self.external_urls.append(route.request.url)
        route.abort()

    @property
    def byte_count(self):
        return sum(int(response.headers.get("content-length", 0)) for response in self.responses)

    @property
    def failed_urls(self):
        return [response.url for response in self.responses if response.status >= 400]


def find_accessibility_violations(page, selector="html"):
    """Return axe-core's serious violations within `selector`, with all details open."""
    from axe_playwright_python.sync_playwright import Axe

    open_all_details(page)
    return [
        (violation["id"], node["html"][:200], node["failureSummary"])
        for violation in Axe().run(page, context=selector).response["violations"]
        for node in violation["nodes"]
        if node["impact"] in ("serious", "critical")
    ]


def open_all_details(page):
    page.evaluate("""async () => {
        for (const details of document.querySelectorAll("details")) details.open = true;
        await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    }""")
