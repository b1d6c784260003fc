// A game's lesson.

import { make } from "./dom.js";

const styled = (runs) => runs.map(({ text, strong }) => (strong ? make("b", "", text) : text));

function figure({ pictures, caption }) {
  const images = pictures.map((src) => Object.assign(new Image(), { src, alt: "" }));
  const strip = make("div", "", ...images.flatMap((image, index) => (index ? ["→", image] : [image])));
  return make("figure", "", strip, make("figcaption", "", caption));
}

function block(own) {
  if (own.pictures) return figure(own);
  if (own.paragraph) return make("p", "", ...styled(own.paragraph));
  return own.item ? make("li", "", ...styled(own.item)) : make("h2", "", own.heading);
}

/** @param {{name: string, about: string, blocks: object[]}} lesson */
export function showRules({ name, about, blocks }) {
  document.querySelector("#rules article").replaceChildren(make("h1", "", name), make("p", "muted", about), ...blocks.map(block));
}
