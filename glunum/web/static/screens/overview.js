// The grid of pupils by questions.

import {
  grouped,
  pageLink,
  problemsOf,
  questionLink,
  questionsOf,
  rowsOf,
  scoreOf,
  VERDICTS,
} from "../marks.js";
import { addPages } from "../parts/actions.js";
import { check } from "../parts/check.js";
import { Badge, html, plural, Score } from "../ui.js";

function Share({ problems }) {
  const { right, asked, to_check } = scoreOf(problems);
  if (to_check) return html`<span class="open" title="${to_check} to check">?</span>`;
  return asked ? `${Math.round((100 * right) / asked)}%` : "";
}

export function Overview({ work }) {
  const questions = questionsOf(work);
  const whose = ({ page }) => page.pupil ?? -page.id;
  const columns = questions.map((question) => grouped(question.problems, whose));
  const skipped = work.pages.filter((page) => page.marks?.skipped.length).length;
  const cell = (row, question, at) =>
    html`<td class=${question.number ? null : "others"}>${(columns[at].get(row.key) ?? []).map(
      (problem) => html`<button tabindex="-1" title="${problem.text} ${VERDICTS[problem.verdict]}"
        onClick=${() => check(question.problems, question.problems.indexOf(problem))}>
        <${Badge} verdict=${problem.verdict} />
      </button>`,
    )}</td>`;
  const line = (row) => {
    if (!row.pages.length) {
      return html`<tr key=${row.key} class="absent">
        <th scope="row"><a href="#/pupil/${row.pupil}">${row.name}</a></th>
        <td colspan=${questions.length + 1}>
          <button class="link" aria-label="Add a page for ${row.name}" onClick=${() => addPages(work, { pupil: row.pupil })}>Add a page</button>
        </td>
      </tr>`;
    }
    const warned = row.pages.find((page) => page.marks.warning);
    return html`<tr key=${row.key}>
      <th scope="row"><a href=${pageLink(work.id, row.pages[0].id)} title=${row.name}>${row.name}</a></th>
      <td class="total"><${Score} ...${scoreOf(problemsOf(row.pages))} />${
        warned &&
        html`<a class="dot" href=${pageLink(work.id, warned.id)} title=${warned.marks.warning} aria-label="A page has a warning" />`
      }</td>
      ${questions.map((question, at) => cell(row, question, at))}
    </tr>`;
  };
  return html`<div class="card grid" tabindex="0" role="region" aria-label="Pupils by questions">
      <table>
        <thead><tr>
          <th scope="col">Pupil</th>
          <th scope="col" class="total">Score</th>
          ${questions.map(
            (question) => html`<th scope="col" class=${question.number ? null : "others"}>
              <a href=${questionLink(work, question)} title=${question.title}>${question.number ?? "Others"}</a>
            </th>`,
          )}
        </tr></thead>
        <tbody>${rowsOf(work).map(line)}</tbody>
        <tfoot><tr>
          <th scope="row">Right</th>
          <td class="total"><${Share} problems=${problemsOf(work.pages)} /></td>
          ${questions.map(({ number, problems }) => html`<td>${number && html`<${Share} problems=${problems} />`}</td>`)}
        </tr></tfoot>
      </table>
    </div>
    <p class="legend">
      ${["right", "wrong", "blank", "unsure"].map((verdict) => html`<span><${Badge} verdict=${verdict} />${VERDICTS[verdict]}</span>`)}
    </p>
    ${skipped > 0 && html`<p class="legend">glunum skipped some writing with digits on ${plural(skipped, "page")}. Each page shows where, and lets you add it.</p>`}`;
}
