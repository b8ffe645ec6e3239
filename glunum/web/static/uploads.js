// Sending files, in order and in pieces. After a cut it carries on from what the server has.

import { call } from "./api.js";
import { complain, go, refresh, state, update } from "./state.js";

const PIECE = 2e6;
const RETRY = 1500;
const UNREADABLE = "could not be read on this device: choose it again";

let waiting = []; // the first is being sent
let isSending = false;
const stops = new Map(); // how often each assignment's uploads have been stopped

export const isMine = (upload) => waiting.some((job) => job.id === upload.id);

export function stopSending(assignment) {
  stops.set(assignment, (stops.get(assignment) ?? 0) + 1);
  waiting = waiting.filter((job) => job.assignment !== assignment);
}

// Gives nothing if the assignment's uploads are stopped first.
async function insist(assignment, ...request) {
  for (const stop = stops.get(assignment); stop === stops.get(assignment); ) {
    try {
      return await call(...request);
    } catch (error) {
      if (error.status) throw error;
      await new Promise((resume) => setTimeout(resume, RETRY));
    }
  }
}

async function send(job) {
  while (waiting.includes(job) && job.received < job.file.size) {
    // Read here, or a file that has gone would look like a cut connection.
    const piece = await job.file
      .slice(job.received, job.received + PIECE)
      .arrayBuffer()
      .catch(() => Promise.reject(new Error(`${job.file.name} ${UNREADABLE}`)));
    const path = `uploads/${job.id}/${job.received}`;
    job.received = (await insist(job.assignment, "PUT", path, new Blob([piece])))?.received;
  }
}

async function sendAll() {
  if (isSending) return;
  isSending = true;
  while (waiting.length) {
    const [job] = waiting;
    await send(job).catch((error) => {
      // Another tab may have stopped it.
      if (error.status !== 404) complain(error);
      if (error.status && error.status !== 404) stopSending(job.assignment);
    });
    waiting = waiting.filter((other) => other !== job);
  }
  isSending = false;
  update();
  refresh();
}

// Each of `chosen` is a file with its path. Without an assignment, they go to quick marking.
export async function add(chosen, assignment, { pupil, nameBy = "auto" } = {}) {
  if (!chosen.length) return;
  try {
    assignment ??= (await call("POST", "quick")).id;
    const files = chosen.map(({ file, path }) => ({
      path,
      size: file.size,
      stamp: `${file.lastModified}`,
    }));
    const path = `assignments/${assignment}/uploads?name_by=${nameBy}`;
    const { uploads = [] } = (await insist(assignment, "POST", path, { files, pupil })) ?? {};
    uploads.forEach((upload, at) => {
      if (upload && !isMine(upload)) waiting.push({ ...upload, assignment, file: chosen[at].file });
    });
    go(`/assignment/${assignment}/pages`);
    sendAll();
    await refresh();
    update({ awaited: uploads.length === 1 ? uploads[0]?.id : null });
  } catch (error) {
    complain(error);
  }
}

export const named = (file) => ({ file, path: file.name });
const byPath = (one, other) => one.path.localeCompare(other.path, undefined, { numeric: true });

export function choose({ camera = false, accept = "", multiple = true } = {}) {
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple });
  if (camera) {
    Object.assign(input, { accept: "image/*", multiple: false });
    input.setAttribute("capture", "environment");
  }
  // Safari forgets an input that is not in the page.
  document.querySelector("body > input")?.remove();
  document.body.append(Object.assign(input, { hidden: true }));
  return new Promise((resolve) => {
    input.onchange = () => resolve([...input.files].map(named).sort(byPath));
    input.click();
  });
}

async function filesIn(entry) {
  const ask = (method, owner) => new Promise((...settle) => method.call(owner, ...settle));
  if (entry.isFile) return [{ file: await ask(entry.file, entry), path: entry.fullPath.slice(1) }];
  const [reader, files] = [entry.createReader(), []];
  for (;;) {
    const children = await ask(reader.readEntries, reader);
    if (!children.length) return files;
    for (const child of children) files.push(...(await filesIn(child)));
  }
}

export function dropped(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const found = items.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry ? filesIn(entry) : named(item.getAsFile());
  });
  return Promise.all(found).then(
    (files) => files.flat().sort(byPath),
    () => Promise.reject(new Error(`what you dropped ${UNREADABLE}`)),
  );
}

addEventListener("beforeunload", (event) => waiting.length && event.preventDefault());
addEventListener("hashchange", () => {
  if (!location.hash.endsWith("/pages")) state.awaited = null;
});
