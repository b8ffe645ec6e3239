// One question at a time: every pupil's answer side by side, with one tap for those that agree.

import { median } from "../geometry.js";
import { answersTo, isUnsure, nameOf, questionLink, questionsOf, VERDICTS } from "../marks.js";
import { check } from "../parts/check.js";
import { act, go, oneAtATime, update } from "../state.js";
import { Badge, html, Icon, Maths, plural, sentence, useKeys } from "../ui.js";
import { useLayoutEffect, useRef } from "../vendor/hooks.js";

const KEYS = { right: "r", wrong: "w", blank: "b" };
const [marking, leaping] = [oneAtATime(() => update()), oneAtATime()];

const send = (problems, verdict) =>
  act("POST", "corrections", { problems: problems.map(({ id }) => id), verdict });

function Crop({ work, problem, problems, isOnItsOwn }) {
  const name = nameOf(work, problem.page);
  return html`<li>
    <button class="picture" aria-label="Open ${name}'s answer" onClick=${() => check(problems, problems.indexOf(problem))}>
      <img src="api/problems/${problem.id}/picture" alt="" loading="lazy" />
    </button>
    <div class="row">
      <${Badge} verdict=${problem.verdict} /><span class="name">${name}</span>
      ${
        isOnItsOwn &&
        ["right", "wrong"].map(
          (verdict) => html`<button class="verdict ${verdict}" aria-label="${name}: ${verdict}"
            aria-pressed=${problem.verdict === verdict} onClick=${() => send([problem], verdict)}>
            <${Icon} name=${verdict} />
          </button>`,
        )
      }
    </div>
  </li>`;
}

function Group({ work, group: { text, problems, wasUnsure }, isNext }) {
  const notes = new Set(problems.map(({ own, text }) => own.text === text && own.note));
  const [note] = notes.size === 1 ? notes : [];
  const shapes = problems.map(
    ({ strip: [, left, top, right, bottom] }) => (right - left) / (bottom - top),
  );
  const style = {
    "--shape": Math.max(1, Math.min(12, median(shapes))),
    "--count": problems.length,
  };
  const isBlank = problems.every((problem) => problem.own.verdict === "blank");
  const title = isBlank ? "No answer" : text ? html`<${Maths} text=${text} />` : "Not read";
  return html`<section class="card group ${isNext ? "next" : ""}" style=${style}>
    <header>
      <div>
        <h3>${wasUnsure && text && html`<span class="quiet">Perhaps </span>`}${title}</h3>
        <small>${plural(problems.length, "answer")}${note && ` · ${sentence(note)}`}</small>
      </div>
      <div class="verdicts">
        ${Object.entries(KEYS).map(
          ([
            verdict,
            key,
          ]) => html`<button class="verdict ${verdict}" onClick=${() => send(problems, verdict)}
            aria-pressed=${problems.every((problem) => problem.verdict === verdict)}>
            <${Icon} name=${verdict} /><span>${VERDICTS[verdict]}</span><kbd aria-hidden="true">${key}</kbd>
          </button>`,
        )}
      </div>
    </header>
    <ul class="crops">
      ${problems.map(
        (
          problem,
        ) => html`<${Crop} key=${problem.id} work=${work} problem=${problem} problems=${problems}
          isOnItsOwn=${wasUnsure && problems.length > 1} />`,
      )}
    </ul>
  </section>`;
}

export function Questions({ work, part }) {
  const questions = questionsOf(work);
  const needsALook = (question) => question.problems.some(isUnsure);
  const question =
    questions.find(({ key }) => key === part) ?? questions.find(needsALook) ?? questions[0];
  const at = questions.indexOf(question);
  const [strip, list] = [useRef(), useRef()];
  const groups = question ? answersTo(question) : [];
  const next = groups.find(needsALook);
  const open = (other) => other && go(questionLink(work, other));
  const later = [...questions.slice(at + 1), ...questions.slice(0, at)].find(needsALook);

  useLayoutEffect(() => {
    // Or checking its last answer would turn to another question.
    if (question && question.key !== part) location.replace(questionLink(work, question));
    const chip = strip.current?.children[at];
    strip.current?.scrollTo({ left: chip.offsetLeft - strip.current.clientWidth / 2 });
  }, [question?.key, part]);

  const markNext = (verdict) =>
    marking.run(async () => {
      if (!next) return;
      const element = list.current.querySelector(".next");
      const { top } = element.getBoundingClientRect();
      // A key never marks what is out of sight.
      if (top < 0 || top > innerHeight - 160) return element.scrollIntoView({ block: "center" });
      await send(next.problems.filter(isUnsure), verdict);
      requestAnimationFrame(() =>
        list.current?.querySelector(".next")?.scrollIntoView({ block: "nearest" }),
      );
    });
  useKeys({
    ...Object.fromEntries(
      Object.entries(KEYS).map(([verdict, key]) => [key, () => markNext(verdict)]),
    ),
    ArrowLeft: () => open(questions[at - 1]),
    ArrowRight: () => open(questions[at + 1]),
    c: () => leaping.run(() => open(later)),
  });

  if (!question)
    return html`<p class="card empty">No problems were found on these pages. Open a page to add them by hand.</p>`;
  return html`<nav class="chips" ref=${strip} aria-label="Questions">
      ${questions.map(
        (
          each,
        ) => html`<a href=${questionLink(work, each)} class=${needsALook(each) ? "unsure" : null}
          aria-current=${each === question ? "page" : null} tabindex=${each === question ? 0 : -1}>
          ${each.number ?? "Others"}${needsALook(each) && html`<span class="dot" role="img" aria-label="to check" />`}
        </a>`,
      )}
    </nav>
    <div class="question">
      <div>
        <h2>${question.number ? `Question ${question.number}` : "Other problems"}</h2>
        <p>
          ${question.title && html`<${Maths} text=${question.title} /> `}
          ${question.answer && html`<span class="quiet">Key: </span><${Maths} text=${question.answer} /> `}
          ${question.doubt && html`<a href="#/assignment/${work.id}/key">Check the key</a>`}
          ${!question.number && html`<span class="quiet">These match no question that the class shares.</span>`}
        </p>
      </div>
      <div class="actions">
        <button aria-label="Previous question" aria-disabled=${at === 0} onClick=${() => open(questions[at - 1])}><${Icon} name="back" /></button>
        <button aria-label="Next question" aria-disabled=${at === questions.length - 1} onClick=${() => open(questions[at + 1])}><${Icon} name="next" /></button>
        <button class=${later && !next ? "primary" : null} aria-disabled=${!later} onClick=${() => leaping.run(() => open(later))}>Next to check<kbd aria-hidden="true">c</kbd></button>
      </div>
    </div>
    <div class="groups" ref=${list} key=${question.key} aria-busy=${marking.isBusy}>
      ${groups.map((group) => html`<${Group} key=${group.key} work=${work} group=${group} isNext=${group === next} />`)}
    </div>`;
}
