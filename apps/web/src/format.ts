import { FEW_SEATS, formatNumber } from "@hilltop/contract/results";

export { FEW_SEATS, formatNumber, listOf, titleOf } from "@hilltop/contract/results";
export { formatScore } from "@hilltop/contract/tables";

const dateAndTime = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export const formatTime = (time: string): string => dateAndTime.format(new Date(time));
/** Writes a time in the form that a `datetime-local` input takes. */
export function localTime(time: string | null | undefined): string {
  if (!time) return "";
  const date = new Date(time);
  return new Date(date.getTime() - 60_000 * date.getTimezoneOffset()).toISOString().slice(0, 16);
}

export const fromLocalTime = (text: string | undefined): string | null =>
  text ? new Date(text).toISOString() : null;
export const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
export const count = (amount: number, one: string, many = `${one}s`): string =>
  `${formatNumber(amount)} ${amount === 1 ? one : many}`;

/** The site's page for an API path such as a problem's `replay`. */
export const pageOf = (apiPath: string): string => apiPath.replace(/^\/v1/, "");

/** A match of one game is that game. */
export const pageOfMatch = ({ id, games }: { id: string; games: number }): string =>
  games === 1 ? `/matches/${id}/games/1` : `/matches/${id}`;

/** A score that different roles share is given once, since twice it would read as a draw. */
export function scoresToShow(seats: readonly { role: string; score: number }[]): number[] {
  const scores = seats.map(({ score }) => score);
  const isShared = new Set(scores).size === 1 && new Set(seats.map(({ role }) => role)).size === seats.length;
  return isShared ? scores.slice(0, 1) : scores;
}

export const scoresOf = (scores: readonly number[], format = formatNumber): string =>
  scores.length > FEW_SEATS
    ? `${format(Math.min(...scores))} to ${format(Math.max(...scores))}`
    : scores.map(format).join(" : ");
