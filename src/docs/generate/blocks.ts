import { Failure } from '../../base/failure.ts';

const BLOCK_FORMAT = 1;

/** A part of a file that kernel writes. */
export interface Block {
  name: string;
  text: string;
}

/**
 * The file with the block in it, in the file's own line ends. It works on bytes, one to a character, so the text
 * around the block survives in any encoding.
 */
export function withBlock(file: Buffer, { name, text }: Block, shownAs: string): Buffer {
  const bytes = file.toString('latin1');
  const stuck = (cause: string, mend: string) =>
    new Failure('usage', `${shownAs} ${cause}, so nothing was written.`, `${mend}, then: kernel docs generate`);
  if (bytes.includes('\0')) throw stuck('is saved as UTF-16', 'save it as UTF-8');
  const marker = new RegExp(`(?<=^|\xEF\xBB\xBF)<!-- kernel:(begin|end) ${name}(?: \\(format (\\d+)\\))? -->`, 'gm');
  const markers = [...bytes.matchAll(marker)];
  const [begin, end] = markers;
  if (begin && markers.map(([, kind]) => kind).join() !== 'begin,end') {
    throw stuck(`has a damaged "${name}" block`, 'leave one kernel:begin line and one kernel:end line after it');
  }
  if (Number(begin?.[2]) > BLOCK_FORMAT) throw stuck('has a block from a newer kernel', 'upgrade kernel');

  const eol = bytes.includes('\r\n') ? '\r\n' : '\n';
  const lines = [`<!-- kernel:begin ${name} (format ${BLOCK_FORMAT}) -->`, text.trim(), `<!-- kernel:end ${name} -->`];
  const block = Buffer.from(lines.join('\n\n').replaceAll('\n', eol)).toString('latin1');
  if (begin && end) {
    const current = bytes.slice(begin.index, end.index + end[0].length);
    if (current.replace(/\r\n?/g, '\n') === block.replaceAll('\r\n', '\n')) return file;
    return Buffer.from(bytes.slice(0, begin.index) + block + bytes.slice(end.index + end[0].length), 'latin1');
  }
  const gap = bytes === '' || bytes.endsWith(eol + eol) ? '' : eol.repeat(bytes.endsWith('\n') ? 1 : 2);
  return Buffer.from(bytes + gap + block + eol, 'latin1');
}
