// Shots, sparks and floating figures. Each removes itself, and none is waited for longer than it says.
import { element } from "../dom.js";

const SPARKS = 9;

export class Effects {
  /** 1 is the normal pace. */
  speed = 1;

  constructor(board) {
    this.board = board;
  }

  #flash(className, { x, y }, keyframes, milliseconds, ...children) {
    const node = element("span", { class: `effect ${className}` }, ...children);
    node.style.setProperty("left", `${x}px`);
    node.style.setProperty("top", `${y}px`);
    this.board.layers.effects.append(node);
    node.animate(keyframes, { duration: milliseconds / this.speed, easing: "ease-out" }).onfinish = () => node.remove();
    return node;
  }

  figure(point, text, style) {
    const rise = [{ opacity: 0, translate: "0 0", scale: 0.6 }, { opacity: 1, scale: 1.15, offset: 0.15 }, { opacity: 1, scale: 1, offset: 0.75 }, { opacity: 0, translate: "0 -2.2rem" }];
    this.#flash(`effect--figure effect--${style}`, point, rise, 1200, text);
  }

  ring(point, tone, size = 1) {
    this.#flash(`effect--ring ${tone}`, point, [{ scale: 0.2, opacity: 1 }, { scale: size, opacity: 0 }], 520);
  }

  bolt(from, to, tone, milliseconds) {
    const rotate = `${Math.atan2(to.y - from.y, to.x - from.x)}rad`;
    this.#flash(`effect--bolt ${tone}`, from, [{ translate: "0 0", rotate }, { translate: `${to.x - from.x}px ${to.y - from.y}px`, rotate }], milliseconds);
  }

  beam(from, to, critical) {
    const rotate = `${Math.atan2(to.y - from.y, to.x - from.x)}rad`;
    const node = this.#flash(`effect--beam ${critical ? "effect--strong" : ""}`, from, [{ opacity: 1, rotate }, { opacity: 1, offset: 0.5 }, { opacity: 0, rotate }], 380);
    node.style.setProperty("width", `${Math.hypot(to.x - from.x, to.y - from.y)}px`);
  }

  explosion(point, size = 1) {
    this.#flash("effect--blast", point, [{ scale: 0.3 * size, opacity: 1 }, { scale: size, opacity: 0.9, offset: 0.4 }, { scale: 1.2 * size, opacity: 0 }], 520);
    for (let spark = 0; spark < SPARKS; spark += 1) {
      const [angle, distance] = [(2 * Math.PI * (spark + Math.random())) / SPARKS, size * (24 + 26 * Math.random())];
      this.#flash("effect--spark", point, [{ translate: "0 0" }, { translate: `${distance * Math.cos(angle)}px ${distance * Math.sin(angle)}px`, opacity: 0 }], 600);
    }
  }

  /** Moves a picture a `share` of the way from one point to another, and back. */
  lunge(node, from, to, share) {
    const reach = `${(to.x - from.x) * share}px ${(to.y - from.y) * share}px`;
    node?.querySelector(".art").animate([{ translate: "0 0" }, { translate: reach }, { translate: "0 0" }], 300 / this.speed);
  }

  flinch(node) {
    node?.querySelector(".art").animate([{ filter: "brightness(3)", rotate: "-7deg" }, { rotate: "5deg" }, { filter: "none", rotate: "0deg" }], 260 / this.speed);
  }

  arrive(node) {
    node.animate([{ opacity: 0, scale: 1.5 }, { opacity: 1, scale: 1 }], 240 / this.speed);
  }
}
