// Logs in with the link's secret, starts the terminal of terminal.js, and says why a session has ended.
"use strict";

const ENDED = 4000; // as in web.py
const REFUSED = 4001;
const TOO_LONG = 1009;

// Moves the secret from the address bar to the tab's own storage, which lasts through a reload.
function takeToken() {
  let token = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  try {
    token ||= sessionStorage.getItem("token");
    sessionStorage.setItem("token", token ?? "");
  } catch {
    // Storage is turned off, so a reload will need the link again.
  }
  return token;
}

function showNotice(message, canCarryOn) {
  const button = document.getElementById("again");
  document.getElementById("message").textContent = message;
  document.getElementById("notice").hidden = false;
  button.hidden = !canCarryOn;
  button.onclick = () => location.reload();
  button.focus();
}

function explainClosing(event) {
  if (event.code === REFUSED) {
    showNotice(event.reason, false);
  } else if (event.code === ENDED) {
    showNotice(event.reason || "The tutor has closed.", true);
  } else if (event.code === TOO_LONG) {
    showNotice("That was too much to paste. Your answers are saved.", true);
  } else {
    showNotice("There is no connection to the server. Your answers are saved.", true);
  }
}

// The terminal opens its own websocket. This has the secret go first, inside it, where no proxy logs it.
function logInOnOpening(token) {
  window.WebSocket = class extends WebSocket {
    constructor(address) {
      super(address);
      this.addEventListener("open", () => this.send(JSON.stringify(["login", token])));
      this.addEventListener("close", explainClosing);
      addEventListener("pagehide", () => this.close());
    }

    send(message) {
      if (this.readyState === this.OPEN) {
        super.send(message);
      }
    }
  };
}

// The terminal adds style sheets of its own, which the content policy takes only with this page's nonce.
function allowTerminalStyles() {
  const nonce = document.getElementById("page-style").nonce;
  const create = document.createElement.bind(document);
  document.createElement = (tag, options) => {
    const element = create(tag, options);
    if (tag === "style") {
      element.nonce = nonce;
    }
    return element;
  };
}

// Gives a size at which 80 columns and 24 rows fit the window.
function fontSize() {
  const fitting = Math.min((innerWidth - 30) / 80 / 0.62, (innerHeight - 10) / 24 / 1.25);
  return Math.max(7, Math.min(16, Math.floor(fitting)));
}

function loadScript(source) {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: source, onload: resolve, onerror: reject });
    document.head.append(script);
  });
}

async function startTerminal(token) {
  const terminal = document.getElementById("terminal");
  const socket = new URL("socket", location.href); // relative, so that a proxy may serve the page under any path
  terminal.dataset.sessionWebsocketUrl = socket.href.replace(/^http/, "ws");
  terminal.dataset.fontSize = fontSize();
  logInOnOpening(token);
  allowTerminalStyles();
  await Promise.allSettled([...document.fonts].map((font) => font.load())); // cells are measured only once
  await loadScript("terminal.js");
  window.onload(); // which is how that script starts
  const focus = () => terminal.querySelector("textarea").focus();
  terminal.addEventListener("click", focus);
  focus();
}

const token = takeToken();
addEventListener("hashchange", () => location.reload()); // another link has been opened in this tab
addEventListener("load", () => {
  if (token) {
    startTerminal(token).catch(() => showNotice("The terminal did not start. You can also log in with ssh.", true));
  } else {
    showNotice("Open the whole private link that your instructor gave you.", false);
  }
});
