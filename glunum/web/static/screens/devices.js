// Carrying a markbook to another browser, getting one back, and deleting it.

import { call } from "../api.js";
import { ask, askToDelete } from "../parts/prompt.js";
import { complain } from "../state.js";
import { day, Heading, html, Icon, Note, plural, sentence } from "../ui.js";
import { useEffect, useState } from "../vendor/hooks.js";

const START = ["#/", "Start"];

// The key should not linger in the address bar or the history.
async function join(key) {
  await call("POST", "join", { key });
  history.replaceState(null, "", location.pathname);
  location.reload();
}

const holdsWork = ({ classes }) => classes.some((each) => !each.quick || each.assignments[0].pages);

function Link() {
  const [link, setLink] = useState(null);
  const renew = () =>
    ask({
      title: "Make a new link?",
      text: "The old link stops working, and every other device needs the new one.",
      confirm: "Make a new link",
      submit: async () => setLink(await call("POST", "link?new")),
    });
  if (!link) {
    return html`<div class="row"><button class="primary" onClick=${() => call("POST", "link").then(setLink, complain)}>Show the code and link</button></div>`;
  }
  return html`${link.lan && html`<img class="code" src=${link.code} alt="A QR code of the link" />`}
    <input aria-label="This markbook's link" readonly value=${link.link} onFocus=${({ target }) => target.select()} />
    ${!link.lan && html`<${Note}><p>This link works only on this computer. For a phone, start the server with <code>glunum serve --lan</code>, and come back here.</p><//>`}
    <div class="row"><button onClick=${renew}>Make a new link</button></div>`;
}

export function Devices() {
  const erase = () =>
    askToDelete({
      title: "Delete everything?",
      text: "Every class, pupil, photo and mark in this markbook is removed, on all its devices.",
      confirm: "Delete everything",
      path: "book",
      exit: "/",
    });
  return html`<${Heading} title="Devices and privacy" up=${START} />
    <div class="prose">
      <section class="card">
        <h2>Carry on from another device</h2>
        <p>Each browser has its own markbook. Open this one's link on another device, and the two
          share it. Anyone who has the link can see and change your pupils' work.</p>
        <${Link} />
      </section>
      <section class="card">
        <h2>Get a markbook back</h2>
        <p>If a browser's cookies were cleared, nothing is lost. Open the link from another of your
          devices, or the last link that <code>glunum serve</code> printed, which lists every markbook.</p>
      </section>
      <section class="card">
        <h2>What is kept</h2>
        <p>Names, marks and a reduced copy of each photo stay on the computer that runs glunum until
          you delete them. A photo's location is not kept, and nothing is sent anywhere else.</p>
        <div class="row"><button class="danger" onClick=${erase}>Delete everything</button></div>
      </section>
    </div>`;
}

export function Join({ view, route: [, key] }) {
  const [error, setError] = useState(null);
  const open = () => join(key).catch(setError);
  useEffect(() => {
    if (!holdsWork(view)) open();
  }, [key]);
  return html`<${Heading} title="Open the linked markbook" up=${START} />
    <div class="prose">
      ${error && html`<${Note} kind="error"><p role="alert">${sentence(error.message)}</p><//>`}
      ${
        holdsWork(view) &&
        html`<section class="card">
          <p>This browser has a markbook already. It is kept, but to come back to it you will need${" "}
            <a href="#/devices">its own link</a>, or the one that the server printed.</p>
          <div class="row"><button class="primary" onClick=${open}>Open the linked one</button></div>
        </section>`
      }
    </div>`;
}

export function Owner({ route: [, owner] }) {
  const [{ books, error }, setFound] = useState({});
  useEffect(() => {
    call("POST", "books", { owner }).then(setFound, (failure) => setFound({ error: failure }));
  }, [owner]);
  const line = ({ key, classes, pages, changed }) =>
    html`<li><button class="line" onClick=${() => join(key).catch(complain)}>
      <span><strong>${classes.join(", ") || "Quick marking"}</strong><small>${plural(pages, "page")} · last changed ${day(changed)}</small></span>
      <${Icon} name="next" />
    </button></li>`;
  return html`<${Heading} title="Markbooks on this server" detail="Choose one to open it in this browser." up=${START} />
    <div class="prose">
      ${error && html`<${Note} kind="error"><p role="alert">${sentence(error.message)}</p><//>`}
      ${books && (books.length ? html`<ul class="card lines">${books.map(line)}</ul>` : html`<p class="card empty">Nothing has been marked here yet.</p>`)}
    </div>`;
}
