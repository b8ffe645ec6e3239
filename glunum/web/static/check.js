// The dialog that steps through problems and corrects them.

import { call } from "./api.js";
import { $, SIGNS, pages, show } from "./pages.js";

const dialog = $("#check");
let queue = [];
let at = 0;
let goesOn = false;
// Set until the next crop shows, so that a double tap does not judge a problem unseen.
let busy = false;

const path = () => `pages/${queue[at].id}/problems/${queue[at].number}`;
const tell = (message) => ($("#check-message").textContent = message);

export function check(problems, start, advancing) {
  [queue, goesOn] = [problems, advancing];
  dialog.showModal();
  goTo(start);
}

async function goTo(index) {
  if (index < 0 || index >= queue.length) return;
  at = index;
  busy = true;
  dialog.ariaBusy = "true";
  const page = pages.get(queue[at].id);
  const problem = page.problems[queue[at].number];
  $("#check-title").textContent = `${page.pupil}: ${at + 1} of ${queue.length}`;
  $("#check-title").focus();
  $("#text").value = problem.text;
  $("#crop").src = `api/${path()}/picture`;
  $("#previous").disabled = at === 0;
  $("#next").disabled = at === queue.length - 1;
  for (const button of $("#verdicts").children) button.ariaPressed = String(button.value === problem.verdict);
  $("#suggestions").replaceChildren();
  tell(problem.note ? `Note: ${problem.note}.` : "");
  try {
    const pause = new Promise((resolve) => setTimeout(resolve, 200));
    const [{ suggestions }] = await Promise.all([call("GET", path()), $("#crop").decode(), pause]);
    if (at === index) $("#suggestions").replaceChildren(...suggestions.map(suggestionButton));
  } catch (error) {
    if (at === index) tell(error.message);
  }
  if (at === index) [busy, dialog.ariaBusy] = [false, "false"];
}

function suggestionButton({ text, verdict }, index) {
  const button = document.createElement("button");
  const key = Object.assign(document.createElement("kbd"), { textContent: index + 1 });
  button.append(`${SIGNS[verdict]} ${text} `, key);
  button.className = verdict;
  button.dataset.key = index + 1;
  button.onclick = () => correct({ text });
  return button;
}

async function correct(edit) {
  if (busy) return;
  busy = true;
  const { number } = queue[at];
  try {
    const page = await call("PATCH", path(), edit);
    show(page);
    busy = false;
    if (page.problems[number].verdict === "unsure") tell(`Saved. This needs your verdict too: ${page.problems[number].note}.`);
    else if (goesOn && at + 1 < queue.length) goTo(at + 1);
    else dialog.close();
  } catch (error) {
    busy = false;
    tell(`Not saved: ${error.message}`);
  }
}

$("#verdicts").onclick = ({ target }) => {
  const verdict = target.closest("button")?.value;
  const text = $("#text").value;
  const edited = text !== pages.get(queue[at].id).problems[queue[at].number].text;
  if (verdict) correct(edited ? { text, verdict } : { verdict });
};
$("#reading").onsubmit = (event) => {
  event.preventDefault();
  correct({ text: $("#text").value });
};
$("#previous").onclick = () => goTo(at - 1);
$("#next").onclick = () => goTo(at + 1);
$("#close").onclick = () => dialog.close();

dialog.onkeydown = (event) => {
  if (event.target === $("#text") || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const key = event.key.toLowerCase();
  const button = [...dialog.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key);
  if (button) button.click();
  else if (key === "arrowleft") goTo(at - 1);
  else if (key === "arrowright") goTo(at + 1);
  else if (key === "e") $("#text").select();
  else return;
  event.preventDefault();
};
