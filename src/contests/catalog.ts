/** The list of problems. It loads no solver. */
import { WayfoldError } from "../core/errors.ts";
import { listed, show } from "../core/words.ts";
import type { Contest, ContestName } from "./types.ts";

/** The seven problems, each with a sample input for `runContest`. */
export const CONTESTS: readonly Contest[] = [
  {
    name: "collecting-gold",
    title: "Collecting Gold",
    summary: "The fewest king's moves that visit all the gold and return to the start.",
    sample:
      "2\n5 9\n.g.....g.\n.........\n...x....g\ng........\n....g..g.\n\n5 9\nx..#...g.\n.g.#.###.\n...#.#g..\n.###.###.\n......g..\n",
  },
  {
    name: "spread-stones",
    title: "Spread Stones",
    summary: "The fewest moves that leave exactly one stone in every cell.",
    sample: "[[3,0,0],[0,1,2],[0,3,0]]\n[[0,0,0,5],[0,4,0,0],[1,0,0,0],[0,0,6,0]]\n",
  },
  {
    name: "zombie-smash",
    title: "Zombie Smash",
    summary: "The most zombies smashed, when each stays a second and the smasher must recharge.",
    sample: "1\n8\n3 2 0\n-4 5 600\n6 -3 900\n-7 -2 1500\n9 4 2000\n0 -8 2700\n-9 8 3000\n5 -6 3900\n",
  },
  {
    name: "upstairs-downstairs",
    title: "Upstairs/Downstairs",
    summary: "The sequence of activities least likely to wake the neighbour.",
    sample: "1\n5 9\n1/2 4\n19/20 3\n1/10 3\n4/5 2\n1/25 2\n",
  },
  {
    name: "xeno-archaeology",
    title: "Xeno-archaeology",
    summary: "The centre of a floor of red and blue square rings, from a few of its tiles.",
    sample: "2\n7\n4 2 #\n5 2 .\n3 5 #\n0 1 #\n-1 3 .\n6 -2 .\n2 -1 #\n\n4\n0 0 #\n0 1 #\n1 0 #\n1 1 #\n",
  },
  {
    name: "twirling-towards-freedom",
    title: "Twirling Towards Freedom",
    summary: "The farthest that quarter turns about stars can carry you from the origin.",
    sample: "1\n6\n7\n3 1\n-2 3\n-3 -2\n1 -3\n0 1\n2 2\n",
  },
  {
    name: "shifting-paths",
    title: "Shifting Paths",
    summary: "The length of a walk through clearings whose exits alternate left and right.",
    sample: "2\n7\n2 3\n1 3\n1 4\n2 5\n1 6\n3 7\n\n5\n2 3\n1 3\n4 5\n4 4\n",
  },
];

export function checkContestName(name: unknown): asserts name is ContestName {
  const names = CONTESTS.map((contest) => contest.name);
  if (names.some((known) => known === name)) return;
  throw new WayfoldError("invalid-value", "name", `expected ${listed(names, "or")}, found ${show(name)}`);
}
