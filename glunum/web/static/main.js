// The frame round every screen, and which screen an address shows.

import { addFiles } from "./parts/actions.js";
import { Prompt } from "./parts/prompt.js";
import { Assignment } from "./screens/assignment.js";
import { Devices, Join, Owner } from "./screens/devices.js";
import { Class, Home } from "./screens/home.js";
import { Pupil } from "./screens/pupil.js";
import { complain, onChange, state, undo, undoing, watch } from "./state.js";
import { Heading, html, Icon, Message, sentence, useKeys } from "./ui.js";
import { dropped } from "./uploads.js";
import { useState } from "./vendor/hooks.js";
import { render } from "./vendor/preact.js";

// Each with what it shows, if that is not the whole markbook.
const SCREENS = new Map([
  ["class", [Class, "classes"]],
  ["assignment", [Assignment, "assignments"]],
  ["pupil", [Pupil, "pupils"]],
  ["devices", [Devices]],
  ["join", [Join]],
  ["owner", [Owner]],
]);
const OFFLINE =
  "glunum is not answering. What you see is saved, and this page carries on when it is back.";

let route = [];

function App() {
  const [, setTurn] = useState(0);
  onChange(() => setTurn((turn) => turn + 1));
  useKeys({ u: undo });
  const [Screen] = SCREENS.get(route[0]) ?? [Home];
  const { view, failure, toast, prompt } = state;
  const isGone = failure?.status === 404;
  return html`<header class="bar">
      <a class="brand" href="#/"><img src="static/icon.svg" alt="" />glunum</a>
      <button class="plain" aria-disabled=${!state.undo} aria-busy=${undoing.isBusy} aria-keyshortcuts="u"
        title=${state.undo ? `Undo: ${state.undo.label}` : "Nothing to undo"} onClick=${undo}>
        <${Icon} name="undo" />Undo
      </button>
      <a class="button plain" href="#/devices" aria-label="Devices and privacy"><${Icon} name="devices" /><span class="wide-only">Devices</span></a>
    </header>
    ${failure && !isGone && html`<p class="offline" role="alert">${failure.status ? sentence(failure.message) : OFFLINE}</p>`}
    <main>
      ${isGone && html`<${Heading} title="This is no longer here" detail=${sentence(failure.message)} up=${["#/", "Start"]} />`}
      ${view && html`<${Screen} key=${state.path} view=${view} route=${route} />`}
    </main>
    ${prompt && html`<${Prompt} ...${prompt} />`}
    <div role="status">${toast && html`<p class="toast ${toast.kind}"><${Message} text=${toast.text} /></p>`}</div>`;
}

function follow() {
  const before = route;
  try {
    route = location.hash.split("/").slice(1).map(decodeURIComponent);
  } catch {
    route = [];
  }
  const [, collection] = SCREENS.get(route[0]) ?? [];
  if (
    `${route.slice(0, 2)}` !== `${before.slice(0, 2)}` ||
    route[2] === "page" ||
    before[2] === "page"
  ) {
    scrollTo(0, 0);
  }
  state.check = null;
  watch(collection ? `${collection}/${Number(route[1])}` : "book");
}

// Files can be dropped on an assignment, or on the first screen for quick marking.
const takesFiles = () =>
  state.view && !state.prompt && route[2] !== "key" && (route[0] === "assignment" || !route[0]);
const showDropping = (is) => document.body.classList.toggle("dropping", Boolean(is));
document.ondragover = (event) => {
  if (event.target.matches?.("input") || !event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  if (!showDropping(takesFiles())) event.dataTransfer.dropEffect = "none";
};
document.ondragleave = () => showDropping(false);
document.ondrop = (event) => {
  showDropping(false);
  if (event.target.matches?.("input") || !takesFiles()) return;
  event.preventDefault();
  const work = route[0] ? state.view : null;
  dropped(event.dataTransfer).then((files) => addFiles(files, work), complain);
};

// The token is in a cookie by now, and should not linger in the address bar or the history.
history.replaceState(null, "", location.pathname + location.hash);
addEventListener("hashchange", follow);
render(html`<${App} />`, document.body);
follow();
