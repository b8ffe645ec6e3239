// Where a problem's highlight and badge lie, and which problem a tap means. Units are the photo's.
// A strip is [angle, left, top, right, bottom], along axes that are turned about the origin.

const BAND = 0.8; // of a row's height, as tall writing reaches into the next row
// From roomy to tight: a badge's size, and the radii from its centre to its own band and to others.
const FITS = [[1, 1.5, 3], ...[1, 0.85, 0.7, 0.6].map((share) => [share, 1.05, 1.3])];

function turned([x, y], angle) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [x * cos - y * sin, x * sin + y * cos];
}

export const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

// The size of its writing, which in a column sum is less than its height.
const lineOf = ([, left, top, right, bottom]) => Math.min(bottom - top, (right - left) / 2.5);

// From a point to the strip's edge, or 0 inside it.
export function distance(point, [angle, left, top, right, bottom]) {
  const [x, y] = turned(point, -angle);
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

const centreOf = ([angle, left, top, right, bottom]) =>
  turned([(left + right) / 2, (top + bottom) / 2], angle);

// Narrowed until it keeps clear of the rows above and below.
function bandOf(strip, strips) {
  const [angle, left, top, right, bottom] = strip;
  const middle = (top + bottom) / 2;
  let half = (bottom - top - (1 - BAND) * lineOf(strip)) / 2;
  for (const other of strips) {
    const [x, y] = turned(centreOf(other), -angle);
    const isLevel = Math.abs(x - (left + right) / 2) < (right - left + other[3] - other[1]) / 2.5;
    const share = (bottom - top) / (bottom - top + other[4] - other[2]);
    if (other !== strip && isLevel) half = Math.min(half, 0.88 * share * Math.abs(y - middle));
  }
  half = Math.max(half, (bottom - top) / 4);
  return [angle, left, middle - half, right, middle + half];
}

// The badge is joined to its own band. It follows the answer if there is room before the next
// problem, and otherwise sits on the band's last corner.
function badgeOf(band, bands, size, [width, height]) {
  const [angle, , top, right, bottom] = band;
  for (const [share, reach, clearance] of FITS) {
    const radius = share * size;
    const centre = [right + reach * radius, Math.max((top + bottom) / 2, bottom - 1.3 * size)];
    const [x, y] = turned(centre, angle);
    const isOnPage = x + radius <= width && y - radius >= 0 && y + radius <= height;
    const isClear = bands.every(
      (other) => other === band || distance([x, y], other) > clearance * radius,
    );
    if (isOnPage && isClear) return { x, y, radius, end: centre[0] };
  }
  const radius = 0.7 * size;
  const [x, y] = turned([right - radius / 2, top - radius / 2], angle);
  return { x: Math.min(x, width - radius), y: Math.max(y, radius), radius, end: right };
}

export function layOut(strips, pageSize) {
  const bands = strips.map((strip) => bandOf(strip, strips));
  const usual = 0.42 * median(bands.map(lineOf));
  const size = Math.min(Math.max(usual, pageSize[0] / 60), pageSize[0] / 24);
  return bands.map((band) => ({ band, badge: badgeOf(band, bands, size, pageSize) }));
}

// The index of the place that is meant, or -1 if none is within reach.
export function nearest(point, places, reach) {
  const costs = places.map(({ band, badge }) => {
    const toBadge = badge
      ? Math.hypot(point[0] - badge.x, point[1] - badge.y) - badge.radius
      : reach;
    const gap = Math.max(0, Math.min(distance(point, band), toBadge));
    const offCentre = Math.abs(turned(point, -band[0])[1] - (band[2] + band[4]) / 2);
    return gap < reach ? gap + offCentre / 100 : Infinity;
  });
  const least = Math.min(...costs);
  return least < Infinity ? costs.indexOf(least) : -1;
}
