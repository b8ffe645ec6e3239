// The server's own camera: what it sees, and what it is doing with the page under it.

import { call } from "../api.js";
import { complain, go, refresh } from "../state.js";
import { html, Icon, Note, plural, sentence } from "../ui.js";
import { useEffect, useState } from "../vendor/hooks.js";

const POLL = 300;
const STATES = {
  starting: "Starting the camera…",
  moving: "Lay a page in view, and take your hand away.",
  reading: "Reading the page…",
  added: "Added. Lay down the next page.",
  "nothing new": "There is no new page of problems in view.",
};

function Preview({ path }) {
  const [turn, setTurn] = useState(0);
  // The next picture is asked for only once the last has come, however slow the network is.
  const next = () => setTimeout(() => setTurn(turn + 1), POLL);
  return html`<img src="api/${path}/preview?turn=${turn}" alt="What the camera sees" onLoad=${next} onError=${next} />`;
}

export function Camera({ work }) {
  const path = `assignments/${work.id}/camera`;
  const [camera, setCamera] = useState({ state: "absent" });
  const isOn = camera.state in STATES;
  const send = (method) => call(method, path).then(setCamera, complain);
  // An empty assignment shows this under every tab, but only until its first page.
  const start = () => send("PUT").then(() => go(`/assignment/${work.id}/pages`));
  useEffect(() => void send("GET"), [path]);
  useEffect(() => {
    if (!isOn) return;
    let isCurrent = true;
    const poll = async () => {
      const answer = await call("GET", path).catch(() => ({ ...camera }));
      if (isCurrent) setCamera(answer);
    };
    const timer = setTimeout(poll, POLL);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [camera]);
  useEffect(() => void (camera.added && refresh()), [camera.added]);
  // Nothing is added while nobody sees the preview.
  useEffect(() => () => isOn && call("DELETE", path).catch(() => {}), [isOn, path]);
  if (camera.state === "absent") return null;
  if (!isOn) {
    return html`<${Note} kind=${camera.error ? "error" : ""}>
      <p>${sentence(camera.error ?? "The desk camera adds each page that you lay under it")}</p>
      <button onClick=${start}><${Icon} name="camera" />Start the camera</button>
    <//>`;
  }
  return html`<section class="card camera" aria-label="Desk camera">
    ${camera.state !== "starting" && html`<${Preview} path=${path} />`}
    <div class="row">
      <p class="fill" role="status">${STATES[camera.state]}</p>
      <strong>${plural(camera.added, "page")} added</strong>
      <button onClick=${() => send("DELETE")}>Stop the camera</button>
    </div>
  </section>`;
}
