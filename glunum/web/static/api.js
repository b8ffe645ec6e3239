// Requests to the server. Every failure becomes an error whose message says what to do next.

const NO_ANSWER =
  "glunum is not answering, so this may not have been saved: check that it is running, and try again";
const PATIENCE = { GET: 20e3, PUT: 300e3 };

export class RequestError extends Error {
  // The status is 0 if no answer came.
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

async function request(method, path, body, read) {
  const isRaw = body === undefined || body instanceof Blob || body instanceof FormData;
  const isDownload = /\.(pdf|zip|xlsx)\?/.test(path);
  const options = {
    method,
    body: isRaw ? body : JSON.stringify(body),
    headers: isRaw ? {} : { "Content-Type": "application/json" },
    signal: isDownload ? undefined : AbortSignal.timeout(PATIENCE[method] ?? 60e3),
  };
  let response;
  try {
    response = await fetch(`api/${path}`, options);
    if (response.ok) return await read(response);
  } catch {
    throw new RequestError(NO_ANSWER, 0);
  }
  const answer = await response.json().catch(() => ({}));
  const otherwise = response.status === 413 ? "that is too large: send less at a time" : NO_ANSWER;
  throw new RequestError(answer.error ?? otherwise, response.status);
}

export const call = (method, path, body) => request(method, path, body, (answer) => answer.json());

// Not a plain link, which would save an error in place of the file.
export async function download(path, name, form) {
  const content = await request(form ? "POST" : "GET", path, form, (answer) => answer.blob());
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60e3);
}
