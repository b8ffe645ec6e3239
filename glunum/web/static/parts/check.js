// Checking problems one at a time. Every control keeps its place from one problem to the next.

import { call } from "../api.js";
import { isUnsure, nameOf, problemsOf, VERDICTS } from "../marks.js";
import { oneAtATime, save, say, state, update } from "../state.js";
import { Badge, Dialog, html, Icon, Maths, Message, sentence, useKeys } from "../ui.js";
import { useEffect, useMemo, useRef, useState } from "../vendor/hooks.js";

const KEYS = { right: "r", wrong: "w", blank: "b", none: "n" };
const PREVIEW_AFTER = 150;

// In a queue, a mark leads on to the next problem.
export function check(problems, start = 0, isQueue = false) {
  update({ check: { ids: problems.map((problem) => problem.id), start, isQueue }, toast: null });
}

// It stays when all is checked, or what is below it would move under a finger.
export function CheckButton({ pages }) {
  const unsure = problemsOf(pages).filter(isUnsure);
  if (!problemsOf(pages).length) return null;
  return unsure.length
    ? html`<button class="primary lead" onClick=${() => check(unsure, 0, true)}>Check ${unsure.length}</button>`
    : html`<span class="button lead checked">All marked</span>`;
}

// Gives the words for how it was understood.
async function correct({ id }, correction) {
  await save("POST", "corrections", { problems: [id], ...correction });
  const now = !state.failure && problemsOf(state.view?.pages ?? []).find((each) => each.id === id);
  return now ? `Saved ${now.text || "it"} as ${VERDICTS[now.verdict].toLowerCase()}` : "Saved";
}

const cropOf = (id) => `api/problems/${id}/picture`;

// The answer to a request, and never that to an earlier one.
function useAnswer(path, delay = 0) {
  const [got, setGot] = useState({});
  useEffect(() => {
    if (!path) return;
    const fetchIt = () =>
      call("GET", path).then(
        (answer) => isCurrent && setGot({ path, answer }),
        (error) => isCurrent && setGot({ path, error }),
      );
    let isCurrent = true;
    const timer = setTimeout(fetchIt, delay);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [path]);
  return got.path === path ? got : {};
}

export function Outcome({ text, verdict, expected, note }) {
  return html`<${Badge} verdict=${verdict} />
    <span>
      <${Maths} text=${text || "No answer"} />
      ${expected && html` <span class="expected">should be <${Maths} text=${expected} /></span>`}
      ${note && html`<small>${sentence(note)}</small>`}
    </span>`;
}

export function Check({ work, ids, start, isQueue }) {
  const [at, setAt] = useState(start);
  const [draft, setDraft] = useState(null);
  const [message, setMessage] = useState(null);
  const [seen, setSeen] = useState(null); // the problem whose crop has arrived
  const gate = useMemo(() => oneAtATime(() => update()), []);
  const madeAt = useMemo(() => new Map(), []); // where each change was made
  const [input, title] = [useRef(), useRef()];
  const problems = problemsOf(work.pages);
  const problem = problems.find((each) => each.id === ids[at]);
  const typed = problem && draft?.trim() && draft !== problem.text ? draft : null;
  const reading = typed && `problems/${problem.id}/reading?text=${encodeURIComponent(typed)}`;
  const preview = useAnswer(reading, PREVIEW_AFTER);
  const suggestions = useAnswer(problem && `problems/${problem.id}`).answer?.suggestions ?? [];
  const isReady = !gate.isBusy && (!problem || seen === problem.id);

  const attempt = (work) =>
    gate.run(() => work().catch((error) => setMessage({ text: error.message, kind: "error" })));
  const store = async (correction) => {
    const before = state.undo?.id;
    const text = await correct(problem, correction);
    if (state.undo && state.undo.id !== before) madeAt.set(state.undo.id, at);
    setDraft(null);
    setMessage({ text });
    title.current?.focus();
  };
  const moveBy = (step) => {
    setDraft(null);
    setAt(Math.max(0, Math.min(at + step, ids.length - !isQueue)));
  };
  const decide = (correction) => {
    if (!problem || !isReady) return;
    attempt(async () => {
      await store({ ...(typed && { text: typed }), ...correction });
      if (isQueue) moveBy(1);
    });
  };
  const leave = (step) =>
    attempt(async () => {
      if (typed) await store({ text: typed });
      else setMessage(null);
      moveBy(step);
    });
  const saveReading = (event) => {
    event.preventDefault();
    if (problem) attempt(() => store({ text: draft ?? problem.text }));
  };
  const undo = () => {
    const change = state.undo;
    if (!madeAt.has(change?.id)) return;
    attempt(async () => {
      await save("DELETE", `changes/${change.id}`);
      setDraft(null);
      setAt(madeAt.get(change.id));
      setMessage({ text: `Undone. ${change.label}` });
    });
  };
  const close = async () => {
    update({ check: null });
    if (!typed) return;
    await correct(problem, { text: typed }).then(say, (error) =>
      say(`"${typed}" was not saved: ${error.message}`, "error"),
    );
  };
  const stopTyping = (event) => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    setDraft(null);
    title.current.focus();
  };

  useKeys(
    {
      ...Object.fromEntries(
        Object.entries(KEYS).map(([verdict, key]) => [key, () => decide({ verdict })]),
      ),
      ...Object.fromEntries(suggestions.map(({ text }, n) => [n + 1, () => decide({ text })])),
      e: () => input.current.select(),
      u: undo,
      ArrowLeft: () => leave(-1),
      ArrowRight: () => leave(1),
    },
    true,
  );

  const left = problems.filter((each) => isUnsure(each) && ids.includes(each.id)).length;
  const ending = left ? `${left} passed over, and still to check` : "All checked";
  const isOver = at === ids.length;
  const shown = typed ? preview.answer : problem;
  const trouble = typed && preview.error ? { text: preview.error.message, kind: "error" } : null;
  const status =
    trouble ?? (typed && message?.kind !== "error" ? { text: "Not saved yet" } : message);
  return html`<${Dialog} class="check" aria-labelledby="check-title" aria-busy=${!isReady} onClose=${close}>
    <header>
      <h2 id="check-title" ref=${title} tabindex="-1" autofocus>
        ${problem ? nameOf(work, problem.page) : "Checking"}
      </h2>
      <span class="quiet count">${!isOver && `${at + 1} of ${ids.length}`}</span>
      <button class="plain" aria-label="Close" onClick=${close}><${Icon} name="wrong" /></button>
    </header>
    <div class="evidence">
      <div class="crop ${problem ? "" : "empty"}">
        ${
          problem
            ? html`<img key=${problem.id} src=${cropOf(problem.id)} alt="The problem as it was written"
                onLoad=${() => setSeen(problem.id)} onError=${() => setSeen(problem.id)} />`
            : html`<strong>${isOver ? ending : "This problem is no longer here"}</strong>
                <button class="primary" onClick=${() => isReady && close()}>Done</button>`
        }
      </div>
      <div class="outcome" role="status">${shown && html`<${Outcome} ...${shown} />`}</div>
    </div>
    <div class="verdicts" inert=${!problem}>
      ${Object.entries(KEYS).map(
        ([verdict, key]) => html`<button class="verdict ${verdict}" aria-keyshortcuts=${key}
          aria-pressed=${problem?.verdict === verdict} onClick=${() => decide({ verdict })}>
          <${Icon} name=${verdict} /><span>${VERDICTS[verdict]}</span><kbd aria-hidden="true">${key}</kbd>
        </button>`,
      )}
    </div>
    <form class="row" inert=${!problem} onSubmit=${saveReading}>
      <input ref=${input} aria-label="What it says" value=${draft ?? problem?.text ?? ""} maxlength="300"
        placeholder="The whole problem, or only its answer" autocomplete="off" autocapitalize="off"
        spellcheck=${false} onKeyDown=${stopTyping}
        onInput=${({ target }) => {
          setDraft(target.value);
          setMessage(null);
        }} />
      <button>Save</button>
    </form>
    <p class="message ${status?.kind ?? "quiet"}" role="alert">
      ${status ? html`<${Message} text=${status.text} />` : problem && "Choose a mark, or type what it says. The answer alone will do."}
    </p>
    <div class="suggestions">
      ${suggestions.map(
        ({ text, verdict }, n) => html`<button onClick=${() => decide({ text })}>
          <${Badge} verdict=${verdict} /><${Maths} text=${text} /><kbd aria-hidden="true">${n + 1}</kbd>
        </button>`,
      )}
      ${
        problem?.corrected &&
        html`<button class="plain" onClick=${() => isReady && attempt(() => store({}))}>
          <${Icon} name="undo" />Back to glunum's own mark (${VERDICTS[problem.own.verdict].toLowerCase()})
        </button>`
      }
    </div>
    <footer>
      <button aria-disabled=${at === 0} onClick=${() => leave(-1)}><${Icon} name="back" />Back</button>
      <button aria-disabled=${!madeAt.has(state.undo?.id)} onClick=${undo}><${Icon} name="undo" />Undo</button>
      <button aria-disabled=${at === ids.length - !isQueue} onClick=${() => leave(1)}>Next<${Icon} name="next" /></button>
    </footer>
  <//>`;
}
