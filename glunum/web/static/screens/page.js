// One marked page: the photo with its marks, and the same as a list.

import { layOut, median, nearest } from "../geometry.js";
import { nameOf, pageLink, pagesInOrder, problemsOf, scoreOf } from "../marks.js";
import { addPages, DownloadMenu, PageMenu } from "../parts/actions.js";
import { Board, within } from "../parts/board.js";
import { CheckButton, check, Outcome } from "../parts/check.js";
import { Progress } from "../parts/progress.js";
import { act, go, oneAtATime } from "../state.js";
import { Heading, html, ICONS, Icon, Note, plural, sentence, useKeys } from "../ui.js";
import { useMemo, useState } from "../vendor/hooks.js";

const REACH = 0.03; // of a tap, as a share of the page's width
const adding = oneAtATime();

function Band({ band: [angle, left, top, right, bottom], end = right, ...attributes }) {
  return html`<rect x=${left} y=${top} width=${end - left} height=${bottom - top}
    rx=${Math.min(bottom - top, right - left) / 5} transform="rotate(${(angle * 180) / Math.PI})" ...${attributes} />`;
}

function Overlay({ size, problems, places, skipped, lit }) {
  const viewBox = `0 0 ${size[0]} ${size[1]}`;
  return html`<svg class="bands" viewBox=${viewBox} aria-hidden="true">
      ${problems.map(
        ({ id, verdict }, at) => html`<${Band} band=${places[at].band} end=${places[at].badge.end}
          class="${verdict} ${id === lit ? "lit" : ""}" />`,
      )}
      ${skipped.map((band) => html`<${Band} band=${band} class="skipped" />`)}
    </svg>
    <svg class="badges" viewBox=${viewBox} aria-hidden="true">
      ${problems.map(({ verdict }, at) => {
        const { x, y, radius } = places[at].badge;
        return html`<g class=${verdict} transform="translate(${x} ${y}) scale(${radius / 13})">
          <circle r="13" /><path d=${ICONS[verdict]} transform="translate(-12 -12)" />
        </g>`;
      })}
    </svg>`;
}

function Marked({ work, page }) {
  const { size, skipped, warning, turns } = page.marks;
  const [isAdding, setAdding] = useState(false);
  const [lit, setLit] = useState(null);
  const problems = problemsOf([page]);
  const strips = problems.map((problem) => problem.strip);
  const places = useMemo(() => layOut(strips, size), [page.marks]);
  const usual = strips.length
    ? [
        median(strips.map((s) => s[3] - s[1])) / size[0],
        median(strips.map((s) => s[4] - s[2])) / size[1],
      ]
    : [0.4, 0.06];

  const addAt = (place) =>
    adding.run(async () => {
      setAdding(false);
      const added = await act("POST", `pages/${page.id}/problems`, { place });
      if (added) check([added]);
    });
  const addSkipped = ([, left, top, right, bottom]) => {
    const margin = 0.2 * (bottom - top);
    const box = [left - margin, top - margin, right + margin, bottom + margin];
    addAt(box.map((edge, at) => within(edge / size[at % 2])));
  };
  const onTap = ([x, y]) => {
    const all = [...places, ...skipped.map((band) => ({ band }))];
    const at = nearest([x * size[0], y * size[1]], all, REACH * size[0]);
    if (at >= problems.length) addSkipped(skipped[at - problems.length]);
    else if (at >= 0) check(problems, at);
  };
  useKeys({ Escape: () => setAdding(false) });

  const line = (problem, at) => {
    const [light, dim] = [() => setLit(problem.id), () => setLit(null)];
    return html`<li key=${problem.id}>
      <button class="line outcome" onClick=${() => check(problems, at)}
        onMouseEnter=${light} onFocus=${light} onMouseLeave=${dim} onBlur=${dim}>
        <span class="number">${work.questions.find(({ id }) => id === problem.question)?.number ?? (!work.questions.length && at + 1)}</span>
        <${Outcome} ...${problem} />
        ${problem.corrected && html`<span class="pill">By you</span>`}
      </button>
    </li>`;
  };
  return html`${warning && html`<${Note} kind="warning"><p>${sentence(warning)}</p><//>`}
    <div class="beside">
      <div class="picture">
        <div class="row spread tools">
          <small>${isAdding ? "Tap the problem, or drag across it." : "Tap a problem to change its mark."}</small>
          <button aria-pressed=${isAdding} onClick=${() => setAdding(!isAdding)}>
            ${isAdding ? "Cancel" : html`<${Icon} name="add" />Add a problem`}
          </button>
        </div>
        <${Board} src="api/pages/${page.id}/picture?turns=${turns}" size=${size} label="The photographed page"
          onTap=${onTap} isDrawing=${isAdding} usual=${usual} onBox=${addAt}>
          <${Overlay} size=${size} problems=${problems} places=${places} skipped=${skipped} lit=${lit} />
        <//>
      </div>
      <div>
        ${problems.length > 0 && html`<ol class="card lines problems">${problems.map(line)}</ol>`}
        ${
          skipped.length > 0 &&
          html`<div class="card skipped">
            <p>glunum skipped ${plural(skipped.length, "piece")} of writing, outlined in dashes. If one is a problem, tap it to add it.</p>
            <div class="row">${skipped.map((piece, at) => html`<button onClick=${() => addSkipped(piece)}>Add piece ${at + 1}</button>`)}</div>
          </div>`
        }
      </div>
    </div>`;
}

export function Page({ work, id }) {
  const pages = pagesInOrder(work);
  const at = pages.findIndex((each) => each.id === id);
  const page = pages[at];
  const turn = (step) => page && pages[at + step] && go(pageLink(work.id, pages[at + step].id));
  useKeys({ ArrowLeft: () => turn(-1), ArrowRight: () => turn(1) });
  const up = [`#/assignment/${work.id}${work.class.quick ? "/pages" : ""}`, work.name];
  if (!page)
    return html`<${Heading} title="This page is no longer here" detail="It has been moved or deleted." up=${up} />`;

  const problems = problemsOf([page]);
  const { right, asked, to_check } = scoreOf(problems);
  const wrong = problems.filter(({ verdict }) => verdict === "wrong").length;
  const sofar = [right && `${right} right`, wrong && `${wrong} wrong`, `${to_check} to check`];
  const score = to_check
    ? sofar.filter(Boolean).join(" · ")
    : asked
      ? `${right} of ${asked} right`
      : "Not marked";
  return html`<${Heading} title=${nameOf(work, page)} up=${up} detail=${html`<strong class="result">${score}</strong>`}>
      <${CheckButton} pages=${[page]} />
      ${
        pages.length > 1 &&
        html`<button aria-label="Previous page" aria-disabled=${at === 0} onClick=${() => turn(-1)}><${Icon} name="back" /></button>
          <button aria-label="Next page" aria-disabled=${at === pages.length - 1} onClick=${() => turn(1)}><${Icon} name="next" /></button>`
      }
      ${
        work.class.quick > 0 &&
        html`<button aria-label="Take another photo" onClick=${() => addPages(work, { camera: true })}><${Icon} name="camera" /></button>
          <${DownloadMenu} work=${work} />`
      }
      <${PageMenu} work=${work} page=${page} />
    <//>
    <${Progress} work=${work} />
    <${Marked} work=${work} page=${page} />`;
}
