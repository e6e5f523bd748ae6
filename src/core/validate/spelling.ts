import { distance } from "fastest-levenshtein";

/** The known name that `name` is probably a slip for: another letter case, an edit or two, or swapped letters. */
export function nearestName(name: string, known: readonly string[]): string | undefined {
  const typed = name.toLowerCase();
  const letters = (word: string) => [...word].sort().join("");
  let nearest: string | undefined;
  let fewestEdits = Infinity;
  for (const candidate of known) {
    const wanted = candidate.toLowerCase();
    const allowed = wanted.length < 4 ? 0 : wanted.length < 8 ? 1 : 2;
    if (Math.abs(typed.length - wanted.length) > allowed) continue;
    const edits = distance(typed, wanted);
    const swapped = allowed > 0 && edits === 2 && letters(typed) === letters(wanted);
    if ((edits <= allowed || swapped) && edits < fewestEdits) {
      nearest = candidate;
      fewestEdits = edits;
    }
  }
  return nearest;
}
