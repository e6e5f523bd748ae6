import { DAY, HOUR, MINUTE } from "../scene/times.ts";

/** Seconds since the first midnight as "09:30:00", or "01:00:00 +1d" on the next day. */
export function clockText(time: number): string {
  const rounded = Math.round(time);
  const days = Math.floor(rounded / DAY);
  const seconds = rounded - days * DAY;
  const parts = [seconds / HOUR, (seconds % HOUR) / MINUTE, seconds % MINUTE];
  const text = parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
  return days === 0 ? text : `${text} +${days}d`;
}
