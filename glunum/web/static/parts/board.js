// A picture on which a person taps, or drags out a box. Places are shares of its width and height.

import { html } from "../ui.js";
import { useLayoutEffect, useRef, useState } from "../vendor/hooks.js";

const LEAST_DRAG = 8; // screen pixels
const STEP = 0.008; // of the picture, for an arrow key
export const ARROWS = {
  ArrowLeft: [-STEP, 0],
  ArrowRight: [STEP, 0],
  ArrowUp: [0, -STEP],
  ArrowDown: [0, STEP],
};

export const within = (share) => Math.max(0, Math.min(1, share));

export function shifted([x0, y0, x1, y1], [across, down], isResizing) {
  if (isResizing)
    return [
      x0,
      y0,
      within(Math.max(x0 + 0.01, x1 + across)),
      within(Math.max(y0 + 0.01, y1 + down)),
    ];
  const [x, y] = [Math.max(-x0, Math.min(across, 1 - x1)), Math.max(-y0, Math.min(down, 1 - y1))];
  return [x0 + x, y0 + y, x1 + x, y1 + y].map(within);
}

export const styleOf = ([x0, y0, x1, y1]) => ({
  left: `${100 * x0}%`,
  top: `${100 * y0}%`,
  width: `${100 * (x1 - x0)}%`,
  height: `${100 * (y1 - y0)}%`,
});

// While it is drawing, a drag gives `onBox` its box, and a tap gives it one of the `usual` size.
// The arrow keys move such a box, with Shift they resize it, and Enter gives it.
export function Board({ src, size, label, onTap, isDrawing, usual, onBox, children }) {
  const [board, start] = [useRef(), useRef()];
  const [box, setBox] = useState(null);
  const pointOf = ({ clientX, clientY }) => {
    const { left, top, width, height } = board.current.getBoundingClientRect();
    return [within((clientX - left) / width), within((clientY - top) / height)];
  };
  const boxTo = (event) => {
    const [[x0, y0], [x1, y1]] = [start.current.point, pointOf(event)];
    const isTap =
      Math.hypot(event.clientX - start.current.x, event.clientY - start.current.y) < LEAST_DRAG;
    // A stroke along a line takes in the line's height.
    const [across, down] = [
      isTap ? usual[0] / 2 : 0,
      Math.max(0, (usual[1] * (isTap ? 1 : 0.7) - Math.abs(y1 - y0)) / 2),
    ];
    const [xs, ys] = [
      [x0, x1],
      [y0, y1],
    ];
    return [
      Math.min(...xs) - across,
      Math.min(...ys) - down,
      Math.max(...xs) + across,
      Math.max(...ys) + down,
    ].map(within);
  };
  const onPointerDown = (event) => {
    if (!isDrawing || !event.isPrimary) return;
    start.current = { point: pointOf(event), x: event.clientX, y: event.clientY };
    board.current.setPointerCapture(event.pointerId);
  };
  const end = () => {
    start.current = null;
    setBox(null);
  };
  const onPointerUp = (event) => {
    if (!start.current) return;
    const drawn = boxTo(event);
    end();
    // After the click that follows, which would otherwise land on what this opens.
    setTimeout(() => onBox(drawn), 50);
  };
  const onKeyDown = (event) => {
    if (!isDrawing || !(ARROWS[event.key] || event.key === "Enter")) return;
    event.preventDefault();
    const here = box ?? [0.1, 0.1, 0.1 + usual[0], 0.1 + usual[1]].map(within);
    if (event.key !== "Enter") setBox(shifted(here, ARROWS[event.key], event.shiftKey));
    else if (box) onBox(box);
    else setBox(here);
  };
  useLayoutEffect(() => {
    if (isDrawing) board.current.focus({ preventScroll: true });
    else end();
  }, [isDrawing]);
  useLayoutEffect(() => {
    if (!start.current) board.current.querySelector(".drawn")?.scrollIntoView({ block: "nearest" });
  }, [box]);
  return html`<div ref=${board} tabindex=${isDrawing ? 0 : null} onKeyDown=${onKeyDown} class="board ${isDrawing ? "drawing" : ""}" style=${{ "--shape": size[0] / size[1] }}
    onPointerDown=${onPointerDown} onPointerUp=${onPointerUp} onPointerCancel=${end}
    onPointerMove=${(event) => start.current && setBox(boxTo(event))}
    onClick=${(event) => isDrawing || onTap?.(pointOf(event))}>
    <img key=${src} src=${src} alt=${label} draggable=${false} />
    ${children}
    ${box && html`<div class="box drawn" style=${styleOf(box)} />`}
  </div>`;
}
