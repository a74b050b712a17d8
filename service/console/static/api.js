// One token's calls to the public routes.

const RETRY_SECONDS = [0.5, 2, 4];
const PATIENCE_SECONDS = 20;
const PATIENCE_WITH_A_FILE_SECONDS = 300;
const NO_ANSWER = "The server does not answer. Check that it is running, and try again.";

class Problem extends Error {
  /** @param {number} status @param {Options} problem */
  constructor(status, { detail, errors = [], ...more }) {
    // A form's own `detail` lists its errors by the API's names for the fields.
    const isOfFields = more.code === "invalid_field" && errors.length > 0;
    super(isOfFields ? errors.map((error) => error.detail).join(" ") : detail);
    Object.assign(this, more, { status, errors });
  }
}

/** Fires `lost` when a call gets no answer, and `back` at the next one that does. */
export const connection = new EventTarget();
let answering = true;

function noteAnswer(answered) {
  if (answered === answering) return;
  answering = answered;
  connection.dispatchEvent(new Event(answered ? "back" : "lost"));
}

const NEVER = new Promise(() => {});

export const isUnanswered = (problem) => [0, 502, 503, 504].includes(problem?.status);

export const pause = (seconds) => new Promise((resume) => setTimeout(resume, seconds * 1000));

export const refusal = (key, detail) =>
  new Problem(422, { detail, errors: [{ pointer: `/${key}`, detail }] });

/** Thrown when the user says no to a question. It ends the action, and is not shown. */
export class Declined extends Error {}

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

/** Once `signal` ends the page, no call settles, so nothing late can show on the next page. */
export class Api {
  /** The keys of POSTs that got no answer: pressing the button again must not order twice. */
  #unanswered = new Map();

  /** With a `view`, the server answers a GM's token as it would that player's. */
  constructor(token, signal, view = "") {
    this.view = view;
    this.token = token;
    this.signal = signal;
  }

  /** @type {Call<"get">} */
  get = (path, query, signal) => this.#json("GET", path, { query, signal });
  /** @type {Call<"put">} */
  put = (path, body, query) => this.#json("PUT", path, { body, query });
  /** @type {Call<"patch">} */
  patch = (path, body) => this.#json("PATCH", path, { body });
  delete = (path) => this.#json("DELETE", path, {});
  file = (path, query) =>
    this.#call("GET", path, { query, isLong: true }, (response) => response.blob());

  /**
   * A POST that changes nothing. With a key, the server would keep each reply for a day.
   * @type {Call<"post">}
   */
  ask = (path, body) => this.#json("POST", path, { body });

  /** @type {Call<"post">} */
  post = async (path, body = {}) => {
    const order = path + JSON.stringify(body);
    const key = this.#unanswered.get(order) ?? newKey();
    this.#unanswered.delete(order);
    for (let tries = 0; ; tries++) {
      try {
        return await this.#json("POST", path, { body, key });
      } catch (problem) {
        if (!isUnanswered(problem)) throw problem;
        if (tries === RETRY_SECONDS.length) {
          if (!(body instanceof Blob)) this.#unanswered.set(order, key);
          throw problem;
        }
        await pause(RETRY_SECONDS[tries]);
      }
    }
  };

  /** Tells apart what a tab remembers for each token, and for each view of the GM's. */
  get seat() {
    return `${this.token} ${this.view}`;
  }

  #json = (method, path, options) =>
    this.#call(method, path, options, (response) =>
      response.status === 204 ? null : response.json(),
    );

  async #call(method, path, { signal = this.signal, ...options }, read) {
    try {
      const response = await this.#fetch(method, path, options, signal);
      noteAnswer(!isUnanswered(response));
      // A proxy in the way answers with a page of its own.
      const fallback = { detail: `The server answered ${response.status} ${response.statusText}.` };
      if (!response.ok)
        throw new Problem(response.status, await response.json().catch(() => fallback));
      const reply = await read(response);
      return signal.aborted ? NEVER : reply;
    } catch (problem) {
      if (signal.aborted) return NEVER;
      if (problem instanceof Problem) throw problem;
      noteAnswer(false);
      throw new Problem(0, { detail: NO_ANSWER });
    }
  }

  /** @param {string} method @param {string} path @param {Options} options */
  #fetch(method, path, { body, query = {}, key, isLong = body instanceof Blob }, leaving) {
    // A connection that has gone silent reports no error by itself.
    const usual = query.wait ? query.wait + PATIENCE_SECONDS / 2 : PATIENCE_SECONDS;
    const seconds = isLong ? PATIENCE_WITH_A_FILE_SECONDS : usual;
    const signal = AbortSignal.any([leaving, AbortSignal.timeout(seconds * 1000)]);
    const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value));
    const headers = { Authorization: `Bearer ${this.token}`, "Astrogate-Channel": "console" };
    if (this.view) headers["Astrogate-View"] = this.view;
    if (key) headers["Idempotency-Key"] = key;
    if (body && !(body instanceof Blob)) {
      headers["Content-Type"] = "application/json";
      body = JSON.stringify(body);
    }
    return fetch(`v1/${path}?${search}`.replace(/\?$/, ""), { method, headers, body, signal });
  }
}
