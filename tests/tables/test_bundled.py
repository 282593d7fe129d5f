"""The penguins, and installing the wine table. Downloads come only from a server on the loopback interface."""

import hashlib
import os
import ssl
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.error import URLError

import numpy as np
import pytest

from tutor.cli.main import main
from tutor.core.errors import TutorError
from tutor.tables import read_table
from tutor.tables.bundled import wine
from tutor.tables.bundled.penguins import FILE, penguins

BODY = b"a;quality\n" + b"1.5;5\n" * 9000


def test_the_penguins_are_the_complete_rows_of_their_file():
    table, raw = penguins(), read_table(FILE)
    assert (table.lines.size, raw.lines.size) == (333, 344)
    assert np.array_equal(table.columns["mass"], raw.columns["body_mass_g"][np.isin(raw.lines, table.lines)] / 1000)
    assert [table.columns[name].sum() for name in ("adelie", "chinstrap", "gentoo", "male")] == [146, 68, 119, 168]


@pytest.fixture
def serve(monkeypatch):
    """Points the download at a local server, for which BODY is the genuine table."""
    finished, asked = threading.Event(), []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(404 if self.path == "/gone" else 200)
            self.end_headers()
            with suppress(OSError):
                while self.path in ("/trickle", "/endless") and not finished.wait(0.01):
                    self.wfile.write(b"1" if self.path == "/trickle" else BODY)
                self.wfile.write(BODY[:-1] if self.path == "/cut" else BODY)

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(wine, "SHA256", hashlib.sha256(BODY).hexdigest())
    monkeypatch.setattr(wine, "SIZE", len(BODY))

    def serve(path):
        monkeypatch.setattr(wine, "URL", f"http://127.0.0.1:{server.server_port}{path}")
        return asked

    serve("/gone")
    yield serve
    finished.set()
    server.shutdown()
    server.server_close()


def test_a_download_is_made_once_and_again_if_the_copy_is_damaged(serve, capsys):
    asked = serve("/wine")
    assert main(["data", "wine"]) == main(["data", "wine"]) == 0
    assert (wine.wine_path().read_bytes(), len(asked)) == (BODY, 1)
    assert "Cortez" in capsys.readouterr().out
    wine.wine_path().write_bytes(BODY[:50])
    assert main(["data", "wine"]) == 0
    assert wine.wine_path().read_bytes() == BODY


def test_progress_is_reported(serve):
    serve("/wine")
    seen = []
    wine.download(wine.URL, seen.append, 30)
    assert len(seen) > 1
    assert seen == sorted(seen)
    assert seen[-1] == len(BODY)


@pytest.mark.parametrize(
    ("path", "cause"),
    [("/gone", "Not Found"), ("/cut", "checksum"), ("/endless", "checksum"), ("/trickle", "took over")],
)
def test_a_bad_download_installs_nothing(serve, monkeypatch, capsys, path, cause):
    serve(path)
    monkeypatch.setattr(wine, "SECONDS", 0.2 if path == "/trickle" else 30)
    assert main(["data", "wine"]) == 2
    message = capsys.readouterr().err.splitlines()[-1]
    assert cause in message
    assert "--from" in message
    assert not wine.wine_path().exists()


def test_a_local_copy_needs_no_network_and_a_wrong_one_replaces_nothing(serve, tmp_path, capsys):
    asked = serve("/wine")
    for content, code in ((BODY.replace(b"\n", b"\r\n"), 0), (b"x,y\n1,2\n", 2)):
        (tmp_path / "copy.csv").write_bytes(content)
        assert main(["data", "wine", "--from", str(tmp_path / "copy.csv")]) == code
    assert "checksum differs" in capsys.readouterr().err
    assert (wine.wine_path().read_bytes(), asked) == (BODY, [])


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_installing_makes_the_state_folder_private(serve, home):
    serve("/wine")
    assert main(["data", "wine"]) == 0
    assert home.stat().st_mode & 0o777 == 0o700


@pytest.mark.parametrize(("platform", "remedy"), [("darwin", "Install Certificates.command"), ("linux", "system's")])
def test_missing_certificates_get_their_remedy(monkeypatch, platform, remedy):
    def refuse(*_, **__):
        raise URLError(ssl.SSLCertVerificationError(1, "unable to get local issuer certificate"))

    monkeypatch.setattr("urllib.request.urlopen", refuse)
    monkeypatch.setattr("sys.platform", platform)
    with pytest.raises(TutorError, match=f"certificate; .*{remedy}.*--from"):
        wine.download("https://127.0.0.1/wine", print, 30)


def test_a_state_folder_that_cannot_be_made(serve, home, capsys):
    serve("/wine")
    home.write_text("a file is in the way")
    assert main(["data", "wine"]) == 2
    assert "can't be written" in capsys.readouterr().err
