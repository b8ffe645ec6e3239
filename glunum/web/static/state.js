// What the screen shows. It is only ever what the server has said, so the two cannot disagree.

import { call } from "./api.js";

// In milliseconds.
export const DOUBLE_TAP = 400;
const POLL = { busy: 500, idle: 2000 };
const TOAST = { done: 3000, error: 9000 };

export const state = {
  path: null, // of what is being watched
  stamp: "", // of the markbook's state that `view` shows
  view: null,
  undo: null,
  trouble: null,
  failure: null,
  toast: null,
  prompt: null,
  check: null,
  awaited: null, // a lone upload, whose page opens when it is marked
};

let redraw = () => {};
let asked = 0;
let answered = 0;
let timer;

export function onChange(listener) {
  redraw = listener;
}

export function update(changes = {}) {
  Object.assign(state, changes);
  redraw();
}

export function go(hash) {
  location.hash = hash;
}

export function watch(path) {
  if (path === state.path) return update();
  answered = asked;
  update({ path, stamp: "", view: null, failure: null, trouble: null });
  refresh();
}

// The server leaves out the marks of each page that has not changed.
function merged(view, before) {
  const known = new Map(before?.pages?.map((page) => [page.id, page.marks]));
  for (const page of view.pages ?? []) if (!("marks" in page)) page.marks = known.get(page.id);
  return view;
}

export async function refresh() {
  const [turn, { path, stamp, view: before }] = [++asked, state];
  let changes;
  try {
    const answer = await call("GET", stamp ? `${path}?since=${stamp}` : path);
    const view = answer.view ? merged(answer.view, before) : before;
    const { undo, trouble = null } = answer;
    const isWhole = (view.pages ?? []).every((page) => page.marks !== undefined);
    if (!isWhole && turn > answered) {
      state.stamp = "";
      return refresh();
    }
    changes = { stamp: answer.state, view, undo, trouble, failure: null };
  } catch (failure) {
    changes = failure.status === 404 ? { failure, view: null, stamp: "" } : { failure };
  }
  if (turn <= answered) return;
  answered = turn;
  if (Object.keys(changes).some((name) => name !== "undo" && changes[name] !== state[name])) {
    update(changes);
  }
  const { uploads = [], pages = [] } = state.view ?? {};
  const isBusy = uploads.length || pages.some((page) => page.outdated);
  clearTimeout(timer);
  timer = setTimeout(() => document.hidden || refresh(), isBusy ? POLL.busy : POLL.idle);
}

document.addEventListener("visibilitychange", () => document.hidden || refresh());

export function say(text, kind = "done") {
  const toast = { text, kind };
  update({ toast });
  setTimeout(() => state.toast === toast && update({ toast: null }), TOAST[kind]);
}

export const complain = (error) => say(error.message, "error");

// Resolves once the screen shows the outcome, whether it failed or not.
export async function save(method, path, body) {
  try {
    return await call(method, path, body);
  } finally {
    await refresh();
  }
}

// The same, for a control that has no place of its own for the outcome.
export async function act(method, path, body) {
  const before = state.undo?.id;
  try {
    const answer = await save(method, path, body);
    if (state.undo && state.undo.id !== before) say(state.undo.label);
    return answer;
  } catch (error) {
    complain(error);
  }
}

// A second tap, during the work or just after it, was meant for what was there before.
export function oneAtATime(onChanged = () => {}) {
  const gate = {
    isBusy: false,
    async run(work) {
      if (gate.isBusy) return;
      gate.isBusy = true;
      onChanged();
      try {
        await work();
      } finally {
        setTimeout(() => {
          gate.isBusy = false;
          onChanged();
        }, DOUBLE_TAP);
      }
    },
  };
  return gate;
}

export const undoing = oneAtATime(() => update());

export function undo() {
  const change = state.undo;
  if (!change) return;
  undoing.run(() =>
    save("DELETE", `changes/${change.id}`).then(() => say(`Undone. ${change.label}`), complain),
  );
}
