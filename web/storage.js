// The player's files, in localStorage. Unlike IndexedDB, it has written them by the time that the page closes.

const PREFIX = "overtick/";
const KEYS = "data/keys/";

// Two tabs with one key would throw each other off a server, so any tab but the first has a temporary one.
let isFirstTab = true;
const tabs = new BroadcastChannel("overtick");
tabs.onmessage = ({ data }) => {
  if (data === "taken") isFirstTab = false;
  else if (isFirstTab) tabs.postMessage("taken");
};
tabs.postMessage("anyone?");

const isKept = (path) => isFirstTab || !path.startsWith(KEYS);

/** Returns the texts by path. */
export function storedFiles() {
  try {
    const ours = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
    const files = ours.map(([key, text]) => [key.slice(PREFIX.length), text]);
    return Object.fromEntries(files.filter(([path]) => isKept(path)));
  } catch {
    return {}; // Storage is blocked, which the first save will report.
  }
}

/** Returns why the file could not be stored, or "". */
export function store(path, text) {
  try {
    if (isKept(path)) localStorage.setItem(PREFIX + path, text);
    return "";
  } catch (error) {
    return error.message;
  }
}
