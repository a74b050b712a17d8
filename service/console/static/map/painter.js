// Drawing in screen pixels, with labels that keep out of each other's way.

export const COLOURS = {
  space: "#060a14",
  grid: "#7fa6e626",
  axis: "#8fa3c4",
  name: "#b4c2da",
  lane: "#6f9ae0",
  party: "#ffc857",
  other: "#e6edf8",
  hidden: "#d69bff",
  posted: "#5fd4f4",
  unposted: "#d69bff",
  pursuit: "#ff7a7a",
  preview: "#7ee6a8",
};

const CELL = 6;

export class Painter {
  width = 0;
  height = 0;
  unit = 1;
  size = 0;
  fontFamily = "";
  #taken = new Set();
  #widths = new Map();
  #labels = [];

  constructor(canvas) {
    this.canvas = canvas;
    this.context = canvas.getContext("2d");
  }

  resize(width, height) {
    this.canvas.width = Math.round(width * devicePixelRatio);
    this.canvas.height = Math.round(height * devicePixelRatio);
    const { fontSize, fontFamily } = getComputedStyle(this.canvas);
    // Everything grows with the page's text, which grows on a big screen.
    Object.assign(this, { width, height, fontFamily, unit: parseFloat(fontSize) / 14 });
    this.context.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(this.context, { textBaseline: "middle", lineJoin: "round", lineCap: "round" });
    this.#widths.clear();
  }

  clear() {
    this.context.clearRect(0, 0, this.width, this.height);
    this.#taken.clear();
    this.#labels = [];
  }

  #stroke(trace, { colour, width = 1, dash = [], alpha = 1 }) {
    const { context, unit } = this;
    Object.assign(context, { strokeStyle: colour, lineWidth: width * unit, globalAlpha: alpha });
    context.setLineDash(dash.map((length) => length * unit));
    context.beginPath();
    trace(context);
    context.stroke();
    context.setLineDash([]);
    context.globalAlpha = 1;
  }

  line(points, style) {
    this.#stroke((path) => points.forEach(({ x, y }) => path.lineTo(x, y)), style);
  }

  ring({ x, y }, radius, style) {
    this.#stroke((path) => path.arc(x, y, radius * this.unit, 0, 2 * Math.PI), style);
  }

  dot({ x, y }, radius, colour) {
    this.context.fillStyle = colour;
    this.context.beginPath();
    this.context.arc(x, y, radius * this.unit, 0, 2 * Math.PI);
    this.context.fill();
  }

  arrowhead({ x, y }, angle, size, colour) {
    const { context } = this;
    context.save();
    context.translate(x, y);
    context.rotate(angle);
    context.scale(size * this.unit, size * this.unit);
    context.beginPath();
    [
      [1, 0],
      [-0.8, 0.7],
      [-0.4, 0],
      [-0.8, -0.7],
    ].forEach((corner) => context.lineTo(...corner));
    context.closePath();
    Object.assign(context, { fillStyle: colour, strokeStyle: COLOURS.space, lineWidth: 0.35 });
    context.stroke();
    context.fill();
    context.restore();
  }

  font(size, weight = 400) {
    this.size = size * this.unit;
    this.context.font = this.face = `${weight} ${this.size}px ${this.fontFamily}`;
  }

  /** Reserve a box, if it is free. */
  claim(left, top, width, height) {
    const cells = [];
    for (let x = Math.floor(left / CELL); x * CELL < left + width; x++) {
      for (let y = Math.floor(top / CELL); y * CELL < top + height; y++) {
        if (this.#taken.has(y * 4096 + x)) return false;
        cells.push(y * 4096 + x);
      }
    }
    cells.forEach((cell) => this.#taken.add(cell));
    return true;
  }

  /** Find room for a label beside a point, `room` pixels clear of others. Null if there is none. */
  place(text, { x, y }, gap, room = 0, rows = [0]) {
    const key = this.face + text;
    if (!this.#widths.has(key)) this.#widths.set(key, this.context.measureText(text).width);
    const [width, height] = [this.#widths.get(key), this.size + room];
    for (const row of rows) {
      for (const left of [x + gap * this.unit, x - gap * this.unit - width]) {
        const middle = y + row * (this.size + CELL);
        const inside = left > 0 && left + width < this.width;
        if (inside && this.claim(left, middle - height / 2, width + room, height)) {
          this.#labels.push({ text, x: left, y: middle, width });
          return this.#labels.at(-1);
        }
      }
    }
    return null;
  }

  /** The text of the label under a point. */
  labelAt(point) {
    const covers = ({ x, y, width }) =>
      point.x >= x && point.x <= x + width && Math.abs(point.y - y) <= 8 * this.unit;
    return this.#labels.find(covers)?.text;
  }

  text(text, { x, y }, colour) {
    this.context.fillStyle = colour;
    this.context.fillText(text, x, y);
  }

  /** Text on a dark plate, to be read over anything. */
  tag(text, { x, y, width }, colour, darkness = 0.75) {
    this.context.fillStyle = `rgb(6 10 20 / ${darkness})`;
    this.context.fillRect(x - 3, y - this.size * 0.65, width + 6, this.size * 1.3);
    this.text(text, { x, y }, colour);
  }
}
