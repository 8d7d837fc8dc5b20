// The screen in front of the game: progress, the player's name, and failures.

import { store, storedFiles } from "./storage.js";

const element = (id) => document.getElementById(id);

export function showProgress(text, share) {
  if (element("status").className === "failed") return; // The other downloads go on after one has failed.
  element("status").textContent = text;
  element("progress").value = share;
}

export function showFailure(text) {
  document.exitPointerLock?.();
  element("front").hidden = false;
  element("join").hidden = element("progress").hidden = true;
  element("status").textContent = text;
  element("status").className = "failed";
}

export function showGame() {
  element("front").hidden = true;
  element("canvas").focus();
}

/** Returns a promise of the name. The game goes on loading meanwhile. */
export function askName(server) {
  element("server").textContent = server.name;
  const given = new URLSearchParams(location.search).get("name");
  if (given !== null) return given;
  const [form, input] = [element("join"), element("name")];
  form.hidden = false;
  input.value = storedFiles().name ?? "";
  input.select();
  return new Promise((resolve) => {
    form.onsubmit = (event) => {
      event.preventDefault();
      form.hidden = true;
      store("name", input.value);
      resolve(input.value);
    };
  });
}
