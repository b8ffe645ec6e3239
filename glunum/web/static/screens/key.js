// The sheet and its key as glunum read it, in which answers are added, moved, retyped or removed.

import { median } from "../geometry.js";
import { ARROWS, Board, shifted, styleOf, within } from "../parts/board.js";
import { ask, askToDelete } from "../parts/prompt.js";
import { act, save } from "../state.js";
import { html, Icon, Maths, Menu, plural, sentence, useKeys } from "../ui.js";
import { useRef, useState } from "../vendor/hooks.js";

const LEAST_MOVE = 4; // screen pixels

function SheetForm({ work, onDone }) {
  const [status, setStatus] = useState({});
  const hasSheet = work.frames.length > 0;
  const onSubmit = (event) => {
    event.preventDefault();
    if (status.isBusy) return;
    const form = new FormData();
    for (const [role, file] of new FormData(event.target)) if (file.name) form.append(role, file);
    setStatus({ isBusy: true });
    save("PUT", `assignments/${work.id}/sheet`, form).then(onDone, (error) => setStatus({ error }));
  };
  return html`<form class="card sheet-form" onSubmit=${onSubmit}>
    <h2>${hasSheet ? "Change the sheet or the key" : "Mark against your own answers"}</h2>
    <p>${
      hasSheet
        ? "The key is read afresh, so answers that you typed into it are lost. Your corrections of pupils' marks stay."
        : "Sums are marked without a key. With the blank worksheet and a copy that you have filled in, word problems, tables and clocks are marked too, and every pupil has the same numbered questions."
    }</p>
    <label>The blank sheet <small>A PDF, or a straight photo of each page.${hasSheet && " Leave it out to keep the present one."}</small>
      <input type="file" name="blank" multiple required=${!hasSheet} />
    </label>
    <label>Your filled-in copy <small>It can be left out if the sheet has only sums.</small>
      <input type="file" name="key" multiple />
    </label>
    ${status.error && html`<p class="error" role="alert">${sentence(status.error.message)}</p>`}
    <div class="row">
      <button class="primary" aria-disabled=${status.isBusy}>${status.isBusy ? "Reading…" : "Read the sheet"}</button>
      ${hasSheet && html`<button type="button" onClick=${onDone}>Cancel</button>`}
    </div>
  </form>`;
}

// A finger moves only the chosen box, so that it can still scroll over the others.
function Place({ question, place, isChosen, onChoose }) {
  const [moved, setMoved] = useState(null);
  const drag = useRef();
  const keep = async () => {
    drag.current = null;
    if (moved) await act("PATCH", `questions/${question.id}`, { place: moved });
    setMoved((now) => (now === moved ? null : now));
  };
  const onPointerDown = (event) => {
    if (!isChosen && event.pointerType !== "mouse") return;
    drag.current = {
      x: event.clientX,
      y: event.clientY,
      isResizing: event.target.matches(".handle"),
    };
    event.currentTarget.setPointerCapture(event.pointerId);
  };
  const onPointerMove = ({ clientX, clientY, currentTarget: { parentElement: board } }) => {
    if (!drag.current) return;
    const [across, down] = [clientX - drag.current.x, clientY - drag.current.y];
    if (!moved && Math.hypot(across, down) < LEAST_MOVE) return;
    setMoved(
      shifted(
        place,
        [across / board.clientWidth, down / board.clientHeight],
        drag.current.isResizing,
      ),
    );
  };
  const onKeyDown = (event) => {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    setMoved(shifted(moved ?? place, ARROWS[event.key], event.shiftKey));
  };
  return html`<button class="box ${question.doubt ? "unsure" : ""}" style=${styleOf(moved ?? place)}
    aria-label="The place of answer ${question.number}. Arrow keys move it, and with Shift they resize it."
    aria-pressed=${isChosen} onClick=${onChoose} onPointerDown=${onPointerDown} onPointerMove=${onPointerMove}
    onPointerUp=${keep} onPointerCancel=${keep} onKeyDown=${onKeyDown} onKeyUp=${({ key }) => ARROWS[key] && keep()}>
    <span class="tag">${question.number}</span>${isChosen && html`<span class="handle" />`}
  </button>`;
}

function Answer({ question, isChosen, onChoose }) {
  const { id, number, sum, answer, doubt, typed } = question;
  const [draft, setDraft] = useState(null);
  const retype = async (text) => {
    if (await act("PATCH", `questions/${id}`, { answer: text })) setDraft(null);
  };
  const source = typed ? "Typed by you" : answer ? null : "Marked by arithmetic";
  return html`<li id="answer-${id}" class="line answer ${isChosen ? "chosen" : ""} ${doubt ? "unsure" : ""}">
    <span class="number">${number}</span>
    <div>
      <div class="row">
        <span class="fill">${sum && html`<${Maths} text=${sum} />`}</span>
        <input aria-label="Answer ${number}" value=${draft ?? answer ?? ""} maxlength="200" autocomplete="off"
          autocapitalize="off" spellcheck=${false} onFocus=${onChoose}
          onInput=${({ target }) => setDraft(target.value)} onChange=${({ target }) => retype(target.value)} />
        ${doubt && answer && !typed && html`<button onClick=${() => draft === null && retype(answer)}>Keep</button>`}
      </div>
      ${doubt ? html`<small class="open">${sentence(doubt)}</small>` : source && html`<small>${source}</small>`}
    </div>
    <button class="plain" aria-label="Remove answer ${number}" onClick=${(event) => event.detail < 2 && act("DELETE", `questions/${id}`)}><${Icon} name="bin" /></button>
  </li>`;
}

function SheetPage({ work, frame: { id, size }, number }) {
  const [chosen, setChosen] = useState(null);
  const [isAdding, setAdding] = useState(false);
  const questions = work.questions.filter((question) => question.sheet_page === number);
  const places = questions.map(({ area }) => area.map((edge, at) => within(edge / size[at % 2])));
  const usual = places.length
    ? [median(places.map((p) => p[2] - p[0])), median(places.map((p) => p[3] - p[1]))]
    : [0.12, 0.04];
  const addAt = (place) => {
    setAdding(false);
    ask({
      title: "Add an answer to the key",
      fields: [{ name: "answer", label: "The right answer" }],
      confirm: "Add",
      submit: async ({ answer }) => {
        const body = { sheet_page: number, place, answer };
        setChosen((await save("POST", `assignments/${work.id}/questions`, body)).id);
      },
    });
  };
  const pick = (question) => {
    setChosen(question.id);
    if (matchMedia("(width > 860px)").matches)
      document.getElementById(`answer-${question.id}`).scrollIntoView({ block: "nearest" });
  };
  useKeys({ Escape: () => setAdding(false) });
  return html`<div class="beside">
    <div class="picture">
      <div class="row spread tools">
        <small>${isAdding ? "Tap the answer's place, or drag across it." : "Choose a box, and drag it to move it."}</small>
        <button aria-pressed=${isAdding} onClick=${() => setAdding(!isAdding)}>${isAdding ? "Cancel" : html`<${Icon} name="add" />Add an answer`}</button>
      </div>
      <${Board} src="api/frames/${id}" size=${size} label="Page ${number} of the key" isDrawing=${isAdding} usual=${usual} onBox=${addAt}>
        ${questions.map(
          (
            question,
            at,
          ) => html`<${Place} key=${question.id} question=${question} place=${places[at]}
            isChosen=${question.id === chosen} onChoose=${() => pick(question)} />`,
        )}
      <//>
    </div>
    <ol class="card lines">
      ${questions.map(
        (
          question,
        ) => html`<${Answer} key=${question.id} question=${question} isChosen=${question.id === chosen}
          onChoose=${() => setChosen(question.id)} />`,
      )}
    </ol>
  </div>`;
}

export function Key({ work }) {
  const [isChanging, setChanging] = useState(false);
  if (isChanging || !work.frames.length) {
    return html`<${SheetForm} key=${work.frames.length} work=${work} onDone=${() => setChanging(false)} />`;
  }
  const doubts = work.questions.filter((question) => question.doubt).length;
  const remove = () =>
    askToDelete({
      title: "Remove the sheet and its key?",
      text: "The pages are marked again by arithmetic alone, and your corrections stay.",
      path: `assignments/${work.id}/sheet`,
      confirm: "Remove",
    });
  const items = [
    ["Change the sheet or the key", () => setChanging(true)],
    ["Remove the sheet and its key", remove, "danger"],
  ];
  return html`<div class="question">
      <div>
        <h2>${plural(work.questions.length, "question")}${doubts > 0 && html` <span class="pill unsure">${doubts} to check</span>`}</h2>
        <p class="quiet">This is the key as glunum read it. When you change it, the class is marked again.</p>
      </div>
      <${Menu} label="More for the key" items=${items} />
    </div>
    ${work.frames.map((frame, at) => html`<${SheetPage} key=${frame.id} work=${work} frame=${frame} number=${at + 1} />`)}`;
}
