// The marked pages, and the totals above them.

import { call } from "./api.js";

export const SIGNS = { right: "✓", wrong: "✗", unsure: "?", blank: "□", none: "" };
export const $ = (selector, within = document) => within.querySelector(selector);
export const pages = new Map();
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function complain(message) {
  $("#messages").append(Object.assign(document.createElement("li"), { textContent: message }));
  $("#messages").scrollIntoView({ block: "center" });
}

function score(problems) {
  const count = (verdict) => problems.filter((problem) => problem.verdict === verdict).length;
  const unsure = count("unsure") ? `, ${count("unsure")} unsure` : "";
  return `${count("right")} of ${problems.length - count("none")} right${unsure}`;
}

export function problemsWhere(wanted) {
  return [...pages.values()].flatMap((page) =>
    (page.problems ?? []).flatMap((problem, number) => (wanted(problem, page) ? [{ id: page.id, number }] : [])),
  );
}

export function showTotals() {
  const unsure = problemsWhere((problem) => problem.verdict === "unsure").length;
  const failed = [...pages.values()].filter((page) => page.error).length;
  const parts = [plural(pages.size - failed, "page"), ...(failed ? [`${failed} not marked`] : [])];
  $("#summary").textContent = pages.size ? parts.join(", ") : "";
  $("#review").textContent = `Check ${unsure} unsure`;
  $("#review").hidden = !unsure;
  $("#downloads").hidden = !pages.size;
}

function newCard(page) {
  const card = $("#page").content.firstElementChild.cloneNode(true);
  card.id = `page-${page.id}`;
  $(".pupil", card).value = page.pupil;
  $(".file", card).textContent = page.file + (page.page > 1 ? `, page ${page.page}` : "");
  $(".pupil", card).onchange = ({ target }) =>
    call("PATCH", `pages/${page.id}`, { pupil: target.value }).then(show, (error) => {
      target.value = pages.get(page.id).pupil;
      complain(error.message);
    });
  $(".remove", card).onclick = () => {
    const hasWork = pages.get(page.id).problems?.length;
    if (hasWork && !confirm("Remove this page and its marks?")) return;
    call("DELETE", `pages/${page.id}`).then(() => forget([page.id]), (error) => complain(error.message));
  };
  if (page.error) {
    card.classList.add("failed");
    $(".sheet", card).remove();
  } else {
    const [width, height] = page.upright_size;
    Object.assign($("img", card), { width, height, src: `api/pages/${page.id}/picture` });
    page.problems.forEach((_, number) => {
      const button = document.createElement("button");
      Object.assign(button.dataset, { id: page.id, number });
      $(".sheet", card).append(button);
    });
    for (const place of page.skipped_places) {
      const outline = Object.assign(document.createElement("div"), { className: "skipped" });
      $(".sheet", card).append(placed(outline, place));
    }
  }
  $("#pages").append(card);
  return card;
}

function placed(element, [left, top, right, bottom]) {
  const percent = (share) => `${100 * share}%`;
  Object.assign(element.style, {
    left: percent(left), top: percent(top), width: percent(right - left), height: percent(bottom - top),
  });
  return element;
}

function drawMark(button, { text, verdict, expected, place }) {
  placed(button, place).className = verdict + (place[2] > 0.88 ? " at-edge" : "");
  button.setAttribute("aria-label", `${text}: ${verdict}${expected ? `, expected ${expected}` : ""}`);
  const textContent = `${SIGNS[verdict]} ${expected ?? ""}`.trim();
  button.replaceChildren(Object.assign(document.createElement("span"), { textContent }));
}

export function draw(page) {
  pages.set(page.id, page);
  const card = document.getElementById(`page-${page.id}`) ?? newCard(page);
  const found = page.problems?.length ? score(page.problems) : "No problems found";
  const skipped = page.skipped?.length && `${plural(page.skipped.length, "piece")} of writing skipped`;
  const remarks = [found, skipped, page.note].filter(Boolean).join("; ");
  $(".score", card).textContent = page.error ? `Not marked: ${page.error}` : remarks;
  card.querySelectorAll(".sheet button").forEach((button, number) => drawMark(button, page.problems[number]));
  return card;
}

export function show(page) {
  const card = draw(page);
  showTotals();
  return card;
}

export function forget(ids) {
  for (const id of ids) {
    pages.delete(id);
    document.getElementById(`page-${id}`).remove();
  }
  showTotals();
}
