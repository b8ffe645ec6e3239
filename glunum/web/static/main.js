// Taking files in, and wiring the page together.

import { call, upload } from "./api.js";
import { check } from "./check.js";
import { $, complain, draw, forget, pages, plural, problemsWhere, show, showTotals } from "./pages.js";

const MOST_BYTES = 400e6;
const AT_A_TIME = 3;
const waiting = [];
const toCome = new Map(); // for each upload under way
let done = 0;

function showProgress() {
  const left = waiting.length + [...toCome.values()].reduce((sum, count) => sum + count, 0);
  $("#busy").hidden = !toCome.size;
  $("#busy span").textContent = `Marking: ${plural(left, "page")} to go`;
  Object.assign($("#busy progress"), { max: done + left || 1, value: done });
  if (!toCome.size) done = 0;
}

async function send(job) {
  const { file, options, alone } = job;
  try {
    if (file.size > MOST_BYTES) throw new Error(`larger than ${MOST_BYTES / 1e6} MB`);
    let first = true;
    for await (const page of upload(file, options)) {
      if (!page.id) throw new Error(page.error);
      const card = show(page);
      page.warnings.forEach(complain);
      if (alone && first) card.scrollIntoView({ block: "end" });
      first = false;
      done += 1;
      toCome.set(job, page.to_come);
      showProgress();
    }
  } catch (error) {
    complain(`${options.name}: ${error.message}`);
  }
  toCome.delete(job);
  sendMore();
}

function sendMore() {
  while (waiting.length && toCome.size < AT_A_TIME) {
    const job = waiting.shift();
    toCome.set(job, 1);
    queueMicrotask(() => send(job));
  }
  showProgress();
}

// Each file comes with its path. The server sees all the paths first, to tell whose each file is.
async function add(files) {
  await loaded;
  $("#messages").replaceChildren();
  const choices = { pupil: $("#pupil").value.trim(), name_by: $("#name-by").value };
  try {
    const { batch, wanted } = await call("POST", "batches", files.map(({ path }) => path));
    for (const { file, path } of files.filter((_, index) => wanted[index])) {
      waiting.push({ file, options: { name: path, batch, ...choices }, alone: files.length === 1 });
    }
  } catch (error) {
    complain(error.message);
  }
  sendMore();
}

async function filesIn(entry) {
  if (entry.isFile) return [{ file: await new Promise((...settle) => entry.file(...settle)), path: entry.fullPath.slice(1) }];
  const [reader, files] = [entry.createReader(), []];
  for (let batch; (batch = await new Promise((...settle) => reader.readEntries(...settle))).length; ) {
    for (const child of batch) files.push(...(await filesIn(child)));
  }
  return files.sort((one, other) => one.path.localeCompare(other.path, undefined, { numeric: true }));
}

const named = (file) => ({ file, path: file.name });
for (const [button, input] of [["#take", "#camera"], ["#choose", "#files"]]) {
  $(button).onclick = () => $(input).click();
  $(input).onchange = ({ target }) => {
    add([...target.files].map(named));
    target.value = "";
  };
}
document.ondragover = (event) => {
  event.preventDefault();
  document.body.classList.add("dropping");
};
document.ondragleave = () => document.body.classList.remove("dropping");
document.ondrop = (event) => {
  event.preventDefault();
  document.body.classList.remove("dropping");
  const dropped = [...event.dataTransfer.items].filter((item) => item.kind === "file").map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry ? filesIn(entry) : named(item.getAsFile());
  });
  Promise.all(dropped).then((files) => add(files.flat()), (error) => complain(error.message));
};
onbeforeunload = (event) => {
  if (toCome.size) event.preventDefault();
};

$("#review").onclick = () => check(problemsWhere((problem) => problem.verdict === "unsure"), 0, true);
$("#pages").onclick = ({ target }) => {
  const { id, number } = target.closest(".sheet button")?.dataset ?? {};
  if (id) check(problemsWhere((_, page) => page.id === Number(id)), Number(number), false);
};
$("#clear").onclick = () => {
  if (!confirm("Forget all pages and corrections? Download what you need first.")) return;
  call("DELETE", "pages").then(() => forget([...pages.keys()]), (error) => complain(error.message));
};

// The token is in a cookie by now, and should not linger in the address bar or the history.
history.replaceState(null, "", location.pathname);
const loaded = call("GET", "pages").then(
  (answer) => {
    answer.pages.forEach(draw);
    showTotals();
  },
  (error) => complain(error.message),
);
