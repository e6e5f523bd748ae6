/** Runs a contest problem on a judge's input, and draws the witness of any case. */
import { CONTESTS } from "wayfold/contests";
import { Desk, Dismissed } from "../desk/desk.ts";
import { button, field, row, select } from "../ui/controls.ts";
import { fill, html } from "../ui/dom.ts";
import { card, layout, type Scene } from "../ui/layout.ts";
import { ResultCard } from "../ui/result.ts";
import { shareCard } from "../ui/share.ts";
import { TextBox } from "../ui/text-box.ts";
import { messageOf, toast } from "../ui/toast.ts";
import { witnessOf } from "../witnesses/witness.ts";

export function contestsScene(): Scene<"contests"> {
  let opened = false;
  const desk = new Desk();
  const result = new ResultCard();
  const choice = select(
    CONTESTS.map(({ name, title }) => [name, title]),
    () => open(contest().sample),
  );
  const contest = () => CONTESTS[choice.selectedIndex];
  const summary = html("p", { class: "summary" });
  const input = new TextBox("Input, in the judge's format", run);
  const output = html("pre", { class: "output", tabindex: 0 });
  const witness = html("figure", { class: "witness" });
  const caseNumber = html("input", { type: "number", min: 1, value: 1, oninput: () => attempt(drawCase) });
  const caseCount = html("span");
  const stop = button("Stop", () => desk.clear());
  // Sharing has a desk of its own, so that it does not wait behind a long run.
  const clerk = new Desk();
  const share = shareCard(
    () => clerk.call("contestCode", contest().name, input.text),
    () => clerk.call("link", { view: "contests", name: contest().name, text: input.text }),
  );
  let runs = 0;

  function open(text: string): void {
    opened = true;
    summary.textContent = contest().summary;
    input.text = text;
    run();
  }

  async function attempt(work: () => Promise<void>): Promise<void> {
    const turn = runs;
    try {
      await work();
    } catch (error) {
      if (turn !== runs) return;
      if (error instanceof Dismissed) result.state("stopped", "Stopped before the end.");
      else result.state("error", messageOf(error));
      caseNumber.disabled = true;
    }
    if (turn !== runs) return;
    result.busy = false;
    stop.disabled = true;
  }

  function run(): void {
    runs++;
    if (desk.busy) desk.clear();
    result.state("searching", "Running every case.");
    result.busy = true;
    [stop.disabled, caseNumber.disabled] = [false, true];
    for (const element of [witness, output, caseCount]) element.replaceChildren();
    share.offer([]);
    void attempt(async () => {
      const { name } = contest();
      const done = await desk.call("contest", name, input.text);
      output.textContent = done.shown;
      share.offer([{ label: "Output", fileName: `${name}.out`, make: async () => done.output }]);
      [caseNumber.value, caseNumber.max, caseNumber.disabled] = ["1", `${done.cases}`, done.cases < 2];
      caseCount.textContent = `of ${done.cases.toLocaleString("en")}`;
      if (done.cases > 0) await drawCase();
      result.state("solved", "Exact answers, in the judge's format.", [], done.elapsedMs);
    });
  }

  async function drawCase(): Promise<void> {
    if (caseNumber.value === "" || !caseNumber.validity.valid) return;
    const { pictures, caption } = witnessOf(await desk.call("contestCase", caseNumber.valueAsNumber - 1));
    fill(witness, ...pictures, html("figcaption", {}, caption));
  }

  const entry = html(
    "div",
    { class: "entry" },
    input.element,
    row(
      button("Run", run, "primary"),
      stop,
      button("Sample", () => open(contest().sample)),
    ),
  );
  return {
    element: layout({
      title: "Seven contest problems",
      blurb: "Run the sample, or paste or drop a judge's input. Every answer comes with the witness that achieves it.",
      tools: [field("Problem", choice), field("Case", caseNumber, caseCount)],
      stage: [summary, html("div", { class: "contest" }, entry, witness)],
      result: result.element,
      cards: [card("Output", output), share.element],
    }),
    enter(state) {
      if (state !== undefined)
        choice.selectedIndex = Math.max(
          0,
          CONTESTS.findIndex(({ name }) => name === state.name),
        );
      if (state !== undefined || !opened) open(state?.text ?? contest().sample);
    },
    take: ([file]) => void file.text().then(open, (error) => toast(messageOf(error), "bad")),
    leave() {},
  };
}
