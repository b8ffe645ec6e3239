// One pupil: scores over time, and what goes wrong again and again.

import { pageLink } from "../marks.js";
import { askToMerge } from "../parts/actions.js";
import { askName, askToDelete } from "../parts/prompt.js";
import { day, Heading, html, Icon, Maths, Menu, plural, Score, sentence } from "../ui.js";

const MOST_BARS = 24;

const isScored = ({ score }) => score.asked > 0 && !score.to_check;
const shareOf = ({ score }) => Math.round((100 * score.right) / score.asked);

function Chart({ work }) {
  const bar = (each) => {
    const value = isScored(each) ? `${shareOf(each)}%` : "?";
    return html`<a href=${pageLink(each.assignment, each.page)} tabindex="-1" title="${each.name}, ${day(each.date)}"
      class=${isScored(each) ? null : "unsure"} style=${{ "--share": isScored(each) ? value : "100%" }}>
      <span>${value}</span>
    </a>`;
  };
  return html`<figure class="card chart" aria-hidden="true">
    <div class=${work.length > 8 ? "bars many" : "bars"}>${work.map(bar)}</div>
    <figcaption class="row spread"><small>${day(work[0].date)}</small><small>${work.length > 1 && day(work.at(-1).date)}</small></figcaption>
  </figure>`;
}

export function Pupil({ view: pupil }) {
  const { work, slips, others, class: home } = pupil;
  const path = `pupils/${pupil.id}`;
  const up = home.quick ? ["#/", "Start"] : [`#/class/${home.id}`, home.name];
  const scored = work.filter(isScored);
  const mean = Math.round(scored.reduce((sum, each) => sum + shareOf(each), 0) / scored.length);
  const remove = () =>
    askToDelete({
      title: `Delete ${pupil.name}?`,
      text: "All their photos and marks are removed.",
      exit: up[0],
      path,
    });
  const items = [
    others.length && ["Merge with another pupil", () => askToMerge(pupil, others, true)],
    ["Delete this pupil", remove, "danger"],
  ];
  const result = (each) =>
    html`<li><a class="line" href=${pageLink(each.assignment, each.page)}>
      <span><strong>${each.name}</strong><small>${day(each.date)}</small></span>
      <${Score} ...${each.score} /><${Icon} name="next" />
    </a></li>`;
  const slip = ({ name, count, examples }) =>
    html`<li class="line slip">
      <span>
        <strong>${sentence(name)}</strong>
        <span class="row">${examples.map((each) => html`<a href=${pageLink(each.assignment, each.page)}><${Maths} text=${each.text} /></a>`)}</span>
      </span>
      <span class="pill wrong">${count} times</span>
    </li>`;
  return html`<${Heading} title=${pupil.name} up=${up}
      detail=${scored.length > 0 && `${mean}% on average in ${plural(scored.length, "checked assignment")}`}>
      <button onClick=${() => askName("Rename this pupil", pupil.name, path)}>Rename</button>
      <${Menu} label="More for this pupil" items=${items} />
    <//>
    <div class="columns">
      <section>
        <div class="row section"><h2>Scores over time</h2></div>
        ${
          work.length
            ? html`<${Chart} work=${work.slice(-MOST_BARS)} /><ul class="card lines">${[...work].reverse().map(result)}</ul>`
            : html`<p class="card empty">Their scores will be here once an assignment has a page of theirs.</p>`
        }
      </section>
      <section>
        <div class="row section"><h2>Repeated slips</h2></div>
        ${slips.length ? html`<ul class="card lines">${slips.map(slip)}</ul>` : html`<p class="card empty">No slip has come up twice.</p>`}
      </section>
    </div>`;
}
