import type { Point, VectorPicture } from 'fogline';

const PIXELS = 40;

/** Paints the arena's picture: flagstones, two sites, solid blocks and crates. */
export function paintArena(
  { width, height }: { width: number; height: number },
  solids: Point[][],
  crates: Point[][],
  sites: Point[],
): VectorPicture | undefined {
  const canvas = Object.assign(document.createElement('canvas'), { width: width * PIXELS, height: height * PIXELS });
  const brush = canvas.getContext('2d');
  if (!brush) return undefined;
  brush.scale(PIXELS, PIXELS);
  brush.fillStyle = '#2b343f';
  brush.fillRect(0, 0, width, height);
  for (let y = 0; y < height; y++) {
    for (let x = -(y % 2); x < width; x += 2) {
      const wear = Math.abs(Math.sin(x * 12.7 + y * 71.3) * 97) % 1;
      brush.fillStyle = `hsl(212 15% ${24 + wear * 3}%)`;
      brush.fillRect(x + 0.03, y + 0.03, 1.94, 0.94);
    }
  }
  for (const [index, { x, y }] of sites.entries()) {
    brush.fillStyle = brush.strokeStyle = index ? '#d08c4a1c' : '#5fbf8a1c';
    brush.lineWidth = 0.3;
    brush.beginPath();
    brush.arc(x, y, 3.6, 0, 2 * Math.PI);
    brush.fill();
    brush.stroke();
  }
  const fill = (rings: Point[][], colour: string) => {
    Object.assign(brush, { fillStyle: colour, shadowColor: '#000a', shadowBlur: PIXELS / 2 });
    for (const ring of rings) brush.fill(new Path2D(`M${ring.map(({ x, y }) => `${x} ${y}`).join('L')}Z`));
  };
  fill(solids, '#161c25');
  fill(crates, '#5b4a36');
  return { type: 'image/jpeg', url: canvas.toDataURL('image/jpeg', 0.9) };
}
