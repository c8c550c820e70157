/** The build gives this to yargs in place of string-width. */
export default function asciiWidth(text: string): number {
  return text.length;
}
