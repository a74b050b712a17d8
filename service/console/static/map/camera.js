// Which part of the map is in view. `scale` is pixels to a square.

const CLOSEST = 1600;
const FARTHEST = 4;

const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

export class Camera {
  x = 0;
  y = 0;
  scale = 1;
  width = 0;
  height = 0;
  bounds = { left: 0, top: 0, right: 0, bottom: 0 };
  /** Until someone moves it, it keeps the whole map in view. */
  free = false;

  constructor(onMove) {
    this.onMove = onMove;
  }

  screenX = (x) => (x - this.x) * this.scale + this.width / 2;
  screenY = (y) => (y - this.y) * this.scale + this.height / 2;
  toScreen = ({ x, y }) => ({ x: this.screenX(x), y: this.screenY(y) });
  toMap = ({ x, y }) => ({
    x: (x - this.width / 2) / this.scale + this.x,
    y: (y - this.height / 2) / this.scale + this.y,
  });

  sees(point) {
    const { x, y } = this.toScreen(point);
    return x >= 0 && x <= this.width && y >= 0 && y <= this.height;
  }

  frame(changes) {
    Object.assign(this, changes);
    if (this.free) this.onMove();
    else this.fit();
  }

  fit() {
    const { left, top, right, bottom } = this.bounds;
    const scale = Math.min(this.width / (right - left + 1), this.height / (bottom - top + 1));
    this.lookAt({ x: (left + right) / 2, y: (top + bottom) / 2 }, scale);
    this.free = false;
  }

  lookAt({ x, y }, scale = this.scale) {
    const { left, top, right, bottom } = this.bounds;
    this.x = clamp(x, left, right);
    this.y = clamp(y, top, bottom);
    this.scale = clamp(scale, FARTHEST, CLOSEST);
    this.free = true;
    this.onMove();
  }

  pan(right, down) {
    this.lookAt({ x: this.x - right / this.scale, y: this.y - down / this.scale });
  }

  /** What lies under `pivot` stays there. */
  zoom(factor, pivot = { x: this.width / 2, y: this.height / 2 }) {
    const held = this.toMap(pivot);
    const scale = clamp(this.scale * factor, FARTHEST, CLOSEST);
    const kept = this.scale / scale;
    this.lookAt(
      { x: held.x + (this.x - held.x) * kept, y: held.y + (this.y - held.y) * kept },
      scale,
    );
  }
}
