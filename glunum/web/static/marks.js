// An assignment's marks, arranged by pupil, by question and by answer.

export const VERDICTS = {
  right: "Right",
  wrong: "Wrong",
  blank: "Blank",
  unsure: "To check",
  none: "Not a problem",
};
const OTHERS = "others";
const REVIEW_ORDER = ["unsure", "wrong", "blank", "right", "none"];

export const isUnsure = (problem) => problem.verdict === "unsure";

export function scoreOf(problems) {
  const count = (verdict) => problems.filter((problem) => problem.verdict === verdict).length;
  return {
    right: count("right"),
    asked: problems.length - count("none"),
    to_check: count("unsure"),
  };
}

export function nameOf(work, page) {
  return work.pupils.find((pupil) => pupil.id === page.pupil)?.name ?? "No name";
}

// Each with its page.
export function problemsOf(pages) {
  return pages.flatMap((page) =>
    (page.marks?.problems ?? []).map((problem, at) => ({ ...problem, page, at })),
  );
}

// The roster in order, and then each page that is nobody's.
export function rowsOf(work) {
  const marked = grouped(
    work.pages.filter((page) => page.marks),
    (page) => page.pupil,
  );
  const pupils = work.pupils.map(({ id, name }) => {
    return { key: id, pupil: id, name, pages: marked.get(id) ?? [] };
  });
  const unnamed = marked.get(null) ?? [];
  return [...pupils, ...unnamed.map((page) => ({ key: -page.id, name: "No name", pages: [page] }))];
}

export const pagesInOrder = (work) => rowsOf(work).flatMap((row) => row.pages);

export function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

// The sheet's questions. Without a sheet, those that several pupils have, in their usual order.
export function questionsOf(work) {
  const problems = problemsOf(pagesInOrder(work));
  const own = grouped(problems, (problem) => problem.question);
  const questions = work.questions.map((question) => ({
    ...question,
    key: `${question.id}`,
    title: question.sum,
    problems: own.get(question.id) ?? [],
  }));
  if (!questions.length) {
    const whose = (problem) => problem.page.pupil ?? -problem.page.id;
    const least = Math.min(2, grouped(problems, whose).size);
    const place = (same) => same.map((each) => each.at).sort((a, b) => a - b)[same.length >> 1];
    const shared = [...grouped(problems, (problem) => problem.asks)]
      .filter(([, same]) => grouped(same, whose).size >= least)
      .sort(([, one], [, other]) => place(one) - place(other));
    shared.forEach(([title, same], at) => {
      questions.push({ key: `q${title}`, number: at + 1, title, problems: same });
    });
  }
  const placed = new Set(questions.flatMap((question) => question.problems));
  const others = problems.filter((problem) => !placed.has(problem));
  return others.length ? [...questions, { key: OTHERS, problems: others }] : questions;
}

// In the order of glunum's own marks, so that a person's never moves a group under their finger.
export function answersTo(question) {
  const wasUnsure = (problem) => problem.own.verdict === "unsure";
  const rank = ({ problems }) => REVIEW_ORDER.indexOf(problems[0].own.verdict);
  const keyOf = (problem) => {
    const isUnread = wasUnsure(problem) && !/\d|[<>]/.test(problem.text.split("=").at(-1));
    return `${wasUnsure(problem)} ${isUnread && question.number ? "" : problem.text}`;
  };
  return [...grouped(question.problems, keyOf)]
    .map(([key, problems]) => ({
      key,
      problems,
      text: key.slice(key.indexOf(" ") + 1),
      wasUnsure: wasUnsure(problems[0]),
    }))
    .sort((one, other) => rank(one) - rank(other) || other.problems.length - one.problems.length);
}

export const questionLink = (work, question) =>
  `#/assignment/${work.id}/questions/${encodeURIComponent(question.key)}`;
export const pageLink = (assignment, page) => `#/assignment/${assignment}/page/${page}`;
