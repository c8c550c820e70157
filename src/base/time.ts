/** The one way to show a moment to people. JSON and stored files keep ISO 8601, and a damaged one is shown as it is. */
export function formatTime(iso: string): string {
  const exact: string | null = new Date(iso).toJSON();
  return exact ? `${exact.slice(0, 16).replace('T', ' ')} UTC` : iso;
}
