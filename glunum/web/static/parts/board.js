// A picture on which a person taps, or drags out a box. Places are shares of its width and height.

import { html } from "../ui.js";
import { useRef, useState } from "../vendor/hooks.js";

const LEAST_DRAG = 8; // screen pixels

export const within = (share) => Math.max(0, Math.min(1, share));

export const styleOf = ([x0, y0, x1, y1]) => ({
  left: `${100 * x0}%`,
  top: `${100 * y0}%`,
  width: `${100 * (x1 - x0)}%`,
  height: `${100 * (y1 - y0)}%`,
});

// While it is drawing, a drag gives `onBox` its box, and a tap gives it one of the `usual` size.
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
  return html`<div ref=${board} class="board ${isDrawing ? "drawing" : ""}" style=${{ "--shape": size[0] / size[1] }}
    onPointerDown=${onPointerDown} onPointerUp=${onPointerUp} onPointerCancel=${end}
    onPointerMove=${(event) => start.current && setBox(boxTo(event))}
    onClick=${(event) => isDrawing || onTap?.(pointOf(event))}>
    <img key=${src} src=${src} alt=${label} draggable=${false} />
    ${children}
    ${box && html`<div class="box drawn" style=${styleOf(box)} />`}
  </div>`;
}
