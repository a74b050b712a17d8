// What the page knows of the campaign, and who is watching it. Each member of the server's
// overview (`campaign`, `clock`, `jumps`, `events` and so on) becomes a member of the game.

import { useCalendar } from "../dates.js";
import { uniqueBy } from "../dom.js";
import { remembered } from "../session.js";

const WithOverview = /** @type {new () => EventTarget & Schema["Overview"]} */ (EventTarget);

export class Game extends WithOverview {
  /** It comes with the first overview. */
  drawing = /** @type {Schema["Drawing"]} */ ({});
  /**
   * Every ship that the overview has.
   * @type {Ship[]}
   */
  ships = [];
  /** Which page of the fleet is listed. */
  fleet = { q: "", after: "" };
  /** @type {string | null} */
  destination = null;
  /** Whether the log is the tab that is open beside the map. */
  showsLog = true;
  /**
   * The course that is being considered, for the map to draw.
   * @type {Place[]}
   */
  preview = [];
  /**
   * The problem that keeps the page from being up to date.
   * @type {any}
   */
  error = null;

  #selection;
  #readings = 0;
  #shownReading = 0;
  #clockReadAt = 0;

  /**
   * `api` reads and gives orders. `gmApi`, for a GM, runs the clock even in Table view.
   * @param {Schema["Campaign"]} campaign @param {Api} api @param {Api | null} gmApi
   */
  constructor(campaign, api, gmApi) {
    super();
    this.campaign = campaign;
    this.api = api;
    this.gmApi = gmApi;
    this.signal = api.signal;
    // Each view keeps its own, since the GM's may be a ship that the table must not hear of.
    this.#selection = remembered(`ship of ${api.seat}`);
    this.selected = this.#selection.get();
  }

  get isGm() {
    return this.campaign.role === "gm";
  }

  /** The GM's calls even in Table view. The server refuses a player's. */
  get clockApi() {
    return this.gmApi ?? this.api;
  }

  get now() {
    const { now, rate } = this.clock;
    return Math.floor(now + (rate * (performance.now() - this.#clockReadAt)) / 1000);
  }

  get ship() {
    return this.ships.find(({ name }) => name === this.selected) ?? null;
  }

  /**
   * The details of the selected ship, once they have been read.
   * @returns {Partial<Schema["ShipDetails"]>}
   */
  get doing() {
    return this.details && this.details.ship.name === this.selected ? this.details : {};
  }

  /** Whether the server says that the selected ship can take that order now. */
  can(order) {
    return Boolean(this.doing.orders?.includes(order));
  }

  set(changes) {
    Object.assign(this, changes);
    this.tell("change");
  }

  tell(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  on(type, listener, signal = this.signal) {
    this.addEventListener(type, (/** @type {any} */ event) => listener(event.detail), { signal });
  }

  /**
   * Call `show` now, and again whenever what `pick` gives has changed.
   * @template const T
   * @param {() => T} pick @param {(picked: T) => unknown} show @param {AbortSignal} [signal]
   */
  watch(pick, show, signal) {
    let last = null;
    const check = () => {
      if (signal?.aborted) return;
      const picked = pick();
      // Whatever shows a date must be drawn again under a new calendar.
      const text = JSON.stringify([picked, this.campaign.house_rules.calendar]);
      if (text === last) return;
      last = text;
      show(picked);
    };
    this.on("change", check, signal);
    check();
  }

  /** Null selects the first ship. */
  select(name) {
    this.#selection.set(name);
    return this.#ask({ selected: name });
  }

  listShips(changes) {
    return this.#ask({ fleet: { ...this.fleet, ...changes } });
  }

  /**
   * Wait for a change to be made, and then for the page to show it.
   * @template T
   * @param {Promise<T>} change
   */
  async after(change) {
    const reply = await change;
    await this.refresh();
    return reply;
  }

  /** Ends once the page shows an overview that was asked for after this call. */
  async refresh() {
    const earlier = this.#readings;
    do await this.read();
    while (this.#shownReading <= earlier && !this.error);
  }

  /**
   * Read the overview, or with `wait` the next one that differs from what is shown.
   * It is dropped if another came first, or if the page now asks for something else.
   * @param {{ wait?: number | false, signal?: AbortSignal }} options
   */
  async read({ wait, signal } = {}) {
    const reading = ++this.#readings;
    const question = () => JSON.stringify([this.selected, this.fleet, this.#shownReading]);
    const asked = question();
    try {
      const query = { ...this.fleet, ship: this.selected, wait, version: wait && this.version };
      const overview = await this.api.get("overview", query, signal);
      const readAt = performance.now();
      const mapIsKnown = overview.map_version === this.map_version;
      const drawing = mapIsKnown ? this.drawing : await this.api.get("galaxy/drawing", {}, signal);
      if (asked !== question()) return;
      this.#shownReading = reading;
      this.#clockReadAt = readAt;
      this.#show({ ...overview, drawing });
    } catch (error) {
      this.set({ error });
    }
  }

  #ask(changes) {
    this.set(changes);
    this.tell("question");
    return this.refresh();
  }

  #show(overview) {
    const { party, page, details } = overview;
    const ships = uniqueBy("name", [...party, ...page.items, ...(details ? [details.ship] : [])]);
    // A ship that has gone stays selected, so that no order goes to another in its place.
    const selected = details?.ship.name ?? this.selected;
    useCalendar(overview.campaign.house_rules.calendar);
    this.set({ ...overview, ships, selected, error: null });
  }
}
