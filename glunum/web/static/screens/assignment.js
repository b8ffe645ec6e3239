// An assignment: its heading and tabs, round whichever view of it is open.

import { pageLink, pagesInOrder } from "../marks.js";
import { AssignmentMenu, addPages, DownloadMenu } from "../parts/actions.js";
import { Check, CheckButton } from "../parts/check.js";
import { Progress } from "../parts/progress.js";
import { go, state, update } from "../state.js";
import { day, Heading, html, Icon, Note, plural } from "../ui.js";
import { useEffect } from "../vendor/hooks.js";
import { Key } from "./key.js";
import { Overview } from "./overview.js";
import { Page } from "./page.js";
import { Pages } from "./pages.js";
import { Questions } from "./questions.js";

const TABS = {
  overview: ["Overview", Overview],
  questions: ["By question", Questions],
  pages: ["Pages", Pages],
  key: ["Key", Key],
};

// Photo in, marks out.
function useLonePage(work) {
  const { awaited } = state;
  useEffect(() => {
    if (!awaited || work.uploads.some((upload) => upload.id === awaited)) return;
    const pages = work.pages.filter((page) => page.upload === awaited);
    update({ awaited: null });
    if (work.class.quick && pages.length === 1 && pages[0].marks)
      go(pageLink(work.id, pages[0].id));
  });
}

function Tabs({ work, tab, part }) {
  const pages = pagesInOrder(work);
  const open = tab in TABS ? tab : "overview";
  const View = pages.length || open === "key" ? TABS[open][1] : Pages;
  const doubtful = pages.filter((page) => page.dealt || !page.pupil).length;
  const failed = work.pages.length - pages.length;
  const wants = {
    pages: doubtful + failed + pages.filter((page) => page.marks.warning).length,
    key: work.questions.filter((each) => each.doubt).length,
  };
  const home = work.class;
  const detail = [
    !home.quick && day(work.date),
    plural(pages.length, "page"),
    failed && `${failed} not marked`,
  ];
  return html`<${Heading} title=${work.name} detail=${detail.filter(Boolean).join(" · ")}
      up=${home.quick ? ["#/", "Start"] : [`#/class/${home.id}`, home.name]}>
      <${CheckButton} pages=${pages} />
      <button class="touch-only" aria-label="Take a photo" onClick=${() => addPages(work, { camera: true })}><${Icon} name="camera" /></button>
      <button aria-label="Add pages" onClick=${() => addPages(work)}><${Icon} name="add" /><span class="wide-only">Add pages</span></button>
      ${pages.length > 0 && html`<${DownloadMenu} work=${work} />`}
      <${AssignmentMenu} work=${work} />
    <//>
    <nav class="tabs" aria-label="Views">
      ${Object.entries(TABS).map(
        ([
          name,
          [label],
        ]) => html`<a href="#/assignment/${work.id}/${name}" aria-current=${name === open ? "page" : null}>
          ${label}${wants[name] > 0 && html`<span class="dot" role="img" aria-label="needs a look" />`}
        </a>`,
      )}
    </nav>
    <${Progress} work=${work} />
    ${
      open === "overview" &&
      doubtful > 0 &&
      html`<${Note} kind="warning">
        <p>The names of ${plural(doubtful, "page")} are not confirmed, so a score may be another child's.</p>
        <a class="button" href="#/assignment/${work.id}/pages">Check the names</a>
      <//>`
    }
    <${View} work=${work} part=${part} />`;
}

export function Assignment({ view: work, route: [, , tab, part] }) {
  useLonePage(work);
  return html`${tab === "page" ? html`<${Page} key=${part} work=${work} id=${+part} />` : html`<${Tabs} work=${work} tab=${tab} part=${part} />`}
    ${state.check && html`<${Check} work=${work} ...${state.check} />`}`;
}
