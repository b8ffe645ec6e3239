// What the server has still to do for an assignment, and what it has to say about it.

import { act, state } from "../state.js";
import { html, Note, plural, sentence } from "../ui.js";
import { isMine } from "../uploads.js";
import { useRef } from "../vendor/hooks.js";
import { addPages, stopUploads } from "./actions.js";

const total = (items, amountOf) => items.reduce((sum, item) => sum + amountOf(item), 0);
const percent = (uploads) =>
  Math.floor((100 * total(uploads, (each) => each.received)) / total(uploads, (each) => each.size));
const which = ([first, ...others]) =>
  first.name + (others.length ? ` and ${plural(others.length, "other file")}` : "");

export function Progress({ work }) {
  const path = `assignments/${work.id}`;
  const givenUp = work.uploads.filter((upload) => upload.given_up);
  const arriving = work.uploads.filter((upload) => upload.received < upload.size);
  const cut = arriving.filter((upload) => !isMine(upload));
  const active = work.uploads.filter((upload) => !upload.given_up && !cut.includes(upload));
  const outdated = work.pages.filter((page) => page.outdated).length;
  const left = total(active, (upload) => upload.pages - upload.done);
  // Finished uploads leave the list, so the first one of this run is remembered.
  const first = useRef(Infinity);
  first.current = Math.min(active.length ? first.current : Infinity, ...active.map(({ id }) => id));
  const done = work.pages.filter((page) => page.upload >= first.current).length;
  const isSending = arriving.length > cut.length;
  const stop = html`<button onClick=${() => stopUploads(work)}>Stop</button>`;
  return html`<div class="notes">
    ${
      active.length > 0 &&
      html`<${Note} kind="busy">
        <label>
          ${isSending ? `Sending: ${percent(active)}%` : `Marking: ${plural(left, "page")} to go`}
          <progress max="100" value=${isSending ? percent(active) : (100 * done) / (done + left || 1)} />
        </label>
        ${stop}
      <//>`
    }
    ${outdated > 0 && html`<p class="notice" role="status">Marking again: ${plural(outdated, "page")} to go</p>`}
    ${
      cut.length > 0 &&
      html`<${Note} kind="warning">
        <p>Only ${percent(cut)}% of ${which(cut)} has arrived. If nothing is still sending it, choose
          it again, and it carries on from there.</p>
        <button onClick=${() => addPages(work)}>Choose again</button>${stop}
      <//>`
    }
    ${
      givenUp.length > 0 &&
      html`<${Note} kind="warning">
        <p>glunum stopped several times while it was marking ${which(givenUp)}. A smaller copy may work.</p>
        <button onClick=${() => act("POST", `${path}/retry`)}>Try again</button>${stop}
      <//>`
    }
    ${state.trouble && html`<${Note} kind="error"><p>${sentence(state.trouble)}</p><//>`}
    ${
      work.notices.length > 0 &&
      html`<${Note} kind="warning">
        <p>${work.notices.map(sentence).join(" ")}</p>
        <button onClick=${() => act("DELETE", `${path}/notices`)}>OK</button>
      <//>`
    }
  </div>`;
}
