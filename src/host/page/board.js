// The picture of the boards, and the pointer on it. The host decides what a click means.

import { byId } from "./dom.js";

const DRAG_PIXELS = 8;
const HOVER_MS = 50;
const SLIDE_MS = 160;
const NOWHERE = { x: -1e4, y: -1e4 };

export class Board {
  /** @param {(gesture: string, point: {x: number, y: number}) => void} point Tells the host. */
  constructor(point) {
    this.point = point;
    this.element = byId("board");
    this.element.onpointerdown = (event) => this.down(event);
    this.element.onpointermove = (event) => this.move(event);
    this.element.onpointerup = (event) => this.up(event);
    this.element.onpointercancel = () => this.endDrag();
    this.element.onpointerleave = (event) => event.pointerType === "mouse" && this.hover(NOWHERE);
    // A finger on a piece that can move drags it. Anywhere else it scrolls the page.
    this.element.addEventListener("touchstart", (event) => this.press?.isEarly && event.preventDefault(), { passive: false });
  }

  /**
   * The host has escaped every text in its SVG, and redrawn all art as bare images.
   * @param {{svg: string, cell: number, held: ?number[], slide: ?number[][], moves: object[]}} picture
   * @param {boolean} isNewPosition
   */
  show(picture, isNewPosition) {
    if (picture.svg !== this.picture?.svg) this.element.innerHTML = picture.svg;
    this.picture = picture;
    this.carry();
    if (isNewPosition && picture.slide && !this.wasDragged) this.slide(picture.slide);
    if (isNewPosition) this.wasDragged = false;
  }

  /** From the screen to the picture's own units. */
  locate({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.element.firstChild.getScreenCTM().inverse());
    return { x, y };
  }

  /** Puts the uppermost piece at a point into a group of its own, above the rest. */
  lift([x, y]) {
    const isThere = (piece) => {
      const box = piece.getBoundingClientRect();
      const centre = this.locate({ clientX: box.x + box.width / 2, clientY: box.y + box.height / 2 });
      return Math.hypot(centre.x - x, centre.y - y) < 0.3 * this.picture.cell;
    };
    const piece = [...this.element.querySelectorAll("svg svg use")].findLast(isThere);
    if (!piece || piece.closest(".lifted")) return piece?.closest(".lifted");
    const group = document.createElementNS(piece.namespaceURI, "g");
    group.classList.add("lifted");
    piece.ownerSVGElement.insertBefore(group, piece.ownerSVGElement.querySelector(":scope > text"));
    group.append(piece.parentNode.matches("g") ? piece.parentNode : piece);
    return group;
  }

  slide([from, to]) {
    if (matchMedia("(prefers-reduced-motion)").matches) return;
    const start = `translate(${from[0] - to[0]}px, ${from[1] - to[1]}px)`;
    this.lift(to)?.animate({ transform: [start, "none"] }, { duration: SLIDE_MS, easing: "ease-out" });
  }

  /** Draws the piece in the hand under the pointer. */
  carry() {
    const [held, at] = [this.picture.held, this.press?.draggedTo];
    if (held && at) this.lift(held)?.setAttribute("transform", `translate(${at.x - held[0]} ${at.y - held[1]})`);
  }

  down(event) {
    if (!this.picture || !event.isPrimary || event.button !== 0) return this.endDrag();
    const [at, isFinger] = [this.locate(event), event.pointerType !== "mouse"];
    const isNear = ([x, y]) => Math.hypot(at.x - x, at.y - y) < 0.5 * this.picture.cell;
    const isEarly = !isFinger || this.picture.moves.some(({ from, to }) => from && to && isNear(from));
    this.press = { event, isEarly, gesture: isFinger ? "tap" : "click" };
    this.element.setPointerCapture(event.pointerId);
    clearTimeout(this.hoverTimer);
    this.hoverTimer = null;
    if (isEarly) this.point(this.press.gesture, at);
  }

  move(event) {
    if (!this.picture || !event.isPrimary) return;
    const start = this.press?.event;
    if (start && Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > DRAG_PIXELS) {
      this.press.isDrag = true;
    }
    if (this.press?.isDrag && this.press.isEarly) {
      this.press.draggedTo = this.locate(event);
      this.carry();
    }
    if (event.pointerType === "mouse") this.hover(this.locate(event));
  }

  up(event) {
    const press = this.press;
    if (!press || !event.isPrimary) return;
    this.wasDragged = Boolean(press.draggedTo);
    this.endDrag();
    if (press.draggedTo) this.point("drop", this.locate(event));
    else if (!press.isEarly && !press.isDrag) this.point(press.gesture, this.locate(event));
  }

  endDrag() {
    this.press = null;
    this.element.querySelector(".lifted")?.removeAttribute("transform");
  }

  hover(at) {
    this.hovered = at;
    this.hoverTimer ??= setTimeout(() => {
      this.hoverTimer = null;
      this.point("hover", this.hovered);
    }, HOVER_MS);
  }
}
