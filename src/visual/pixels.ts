import pixelmatch from 'pixelmatch';
import { PNG } from 'pngjs';
import { sha256 } from '../base/hash.ts';

/** Fills the part that only the other picture has, in a colour that no page ends in. */
const BEYOND_THE_PAGE = Buffer.from([255, 1, 254, 255]);

/** `pixels` names what the picture shows, however it was compressed. */
export function measure(file: Buffer) {
  const { width, height, data } = PNG.sync.read(file);
  return { width, height, pixels: `${width}x${height}-${sha256(data)}` };
}

function padded(picture: PNG, width: number, height: number): Buffer {
  const canvas = new PNG({ width, height });
  canvas.data.fill(BEYOND_THE_PAGE);
  PNG.bitblt(picture, canvas, 0, 0, picture.width, picture.height, 0, 0);
  return canvas.data;
}

/** Marks every pixel that differs, since a tolerance would hide a slightly wrong colour; strong differences darker. */
export function drawDifference(beforeFile: Buffer, afterFile: Buffer) {
  const [before, after] = [PNG.sync.read(beforeFile), PNG.sync.read(afterFile)];
  const [width, height] = [Math.max(before.width, after.width), Math.max(before.height, after.height)];
  const drawing = new PNG({ width, height });
  const [left, right] = [padded(after, width, height), padded(before, width, height)];
  const mark = (options: Parameters<typeof pixelmatch>[5]) =>
    pixelmatch(left, right, drawing.data, width, height, { includeAA: true, ...options });
  const changedPixels = mark({ threshold: 0, alpha: 0.25, diffColor: [255, 200, 214] });
  mark({ threshold: 0.1, diffMask: true, diffColor: [214, 20, 84] });
  return { file: PNG.sync.write(drawing, { filterType: 2 }), changedPixels, share: changedPixels / (width * height) };
}
