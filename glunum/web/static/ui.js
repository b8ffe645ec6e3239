// The small pieces that every screen is made of.

import { VERDICTS } from "./marks.js";
import { DOUBLE_TAP, state } from "./state.js";
import { useEffect, useLayoutEffect, useRef } from "./vendor/hooks.js";
import htm from "./vendor/htm.js";
import { h } from "./vendor/preact.js";

export const html = htm.bind(h);

export const ICONS = {
  right: "M5 13l4.5 4.5L19 7",
  wrong: "M6.5 6.5l11 11m0-11l-11 11",
  blank: "M6 6h12v12H6z",
  unsure: "M8.5 9a3.5 3.5 0 1 1 5.3 3c-1.2.8-1.8 1.4-1.8 2.5M12 18.5v.1",
  none: "M7 12h10",
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  add: "M12 5v14M5 12h14",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM12 16.5a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7z",
  upload: "M12 16V4M7 9l5-5 5 5M4 16v4h16v-4",
  download: "M12 4v12M7 11l5 5 5-5M4 16v4h16v-4",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  more: "M5 11.5v1M12 11.5v1M19 11.5v1",
  devices: "M15 17H3V5h16v3M7 21h6M16 11h6v10h-6z",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
};

export const Icon = ({ name }) =>
  html`<svg class="icon ${name}-icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[name]} /></svg>`;

export const plural = (count, word) => `${count} ${word}${count === 1 ? "" : "s"}`;

export const sentence = (text) =>
  text
    .replace(/^(?!glunum\b)[a-z]+(?= )/, (word) => word[0].toUpperCase() + word.slice(1))
    .replace(/[^.!?]$/, "$&.");

export const day = (date) =>
  new Date(`${date}T12:00`).toLocaleDateString(undefined, { dateStyle: "medium" });

// A long line breaks before a sign, and never inside a number.
const BREAKS = /(?=[=+×÷<>≈≤≥≠-])|(?<=;)/;

export const Message = ({ text }) =>
  sentence(text)
    .split(BREAKS)
    .map((piece) => html`${piece}<wbr />`);

export const Maths = ({ text }) =>
  html`<span class="maths">${text
    .split(BREAKS)
    .map((piece) => html`<span>${piece}</span><wbr />`)}</span>`;

export const Badge = ({ verdict }) =>
  html`<span class="badge ${verdict}" role="img" aria-label=${VERDICTS[verdict]}><${Icon} name=${verdict} /></span>`;

// While anything is unchecked there is no score, as it would be too low.
export function Score({ right, asked, to_check }) {
  if (to_check) return html`<span class="score pill unsure">${to_check} to check</span>`;
  if (!asked) return html`<span class="score pill unsure">Not marked</span>`;
  return html`<span class="score">${right} of ${asked}</span>`;
}

export const Note = ({ kind = "", children }) => html`<div class="note ${kind}">${children}</div>`;

export function Heading({ title, up, detail, children }) {
  const heading = useRef();
  useEffect(() => {
    document.title = `${title} · glunum`;
  }, [title]);
  useEffect(() => {
    if (document.activeElement === document.body) heading.current.focus({ preventScroll: true });
  }, []);
  return html`<div class="heading">
    <div>
      ${up && html`<a class="up" href=${up[0]}><${Icon} name="back" /><span>${up[1]}</span></a>`}
      <h1 ref=${heading} tabindex="-1">${title}</h1>
      ${detail && html`<p class="quiet">${detail}</p>`}
    </div>
    <div class="actions">${children}</div>
  </div>`;
}

// `items` are pairs of a label and its action. One that is false is left out.
export function Menu({ label, icon = "more", showsLabel = false, items }) {
  const menu = useRef();
  const close = () => {
    menu.current.open = false;
    menu.current.firstChild.focus();
  };
  useEffect(() => {
    const closeIfOutside = ({ target }) => {
      if (menu.current && !menu.current.contains(target)) menu.current.open = false;
    };
    const events = ["pointerdown", "focusin"];
    for (const name of events) addEventListener(name, closeIfOutside);
    return () => {
      for (const name of events) removeEventListener(name, closeIfOutside);
    };
  }, []);
  const item = ([text, action, kind]) => {
    const onClick = () => {
      close();
      action();
    };
    return html`<button class=${kind} onClick=${onClick}>${text}</button>`;
  };
  return html`<details class="menu" ref=${menu} onKeyDown=${(event) => event.key === "Escape" && close()}>
    <summary class="button" aria-label=${label} title=${label}>
      <${Icon} name=${icon} />${showsLabel && html`<span class="wide-only">${label}</span>`}
    </summary>
    <div>${items.filter(Boolean).map(item)}</div>
  </details>`;
}

export function Dialog({ onClose, children, ...attributes }) {
  const [dialog, latest] = [useRef(), useRef()];
  latest.current = onClose;
  useLayoutEffect(() => {
    const [element, opener] = [dialog.current, document.activeElement];
    element.showModal();
    // The second half of a double tap on its opener must not land on one of its buttons.
    element.style.pointerEvents = "none";
    setTimeout(() => element.style.removeProperty("pointer-events"), DOUBLE_TAP);
    // A browser closes it on a second Escape, whatever it is told.
    element.onclose = () => latest.current();
    return () => {
      element.onclose = null;
      element.close();
      opener?.focus({ preventScroll: true });
    };
  }, []);
  const onCancel = (event) => {
    event.preventDefault();
    onClose();
  };
  return html`<dialog ref=${dialog} onCancel=${onCancel} ...${attributes}>${children}</dialog>`;
}

export const isTyping = ({ target }) => target.matches?.("input, textarea, select");

// Shortcuts, wherever the focus is. A dialog silences the screen's, and a held key counts once.
export function useKeys(actions, isInDialog = false) {
  useLayoutEffect(() => {
    const listener = (event) => {
      const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
      const isCovered = !isInDialog && (state.check || state.prompt);
      const isModified = event.ctrlKey || event.metaKey || event.altKey;
      if (!action || isCovered || isModified || isTyping(event) || event.defaultPrevented) return;
      event.preventDefault();
      if (!event.repeat) action();
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  });
}
