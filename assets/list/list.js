// The server list's page. Everything goes in as textContent: names are chosen by strangers.
"use strict";

const ROWS_MAX = 200;
const REFRESH_MS = 5000;
const MODES = new Map(Object.entries({
  dm: "Deathmatch", tdm: "Team deathmatch", duel: "Duel", ctf: "Capture the flag",
  elimination: "Elimination", expedition: "Expedition",
}));

const element = id => document.getElementById(id);
const make = (tag, textContent, more) => Object.assign(document.createElement(tag), { textContent, ...more });
const people = server => server.players - server.bots;
const mode = server => MODES.get(server.mode) ?? server.mode;
const count = (number, one, many) => `${number} ${number === 1 ? one : many}`;
let servers = [];

// The Clipboard API needs https, and a list may be served over plain http.
function copy(text, button) {
  const write = event => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
    button.textContent = "Copied";
  };
  document.addEventListener("copy", write, { once: true });
  document.execCommand("copy");
}

function row(server) {
  const row = document.createElement("tr");
  const cell = (...children) => row.insertCell().append(...children);
  cell(make("bdi", server.name), make("small", server.address + (server.locked ? " · needs a password" : "")));
  cell(server.map);
  cell(mode(server));
  cell(`${people(server)} of ${server.max_players}`, make("small", server.bots ? count(server.bots, "bot", "bots") : ""));
  const invitation = `overtick://${server.address}${server.fingerprint && "#"}${server.fingerprint}`;
  const button = make("button", "Copy invitation", { className: "button", onclick: () => copy(invitation, button) });
  const play = server.web.startsWith("http://") ? make("a", "Play", { className: "button", href: server.web, rel: "noreferrer" }) : "";
  cell(play, button);
  return row;
}

function show() {
  const wanted = element("search").value.trim().toLowerCase();
  const found = servers.filter(each => `${each.name} ${each.map} ${mode(each)}`.toLowerCase().includes(wanted));
  element("servers").replaceChildren(...found.slice(0, ROWS_MAX).map(row));
  const more = found.length > ROWS_MAX ? `${found.length - ROWS_MAX} more are not shown. Search to find them.` : "";
  element("more").textContent = found.length ? more : wanted ? "No server matches." : "No server is listed now.";
}

async function refresh(previous) {
  let text = previous;
  try {
    text = await (await fetch("servers", { signal: AbortSignal.timeout(10000) })).text();
    servers = JSON.parse(text).sort((a, b) => people(b) - people(a) || a.name.localeCompare(b.name));
    const playing = servers.reduce((sum, each) => sum + people(each), 0);
    const state = `${count(servers.length, "server", "servers")} · ${count(playing, "person", "people")} playing`;
    Object.assign(element("state"), { textContent: state, className: "" });
    if (text !== previous) show();
  } catch {
    Object.assign(element("state"), { textContent: "No answer from the list", className: "down" });
  }
  setTimeout(refresh, REFRESH_MS, text);
}

for (const each of document.querySelectorAll(".url")) each.textContent = new URL(".", location).href.slice(0, -1);
element("search").addEventListener("input", show);
refresh("");
