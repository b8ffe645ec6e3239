// The first screen, and a class's.

import { call } from "../api.js";
import { addPages } from "../parts/actions.js";
import { ask, askName, askToDelete, namesIn } from "../parts/prompt.js";
import { go, save } from "../state.js";
import { day, Heading, html, Icon, Menu, plural } from "../ui.js";
import { useEffect } from "../vendor/hooks.js";

const RECENT = 3;
const ROSTER = { name: "roster", label: "Pupils", type: "roster" };

function newClass() {
  ask({
    title: "New class",
    fields: [{ name: "name", label: "Name", placeholder: "Year 3" }, ROSTER],
    confirm: "Create",
    submit: async ({ name, roster }) => {
      go(`/class/${(await call("POST", "classes", { name, pupils: await namesIn(roster) })).id}`);
    },
  });
}

function newAssignment(home) {
  const today = new Date(Date.now() - 60e3 * new Date().getTimezoneOffset());
  ask({
    title: "New assignment",
    fields: [
      { name: "name", label: "Name", value: `Homework ${home.assignments.length + 1}` },
      { name: "date", label: "Date", type: "date", value: today.toISOString().slice(0, 10) },
    ],
    confirm: "Create",
    submit: async (values) => {
      go(`/assignment/${(await call("POST", `classes/${home.id}/assignments`, values)).id}/pages`);
    },
  });
}

const Assignment = ({ id, name, date, pages, to_check, isQuick }) =>
  html`<li><a class="line" href="#/assignment/${id}${isQuick ? "/pages" : ""}">
    <span><strong>${name}</strong><small>${!isQuick && `${day(date)} · `}${plural(pages, "page")}</small></span>
    ${to_check > 0 && html`<span class="pill unsure">${to_check} to check</span>`}
    <${Icon} name="next" />
  </a></li>`;

const ClassCard = ({ home }) =>
  html`<section class="card">
    <a class="line title" href="#/class/${home.id}">
      <span><h3>${home.name}</h3><small>${plural(home.pupils.length, "pupil")} · ${plural(home.assignments.length, "assignment")}</small></span>
      <${Icon} name="next" />
    </a>
    <ul class="lines">${home.assignments.slice(0, RECENT).map((each) => html`<${Assignment} ...${each} />`)}</ul>
    <button class="plain" onClick=${() => newAssignment(home)}><${Icon} name="add" />New assignment</button>
  </section>`;

export function Home({ view }) {
  useEffect(() => {
    document.title = "glunum";
  }, []);
  const classes = view.classes.filter((each) => !each.quick);
  const quick = view.classes.find((each) => each.quick)?.assignments[0];
  return html`<section class="hero ${classes.length ? "brief" : ""}">
      <div>
        <h1>Mark a page of arithmetic from a photo</h1>
        <p>glunum ticks what is right, crosses what is wrong, and asks you about the rest. Your
          photos and marks stay on the computer that runs it.</p>
        <div class="row">
          <button class="primary large" onClick=${() => addPages(null, { camera: true })}><${Icon} name="camera" />Take a photo</button>
          <button class="large" onClick=${() => addPages(null)}><${Icon} name="upload" />Choose files</button>
        </div>
        <p class="quiet wide-only">Or drop photos, PDFs, zips or folders anywhere here.</p>
      </div>
      <ul class="sample" aria-hidden="true">
        <li>36 + 27 = <i>63</i><span class="badge right"><${Icon} name="right" /></span></li>
        <li>7 × 8 = <i>54</i><span class="badge wrong"><${Icon} name="wrong" /></span><b>56</b></li>
        <li>72 ÷ 9 = <i>8</i><span class="badge right"><${Icon} name="right" /></span></li>
      </ul>
    </section>
    ${quick?.pages > 0 && html`<ul class="card lines"><${Assignment} ...${quick} isQuick /></ul>`}
    <div class="row spread section">
      <h2>Classes</h2>
      <button onClick=${newClass}><${Icon} name="add" />New class</button>
    </div>
    ${
      classes.length
        ? html`<div class="cards">${classes.map((home) => html`<${ClassCard} key=${home.id} home=${home} />`)}</div>`
        : html`<div class="card empty">
            <p>To mark a whole class, make one and paste its roster. A scanned stack is then dealt to
              the pupils, and you check one question at a time.</p>
            <p class="quiet">Have you marked here before? <a href="#/devices">Get your markbook back</a>.</p>
          </div>`
    }`;
}

export function Class({ view: home }) {
  const path = `classes/${home.id}`;
  const hasRoster = home.pupils.some((pupil) => pupil.listed);
  const enrol = () =>
    ask({
      title: "The roster",
      text: "A stack of pages is dealt in this order. A pupil whom you leave out keeps their work.",
      fields: [
        {
          ...ROSTER,
          value: home.pupils
            .filter((each) => each.listed || !hasRoster)
            .map(({ name }) => name)
            .join("\n"),
        },
      ],
      confirm: "Save",
      submit: async ({ roster }) =>
        save("PUT", `${path}/roster`, { pupils: await namesIn(roster) }),
    });
  const remove = () =>
    askToDelete({
      title: `Delete ${home.name}?`,
      text: "Its pupils, assignments, photos and marks are removed.",
      exit: "/",
      path,
    });
  const items = [
    ["Rename this class", () => askName("Rename this class", home.name, path)],
    ["Delete this class", remove, "danger"],
  ];
  const pupil = ({ id, name, listed }, at) =>
    html`<li><a class="line" href="#/pupil/${id}">
      <span class="number">${listed > 0 && at + 1}</span>
      <span>${name}${hasRoster && !listed && html`<small>Not on the roster</small>`}</span>
      <${Icon} name="next" />
    </a></li>`;
  return html`<${Heading} title=${home.name} up=${["#/", "Start"]}>
      <button class="primary" onClick=${() => newAssignment(home)}><${Icon} name="add" />New assignment</button>
      <${Menu} label="More for this class" items=${items} />
    <//>
    <div class="columns">
      <section>
        <div class="row section"><h2>Assignments</h2></div>
        ${
          home.assignments.length
            ? html`<ul class="card lines">${home.assignments.map((each) => html`<${Assignment} ...${each} />`)}</ul>`
            : html`<p class="card empty">Make an assignment for each worksheet or homework, and add its pages there.</p>`
        }
      </section>
      <section>
        <div class="row spread section">
          <h2>${plural(home.pupils.length, "pupil")}</h2>
          <button onClick=${enrol}>Edit the roster</button>
        </div>
        ${
          home.pupils.length
            ? html`<ul class="card lines">${home.pupils.map(pupil)}</ul>`
            : html`<p class="card empty">Paste the roster, or open the list that your school's system exports.</p>`
        }
      </section>
    </div>`;
}
