// What can be done to a page, a pupil or an assignment, wherever it is offered.

import { call, download } from "../api.js";
import { nameOf } from "../marks.js";
import { act, complain, go, save, say, state } from "../state.js";
import { day, html, Menu } from "../ui.js";
import { add, choose, stopSending } from "../uploads.js";
import { ask, askName, askToDelete } from "./prompt.js";

const IN_THE_PDFS_FONT = /^[ -~\xa0-\xff]*$/;

// The choice lasts for this assignment alone, and no name is ever left behind for the next files.
export const nameBy = new Map();

export function addFiles(chosen, work, pupil) {
  return add(chosen, work?.id, { pupil, nameBy: nameBy.get(work?.id) });
}

export const addPages = async (work, { camera, pupil } = {}) =>
  addFiles(await choose({ camera }), work, pupil);

export function askPupil(page) {
  ask({
    title: "Whose page is this?",
    fields: [{ name: "pupil", label: "Name" }],
    confirm: "Save",
    submit: (values) => save("PATCH", `pages/${page.id}`, values),
  });
}

export function askToMerge(pupil, others, isOnTheirScreen) {
  ask({
    title: `Merge ${pupil.name}`,
    text: "All their pages go to the other pupil.",
    fields: [{ name: "into", label: "Into", options: others.map(({ id, name }) => [id, name]) }],
    confirm: "Merge",
    submit: async ({ into }) => {
      await (isOnTheirScreen ? call : save)("POST", `pupils/${pupil.id}/merge`, { into: +into });
      if (isOnTheirScreen) go(`/pupil/${into}`);
    },
  });
}

async function askToMove(work, page) {
  const { classes } = (await call("GET", "book")).view;
  const isOwn = (each) => each.id === work.class.id;
  const options = classes
    .sort((one, other) => isOwn(other) - isOwn(one))
    .flatMap((home) =>
      home.assignments.map(({ id, name, date }) => [
        id,
        home.quick ? name : `${home.name}: ${name}, ${day(date)}`,
      ]),
    )
    .filter(([id]) => id !== work.id);
  if (!options.length) throw new Error("there is no other assignment: make one in a class first");
  ask({
    title: "Move this page",
    fields: [{ name: "to", label: "To", options }],
    confirm: "Move",
    submit: async ({ to }) => {
      await save("PATCH", `pages/${page.id}`, { assignment: +to });
      go(`/assignment/${work.id}/pages`);
      say(state.undo.label);
    },
  });
}

export function PageMenu({ work, page, more = [] }) {
  const pupil = work.pupils.find(({ id }) => id === page.pupil);
  const others = work.pupils.filter((other) => other !== pupil);
  const remove = () =>
    askToDelete({
      title: "Delete this page?",
      text: "Its photo and its marks are removed.",
      path: `pages/${page.id}`,
      first: () => go(`/assignment/${work.id}/pages`),
    });
  const items = [
    ...more,
    pupil && [
      `Rename ${pupil.name}`,
      () => askName("Rename this pupil", pupil.name, `pupils/${pupil.id}`),
    ],
    pupil && others.length && ["Merge with another pupil", () => askToMerge(pupil, others)],
    pupil && [`All of ${pupil.name}'s work`, () => go(`/pupil/${pupil.id}`)],
    ["Give this page to someone else", () => askPupil(page)],
    ["Move to another assignment", () => askToMove(work, page).catch(complain)],
    ["Delete this page", remove, "danger"],
  ];
  return html`<${Menu} label="More for ${nameOf(work, page)}'s page" items=${items} />`;
}

// A PDF's own fonts have Western letters only, and this device has the fonts for its user's names.
async function letteredNames(pupils) {
  const form = new FormData();
  for (const { id, name } of pupils.filter((pupil) => !IN_THE_PDFS_FONT.test(pupil.name))) {
    const canvas = document.createElement("canvas");
    const [pen, font] = [canvas.getContext("2d"), "bold 64px system-ui, sans-serif"];
    const width = Object.assign(pen, { font }).measureText(name).width + 8;
    Object.assign(canvas, { width, height: 96 });
    Object.assign(pen, { fillStyle: "white" }).fillRect(0, 0, width, 96);
    Object.assign(pen, { font, fillStyle: "black" }).fillText(name, 0, 70);
    form.append(id, await new Promise((resolve) => canvas.toBlob(resolve)));
  }
  return form;
}

export function DownloadMenu({ work }) {
  const get = (file, ending) => async () => {
    say("Preparing the download…");
    const form = file === "marked.pdf" ? await letteredNames(work.pupils) : undefined;
    const name = (work.class.quick ? "glunum" : `${work.class.name} ${work.name}`) + ending;
    await download(`${file}?assignment=${work.id}`, name, form).catch(complain);
  };
  const items = [
    ["Marked pages to print (PDF)", get("marked.pdf", ".pdf")],
    ["Spreadsheet", get("marks.xlsx", ".xlsx")],
    ["Marked pages as pictures", get("marked.zip", " marked.zip")],
    ["Corrections, for fine-tuning", get("corrections.zip", " corrections.zip")],
  ];
  return html`<${Menu} label="Download" icon="download" showsLabel items=${items} />`;
}

export function stopUploads(work) {
  stopSending(work.id);
  return act("DELETE", `assignments/${work.id}/uploads`);
}

export function AssignmentMenu({ work }) {
  const [path, first] = [`assignments/${work.id}`, () => stopSending(work.id)];
  const edit = () =>
    ask({
      title: "Name and date",
      fields: [
        { name: "name", label: "Name", value: work.name },
        { name: "date", label: "Date", type: "date", value: work.date },
      ],
      confirm: "Save",
      submit: (values) => save("PATCH", path, values),
    });
  const clear = () =>
    askToDelete({
      title: "Clear all pages?",
      text: `Uploads stop, and every photo and mark in ${work.name} is removed.`,
      path: `pages?assignment=${work.id}`,
      confirm: "Clear all",
      first,
    });
  const remove = () =>
    askToDelete({
      title: `Delete ${work.name}?`,
      text: "Its photos, its marks and its key are removed.",
      exit: `/class/${work.class.id}`,
      path,
      first,
    });
  const items = [
    !work.class.quick && ["Change the name or date", edit],
    ["Clear all", clear, "danger"],
    !work.class.quick && ["Delete this assignment", remove, "danger"],
  ];
  return html`<${Menu} label="More for this assignment" items=${items} />`;
}
