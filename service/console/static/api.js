// One token's calls to the public routes.

const RETRY_SECONDS = [0.5, 2, 4];
const NO_ANSWER = "The server does not answer. Check that it is running, and try again.";

class Problem extends Error {
  constructor(status, { detail, errors = [] }) {
    super(detail);
    Object.assign(this, { status, errors });
  }
}

export const pause = (seconds) => new Promise((resume) => setTimeout(resume, seconds * 1000));

export const refusal = (key, detail) =>
  new Problem(422, { detail, errors: [{ pointer: `/${key}`, detail }] });

export function named(kind, name) {
  // A browser takes `.` and `..` for steps in the path, however they are encoded.
  if (/^\.{0,2}$/.test(name)) throw refusal("name", "Give a name.");
  return `${kind}/${encodeURIComponent(name)}`;
}

/** For `catch`: what is not there is undefined. */
export function unlessGone(problem) {
  if (problem.status !== 404) throw problem;
}

// crypto.randomUUID is missing on plain http, which is how a table's own network is served.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class Api {
  /** The keys of POSTs that got no answer: pressing the button again must not order twice. */
  #unanswered = new Map();

  constructor(token, signal) {
    Object.assign(this, { token, signal });
  }

  get = (path, query, signal) => this.#json("GET", path, { query, signal });
  put = (path, body, query) => this.#json("PUT", path, { body, query });
  patch = (path, body) => this.#json("PATCH", path, { body });
  delete = (path) => this.#json("DELETE", path, {});
  file = async (path) => (await this.#send("GET", path, {})).blob();

  /** A POST that changes nothing. With a key, the server would keep each reply for a day. */
  ask = (path, body) => this.#json("POST", path, { body });

  async post(path, body = {}) {
    const order = path + JSON.stringify(body);
    const key = this.#unanswered.get(order) ?? newKey();
    this.#unanswered.delete(order);
    for (const seconds of [...RETRY_SECONDS, null]) {
      try {
        return await this.#json("POST", path, { body, key });
      } catch (problem) {
        if (![0, 502, 503, 504].includes(problem.status) || this.signal.aborted) throw problem;
        if (seconds === null) {
          if (!(body instanceof Blob)) this.#unanswered.set(order, key);
          throw problem;
        }
        await pause(seconds);
      }
    }
  }

  async #json(method, path, options) {
    const response = await this.#send(method, path, options);
    return response.status === 204 ? null : response.json().catch(unanswered);
  }

  async #send(method, path, { body, query = {}, key, signal = this.signal }) {
    const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value));
    const headers = { Authorization: `Bearer ${this.token}` };
    if (key) headers["Idempotency-Key"] = key;
    if (body && !(body instanceof Blob)) {
      headers["Content-Type"] = "application/json";
      body = JSON.stringify(body);
    }
    const address = `v1/${path}?${search}`.replace(/\?$/, "");
    const response = await fetch(address, { method, headers, body, signal }).catch(unanswered);
    if (response.ok) return response;
    // A proxy in the way answers with a page of its own.
    const fallback = { detail: `The server answered ${response.status} ${response.statusText}.` };
    throw new Problem(response.status, await response.json().catch(() => fallback));
  }
}

function unanswered() {
  throw new Problem(0, { detail: NO_ANSWER });
}
