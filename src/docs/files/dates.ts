const MONTHS = 'jan|ene feb mar apr|abr may jun jul aug|ago sep|set oct nov dec|dic'.split(' ');

const twoDigits = (value: number) => String(value).padStart(2, '0');

function isoDate(year: number, month: number, day: number): string[] {
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists = date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists ? [`${year}-${twoDigits(month)}-${twoDigits(day)}`] : [];
}

/** Each day that a typed date can mean, as YYYY-MM-DD: none where it is no date, two for 01/02/2026. */
export function readingsOfDate(typed: string): string[] {
  const text = typed.toLowerCase().replace(/(?<=\d)[t ]\d\d?:\d\d.*$/, '');
  const numbers = (/^\d{8}$/.test(text) ? text.match(/^\d{4}|\d\d/g) : text.match(/\d+/g))?.map(Number) ?? [];
  const month = MONTHS.findIndex((names) => new RegExp(`(?<![a-z])(?:${names})`).test(text)) + 1;
  const year = numbers.find((number) => number >= 1000);
  const [first = 0, second = 0, ...rest] = numbers.filter((number) => number !== year);
  if (!year || rest.length > 0) return [];
  if (month > 0 && second === 0) return isoDate(year, month, first);
  if (numbers[0] === year) return isoDate(year, first, second);
  return [...new Set([...isoDate(year, second, first), ...isoDate(year, first, second)])];
}

/** Why a typed date cannot be used, as the rest of a sentence. */
export function dateFault(typed: string): string | undefined {
  const readings = readingsOfDate(typed);
  if (readings.length === 1) return undefined;
  return readings.length === 0
    ? `"${typed}" is not a date; write it as YYYY-MM-DD.`
    : `"${typed}" can be read in two ways; write ${readings.join(' or ')}.`;
}

/** The day on this machine's calendar. */
export function today(): string {
  const now = new Date();
  return `${now.getFullYear()}-${twoDigits(now.getMonth() + 1)}-${twoDigits(now.getDate())}`;
}
