/** Control characters, and those that reorder the text around them. */
const STEERING = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Users' text as one line that cannot steer a terminal. */
export function printable(text: string): string {
  return text.replace(STEERING, (character) => (/\s/.test(character) ? " " : "\ufffd"));
}
