// The stack as it came in, with the top of each page beside its pupil's name.

import { grouped, pageLink, problemsOf, scoreOf } from "../marks.js";
import { addPages, askPupil, nameBy, PageMenu } from "../parts/actions.js";
import { Camera } from "../parts/camera.js";
import { ask } from "../parts/prompt.js";
import { act, save, update } from "../state.js";
import { html, Icon, Note, plural, Score, sentence } from "../ui.js";
import { useState } from "../vendor/hooks.js";

const NAMINGS = {
  auto: "a file, or a folder of numbered pages",
  folder: "each folder",
  file: "each file",
  page: "each page of a PDF",
};
const SOMEONE_NEW = "new";
const FEW = 60;

function askToDeal(work) {
  ask({
    title: "Deal the whole stack again",
    text: "The pages go to the roster's pupils in order, whoever has them now.",
    fields: [
      {
        name: "each",
        label: "Pages for each pupil",
        type: "number",
        value: work.pages_each,
        min: 1,
        max: 30,
      },
    ],
    confirm: "Deal",
    submit: ({ each }) => save("POST", `assignments/${work.id}/deal`, { pages_each: +each }),
  });
}

function Whose({ work, page }) {
  const onChange = ({ target }) => {
    const pupil = target.value;
    if (pupil === SOMEONE_NEW) return askPupil(page);
    act("PATCH", `pages/${page.id}`, { pupil: +pupil || null }).finally(update);
  };
  // Hundreds of pages that each listed hundreds of pupils would freeze the tab.
  const [isWanted, setWanted] = useState(false);
  const pupils = work.pupils.filter(
    ({ id }) => isWanted || work.pupils.length <= FEW || id === page.pupil,
  );
  const want = () => setWanted(true);
  return html`<select aria-label="Whose page" onFocus=${want} onPointerDown=${want} class=${page.pupil ? null : "wanting"} value=${page.pupil ?? ""} onChange=${onChange}>
    <option value="">Whose is this?</option>
    ${pupils.map(({ id, name }) => html`<option key=${id} value=${id}>${name}</option>`)}
    <option value=${SOMEONE_NEW}>Someone else…</option>
  </select>`;
}

function Row({ work, page, count, hasRoster }) {
  const source = page.name + (page.page > 1 ? `, page ${page.page}` : "");
  const isLoose = (other) => other.id > page.id && other.marks && (other.dealt || !other.pupil);
  const canDealOn = hasRoster && page.pupil && work.pages.some(isLoose);
  const dealOn = () => act("POST", `assignments/${work.id}/deal`, { after: page.id });
  const isDouble = hasRoster && page.pupil && count > work.pages_each;
  return html`<li class="card ${page.error ? "failed" : ""}">
    ${
      page.error
        ? html`<p class="top error">${sentence(page.error)}</p>`
        : html`<a class="top" href=${pageLink(work.id, page.id)} aria-label="Open ${source}">
            <img src="api/pages/${page.id}/top?turns=${page.marks.turns}" alt="" loading="lazy" />
          </a>`
    }
    <div class="row">
      ${page.error && !page.pupil ? html`<strong class="fill">Not marked</strong>` : html`<${Whose} work=${work} page=${page} />`}
      ${page.marks && html`<${Score} ...${scoreOf(problemsOf([page]))} />`}
      <${PageMenu} work=${work} page=${page} more=${[canDealOn && ["Deal the rest from here", dealOn]]} />
    </div>
    <div class="row spread">
      <small>${source}${isDouble && html` · <span class="open">This pupil has ${count} pages</span>`}</small>
      ${isDouble && canDealOn && !page.dealt && html`<button class="link" onClick=${dealOn}>Deal the rest from here</button>`}
    </div>
    ${page.marks?.warning && html`<small class="open">${sentence(page.marks.warning)}</small>`}
  </li>`;
}

function Invitation({ work, hasRoster }) {
  return html`<div class="card empty dropzone">
    <h2>Add the pupils' pages</h2>
    <p>${
      hasRoster
        ? `A scanned stack is dealt to the roster in order, ${plural(work.pages_each, "page")} each. A file with a pupil's name goes to that pupil.`
        : "Pupils are named after their files, and you can rename them afterwards."
    }</p>
    <div class="row">
      <button class="primary large" onClick=${() => addPages(work)}><${Icon} name="upload" />Choose files</button>
      <button class="large" onClick=${() => addPages(work, { camera: true })}><${Icon} name="camera" />Take a photo</button>
    </div>
    <p class="quiet">Photos, PDFs, zips and folders can also be dropped here. For word problems,${" "}
      <a href="#/assignment/${work.id}/key">add the sheet and your key</a>.</p>
  </div>`;
}

export function Pages({ work }) {
  const hasRoster = work.pupils.some((pupil) => pupil.listed);
  const byPupil = grouped(
    work.pages.filter((page) => page.marks),
    (page) => page.pupil,
  );
  const dealt = work.pages.filter((page) => page.dealt).map(({ id }) => id);
  const missing = work.pupils.filter(({ id, listed }) => listed && !byPupil.has(id));
  const confirm = () => act("POST", `assignments/${work.id}/names`, { pages: dealt });
  return html`<${Camera} work=${work} />
    ${!work.pages.length && !work.uploads.length && html`<${Invitation} work=${work} hasRoster=${hasRoster} />`}
    ${
      dealt.length > 0 &&
      html`<${Note} kind="warning">
        <p>These were dealt in the roster's order. Compare each name with its page. If someone was
          away, put the first wrong name right, and deal the rest from there.</p>
        <button class="primary" onClick=${confirm}>The names are right</button>
      <//>`
    }
    ${
      hasRoster &&
      !dealt.length &&
      missing.length > 0 &&
      byPupil.has(null) &&
      html`<${Note} kind="warning">
        <p>The files of ${plural(byPupil.get(null).length, "page")} name no one pupil. Choose whose they are, or deal them to those who have none.</p>
        <button onClick=${() => act("POST", `assignments/${work.id}/deal`, { after: 0 })}>Deal in order</button>
      <//>`
    }
    <ul class="stack">
      ${work.pages.map(
        (page) => html`<${Row} key=${page.id} work=${work} page=${page} hasRoster=${hasRoster}
          count=${byPupil.get(page.pupil)?.length} />`,
      )}
    </ul>
    ${
      hasRoster
        ? work.pages.length > 0 &&
          html`<div class="row spread section">
            <p class="quiet fill">${missing.length ? `No page from ${missing.map(({ name }) => name).join(", ")}.` : "Everyone has a page."}</p>
            <button onClick=${() => askToDeal(work)}>Deal again</button>
          </div>`
        : html`<label class="row quiet naming">In the next files, a pupil is
            <select value=${nameBy.get(work.id) ?? "auto"} onChange=${({ target }) => nameBy.set(work.id, target.value)}>
              ${Object.entries(NAMINGS).map(([key, text]) => html`<option value=${key}>${text}</option>`)}
            </select>
          </label>`
    }`;
}
