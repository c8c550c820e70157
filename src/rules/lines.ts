/** Turns offsets in the text into line numbers. As in git, only a line feed ends a line. */
export function lineFinder(text: string, firstLine = 1): (offset: number) => number {
  let [position, line] = [0, firstLine];
  let nextBreak = text.indexOf('\n');
  // Offsets mostly come in order, so each search goes on from the last.
  return (offset) => {
    if (offset < position) [line, nextBreak] = [firstLine, text.indexOf('\n')];
    for (; nextBreak >= 0 && nextBreak < offset; nextBreak = text.indexOf('\n', nextBreak + 1)) line++;
    position = offset;
    return line;
  };
}
