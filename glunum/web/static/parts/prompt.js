// The one dialog that asks for a name, a choice, a roster or leave to delete.

import { call } from "../api.js";
import { go, save, update } from "../state.js";
import { Dialog, html, Icon, plural, sentence } from "../ui.js";
import { choose } from "../uploads.js";
import { useEffect, useState } from "../vendor/hooks.js";

// `submit` gets the fields' values by name. If it throws, the dialog stays and says why.
export const ask = (prompt) => update({ prompt });

export function askName(title, value, path) {
  const submit = (values) => save("PATCH", path, values);
  ask({ title, fields: [{ name: "name", label: "Name", value }], confirm: "Rename", submit });
}

// Afterwards it goes to `exit`, if what was deleted is what the screen showed.
export function askToDelete({ title, text, path, exit, confirm = "Delete", first = () => {} }) {
  const submit = async () => {
    first();
    await (exit ? call : save)("DELETE", path);
    if (exit) go(exit);
  };
  ask({ title, text: `${text} This cannot be undone.`, confirm, isDangerous: true, submit });
}

export async function namesIn(text) {
  return text.trim() ? (await call("POST", "roster", { text })).names : [];
}

function Roster({ name, label, value = "", onError }) {
  const [text, setText] = useState(value);
  const [names, setNames] = useState([]);
  useEffect(() => {
    let isCurrent = true;
    const read = () => namesIn(text).catch(() => []);
    const timer = setTimeout(() => read().then((found) => isCurrent && setNames(found)), 200);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [text]);
  const open = async () => {
    const [chosen] = await choose({ accept: ".csv,.tsv,.txt,.xlsx,.xls", multiple: false });
    try {
      setText((await call("POST", "roster", chosen.file)).names.join("\n"));
      onError(null);
    } catch (error) {
      onError(error);
    }
  };
  return html`<label>${label}
      <textarea name=${name} rows="7" value=${text} spellcheck=${false}
        placeholder="One name to a line, in the order that you stack their pages"
        onInput=${({ target }) => setText(target.value)} />
    </label>
    <div class="row spread">
      <button type="button" onClick=${open}><${Icon} name="upload" />From a CSV or Excel file</button>
      <span class="quiet" role="status">${names.length > 0 && plural(names.length, "pupil")}</span>
    </div>`;
}

function Field({ field, onError }) {
  const { name, label, type = "text", value, options, ...limits } = field;
  if (type === "roster") return html`<${Roster} ...${field} onError=${onError} />`;
  const control = options
    ? html`<select name=${name} required>
        ${options.map(([key, text]) => html`<option value=${key}>${text}</option>`)}
      </select>`
    : html`<input name=${name} type=${type} defaultValue=${value} required maxlength="200"
        autocomplete="off" onFocus=${({ target }) => target.select()} ...${limits} />`;
  return html`<label>${label}${control}</label>`;
}

export function Prompt({ title, text, fields = [], confirm, isDangerous, submit }) {
  const [error, setError] = useState(null);
  const [progress] = useState({ isSaving: false });
  const close = () => update({ prompt: null });
  const onSubmit = async (event) => {
    event.preventDefault();
    if (progress.isSaving) return;
    progress.isSaving = true;
    try {
      await submit(Object.fromEntries(new FormData(event.target)));
      close();
    } catch (failure) {
      progress.isSaving = false;
      setError(failure);
    }
  };
  return html`<${Dialog} class="prompt" aria-labelledby="prompt-title" onClose=${close}>
    <form onSubmit=${onSubmit}>
      <h2 id="prompt-title">${title}</h2>
      ${text && html`<p>${text}</p>`}
      ${fields.map((field) => html`<${Field} field=${field} onError=${setError} />`)}
      ${error && html`<p class="error" role="alert">${sentence(error.message)}</p>`}
      <div class="row end">
        <button type="button" onClick=${close}>Cancel</button>
        <button class=${isDangerous ? "primary danger" : "primary"}>${confirm}</button>
      </div>
    </form>
  <//>`;
}
