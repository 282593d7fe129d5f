"""A student with a private link, in headless Chromium."""

import datetime
import re
import shutil
import socket
import socketserver
import threading
from contextlib import suppress

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from playwright.sync_api import sync_playwright

from tests.classroom import has_gone, wait_until
from tests.mouse import find
from tests.pty import PATIENCE

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is missing")


class Tab:
    """A page. With no WebGL its terminal is made of text, which can be read back."""

    def __init__(self, page, link):
        self.page = page
        self.requests = []
        self.complaints = []
        page.set_default_timeout(PATIENCE * 1000)
        page.on("request", lambda request: self.requests.append(request))
        page.on("pageerror", lambda error: self.complaints.append(error))
        page.on("console", lambda message: message.type == "error" and self.complaints.append(message.text))
        page.on("websocket", lambda websocket: websocket.on("framesent", self._note_size))
        page.goto(link)

    def _note_size(self, message):
        if found := re.fullmatch(r'\["resize",\{"width":(\d+),"height":(\d+)\}\]', message):
            self.size = int(found[1]), int(found[2])

    def lines(self):
        return [line.replace("\xa0", " ") for line in self.page.locator(".xterm-rows > div").all_text_contents()]

    def wait_until(self, condition, what):
        wait_until(lambda: self.page.wait_for_timeout(10) or condition(), what)

    def wait_for(self, *patterns):
        self.wait_until(lambda: all(re.search(one, "\n".join(self.lines())) for one in patterns), patterns)

    def notice(self):
        self.page.wait_for_selector("#notice")
        return self.page.inner_text("#message")

    def drag(self, start, end):
        box = self.page.locator(".xterm-screen").bounding_box()
        columns, rows = self.size
        for (column, row), then in ((start, self.page.mouse.down), (end, self.page.mouse.up)):
            x = box["x"] + (column + 0.5) * box["width"] / columns
            y = box["y"] + (row + 0.5) * box["height"] / rows
            self.page.mouse.move(x, y, steps=3)
            then()


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        # Many lab machines have no WebGL, and the page must do without.
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=[*QUIET, "--disable-3d-apis"])


@pytest.fixture
def open_tab(browser):
    context = browser.new_context(viewport={"width": 860, "height": 500}, ignore_https_errors=True)
    yield lambda link: Tab(context.new_page(), link)
    context.close()


def test_a_student_works_closes_the_tab_and_resumes(server, open_tab):
    link = server.logins()["ed"]["link"]
    page, token = link.split("#")
    ed = open_tab(link)
    ed.wait_for("Only prose", "[\u2801-\u28ff]", r"\? help")
    assert ed.page.url == page
    ed.page.keyboard.press("d")
    ed.wait_for(r"degree \S+ 4 ")
    row = next(number for number, line in enumerate(ed.lines()) if line.lstrip().startswith("n "))
    ed.drag((ed.lines()[row].index("●"), row), (60, row))
    ed.wait_for(r"n \S+ 100,?000 ")
    ed.page.keyboard.press("0")
    ed.wait_for(r"degree \S+ 3 ")
    column, row = find(ed.lines(), "•", slice(None, 20), slice(3, 38))
    ed.drag((column, row), (column + 3, row))
    ed.wait_for("points 1 edited")
    ed.page.set_viewport_size({"width": 1280, "height": 800})
    ed.wait_until(lambda: len(ed.lines()) > 35 and "? help" in ed.lines()[-1], "the footer on the new last row")
    ed.page.keyboard.type("]]\n0.25\n")
    ed.wait_for("Right")

    assert ed.complaints == []
    for request in ed.requests:
        assert request.url.startswith(page)
        assert token not in request.url + str(request.all_headers())
    [tutor] = server.tutors()
    ed.page.close()
    wait_until(lambda: has_gone(tutor))

    ed = open_tab(link)
    ed.wait_for("step 3/", "✓ Question")
    ed.page.keyboard.press("q")
    assert ed.notice() == "The tutor has closed."
    with ed.page.expect_navigation():
        ed.page.click("#again")
    ed.wait_for("step 3/")
    if shutil.which("ssh"):
        assert "0.25" in server.run_ssh("ed", "notes").stdout


def test_a_wrong_or_partial_link_is_told_so(server, open_tab):
    page = server.logins()["ed"]["link"].partition("#")[0]
    assert "does not work" in open_tab(f"{page}#{'0' * 40}").notice()
    assert "whole private link" in open_tab(page).notice()
    assert server.tutors() == []


def write_certificate(folder, name):
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name.from_rfc4514_string(f"CN={name}")
    today = datetime.datetime.now(datetime.UTC)
    builder = x509.CertificateBuilder(subject, subject, key.public_key(), 1, today, today + datetime.timedelta(days=1))
    certificate = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName(name)]), critical=False)
    pem = serialization.Encoding.PEM
    (folder / "cert.pem").write_bytes(certificate.sign(key, hashes.SHA256()).public_bytes(pem))
    (folder / "key.pem").write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    return "--cert", folder / "cert.pem", "--key", folder / "key.pem"


def test_with_a_certificate_links_use_its_name(own_server, open_tab, tmp_path):
    server = own_server(*write_certificate(tmp_path, "localhost"))
    link = server.logins()["ann"]["link"]
    assert link.startswith(f"https://localhost:{server.web_port}/#")
    assert "loopback" not in server.said()
    ann = open_tab(link)
    ann.wait_for("Only prose")
    assert server.stop() == 0
    assert "The server has stopped" in ann.notice()


class Proxy(socketserver.StreamRequestHandler):
    """Serves the page under /ml/, rewrites Host as nginx does, and logs every request's head."""

    def handle(self):
        head = b"".join(iter(lambda: self.rfile.readline().rstrip(b"\r\n") + b"\r\n", b"\r\n"))
        self.server.log.append(head)
        head = re.sub(rb"Host: \S+", b"Host: 127.0.0.1", head.replace(b" /ml/", b" /", 1))
        with socket.create_connection(("127.0.0.1", self.server.target)) as target, suppress(OSError):
            target.sendall(head.replace(b"keep-alive", b"close") + b"\r\n")
            threading.Thread(target=self._copy, args=(self.rfile.read1, target), daemon=True).start()
            self._copy(target.recv, self.connection)

    def _copy(self, read, sink):
        with suppress(OSError, ValueError):
            while data := read(1 << 16):
                sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)


def test_behind_a_proxy_that_never_sees_the_secret_in_a_request(own_server, open_tab):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Proxy) as proxy:
        proxy.daemon_threads = True
        url = f"http://localhost:{proxy.server_address[1]}/ml/"
        server = own_server("--url", url)
        proxy.target = server.web_port
        proxy.log = []
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            page, token = server.logins()["ann"]["link"].split("#")
            assert page == url
            open_tab(f"{page}#{token}").wait_for("Only prose")
        finally:
            proxy.shutdown()
    log = b"".join(proxy.log)
    assert b"GET /ml/socket" in log
    assert token.encode() not in log
    assert b"Referer" not in log
