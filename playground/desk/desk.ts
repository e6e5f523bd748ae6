/** The desk: files and a fleet on one side, the map in the middle, and the plan on the other. */
import { MapView } from "../map/map.ts";
import type { Brief } from "../state/schemas.ts";
import type { Store } from "../state/store.ts";
import { Bench, THREADS } from "../ui/bench.ts";
import { button, row } from "../ui/controls.ts";
import { darkMode, fill, html } from "../ui/dom.ts";
import { Form } from "../ui/form.ts";
import { GapChart } from "../ui/gap-chart.ts";
import { card, type Scene } from "../ui/layout.ts";
import type { Report, Summary } from "../worker/tasks.ts";
import type { Fault } from "../worker/words.ts";
import { type DeskState, EXAMPLE_ID, withColumns, withSetting } from "./actions.ts";
import { columnsStep } from "./columns.ts";
import { dayBar } from "./day-bar.ts";
import { FLEET_FIELDS, FURTHER_FIELDS } from "./fields.ts";
import { filesCard } from "./files-card.ts";
import { PlanList } from "./plan-list.ts";
import { searchBox } from "./search.ts";
import { stopDetails } from "./stop-details.ts";

const INVITATION =
  "A spreadsheet with coordinates, and if you like a fleet and a road map. GeoJSON, GPX, KML, VROOM, game maps and benchmarks open too.";

const stopsId = (brief?: Brief) => brief?.sources.flatMap(({ role, id }) => (role === "stops" ? id : [])).join();

export function deskScene(store: Store): Scene {
  /** The state that the page shows, and what the worker has made of its brief. */
  let shown: DeskState | undefined;
  let summary: Summary | undefined;
  /** The last brief that was read. */
  let seen: Brief | undefined;
  const state = () => store.get("desk");
  const isWide = matchMedia("(min-width: 1001px)");

  const bench = new Bench(state);
  const { worker, result } = bench;
  const files = filesCard(store);
  const [fleet, further] = [FLEET_FIELDS, FURTHER_FIELDS].map(
    (fields) => new Form(fields, (name, value) => store.commit(withSetting(state(), name, value))),
  );
  const options = html(
    "details",
    { class: "card" },
    html("summary", {}, "More options"),
    files.byRole,
    further.element,
  );
  const columns = columnsStep((chosen) => store.commit(withColumns(state(), chosen)));
  const day = dayBar(store, worker);
  const search = searchBox((place) => choose(place, "search"));
  const map = new MapView("Map", {
    onPick: (place, at) => day.takes(at) || choose(place, "map"),
    describe(place) {
      const { group, index = 0 } = list.find(place) ?? {};
      const { figure, detail } = group?.rows[index] ?? {};
      const lines = [summary?.names[place], [group?.title, figure].filter(Boolean).join(" · "), detail];
      return lines.flatMap((line) => line || []);
    },
  });
  const list: PlanList = new PlanList({
    onChoose: (place) => choose(place, "list"),
    onRoute: (look) => map.bringOut(look),
    detailsOf: (place) => stopDetails(store, summary?.names[place] ?? "", worker.call("record", place), summary?.vans),
    tagOf(place) {
      const [{ draft, brief }, name = ""] = [state(), summary?.names[place]];
      if (draft.cancelled.includes(name) && !brief.edits.cancelled.includes(name)) return "to cancel";
      return draft.pins.some(({ stop }) => stop === name) ? "pinned" : undefined;
    },
  });
  const image = html("img", { class: "picture", alt: "The plan" });
  const alert = html("p", { class: "alert", role: "alert" });
  const zone = html(
    "div",
    { class: "drop-zone" },
    html("h2", {}, "Drop your orders anywhere"),
    html("p", {}, INVITATION),
  );
  const notes = html("ul", { class: "reasons", tabindex: 0, "aria-label": "Notes" });
  const chart = new GapChart();
  const prove = button("Prove", () => run(true));
  const stop = button("Stop", () => bench.stop());
  prove.title = "Go on until no better plan is possible, or until you stop it";
  result.element.append(row(prove, stop));
  map.element.append(search.element);
  bench.onBusy = (busy) => {
    stop.hidden = !busy;
    prove.hidden = busy || !/^(feasible|unknown)$/.test(result.element.dataset.status ?? "");
  };
  bench.onBusy(false);

  const title = () => state().brief.linked?.name ?? state().brief.sources.find(({ role }) => role === "stops")?.name;
  const style = () => ({ title: title(), theme: darkMode().matches ? ("dark" as const) : ("light" as const) });
  darkMode().addEventListener("change", () => {
    // While a file is being read there is no plan to draw again.
    if (!image.hidden) worker.call("draw", style()).then(showPicture, () => {});
  });

  function choose(place: number | undefined, by: "map" | "list" | "search"): void {
    map.choose(place, by !== "map");
    // On a phone, the list would take the map out of view.
    list.choose(place, isWide.matches && by !== "list");
  }

  function stage(part: HTMLElement | undefined): void {
    for (const element of [map.element, image, zone]) element.hidden = element !== part;
  }

  function showPicture(picture: Blob): void {
    URL.revokeObjectURL(image.src);
    image.src = URL.createObjectURL(picture);
    stage(image);
  }

  function remark(remarks: Record<string, string | undefined>, areFaults: boolean): boolean {
    const [inFleet, inFurther, inTime] = [fleet, further, day.time].map((form) => form.remark(remarks, areFaults));
    options.open ||= inFurther && areFaults;
    return inFleet || inFurther || inTime;
  }

  function describe(found: Summary | undefined): void {
    const { brief, result: known } = state();
    const isNewFile = stopsId(brief) !== stopsId(seen);
    summary = found;
    // The columns of a new file are shown until the user goes on to something else.
    if (isNewFile) columns.element.open = stopsId(brief) !== EXAMPLE_ID && known === undefined;
    else columns.element.open &&= brief.columns !== seen?.columns;
    seen = brief;
    alert.replaceChildren();
    notes.replaceChildren();
    list.show([]);
    result.element.parentElement?.scrollTo(0, 0);
    choose(undefined, "list");
    bench.share.element.hidden = found === undefined;
    if (found === undefined) return;
    remark(found.remarks, false);
    columns.show(found.table, brief.columns);
    result.measure = found.measure;
    bench.offer(`${title()?.replace(/\.[^.]*$/, "")}-plan`, found.downloads);
    day.element.hidden = found.vans === undefined;
    day.offer(found.orderFields, (found.haltable && found.vans) || []);
    search.offer(found.names);
    stage(found.scenery && map.element);
    if (found.scenery) map.show(found.scenery);
  }

  function follow(report: Report, { brief, result: known }: DeskState, isProof: boolean): void {
    const { shown: view, plan, elapsedMs, outcome } = report;
    if (brief !== state().brief) return;
    if (isProof) chart.add(report);
    const lines = [...(summary?.notes ?? []), ...(outcome.notes ?? [])];
    fill(notes, ...lines.map((line) => html("li", {}, line)));
    if (view?.picture) showPicture(view.picture);
    if (view?.drawing) map.draw(view.drawing);
    if (view) list.show(view.groups);
    if (plan === undefined || (known !== undefined && !isProof)) return;
    shown = { ...state(), result: { plan: { ...plan }, elapsedMs } };
    store.amend(shown);
  }

  function fail({ message, option = "", detail = message, table, proposals = [] }: Fault): void {
    const isInForm = remark({ [option]: detail }, true);
    const staysAsIs = isInForm && !map.element.hidden && stopsId(state().brief) === stopsId(seen);
    describe(undefined);
    const heading = html("strong", {}, isInForm ? "A field needs another look" : (title() ?? ""));
    fill(alert, heading, " ", message, proposals.length > 0 && row(...proposals.map(columns.buttonFor)));
    if (result.element.dataset.status === "error") result.state("error", "There is no plan until that is put right.");
    columns.element.open ||= !isInForm;
    if (!staysAsIs) columns.show(table, state().brief.columns, proposals.flat());
    day.element.hidden ||= option !== "now";
    map.draw(undefined);
    if (!staysAsIs) stage(undefined);
  }

  function run(isProof: boolean): void {
    const asked = state();
    chart.reset();
    bench.run({
      async load() {
        if (isProof) return;
        const found = await worker.call("open", asked.brief);
        if (asked.brief === state().brief) describe(found);
      },
      search: { show: style(), threads: THREADS, known: asked.result, prove: isProof || undefined },
      live: true,
      onReport: (report) => follow(report, asked, isProof),
      onError: fail,
    });
  }

  function rest(): void {
    bench.dismiss("Drop a file, or try an example.");
    describe(undefined);
    remark({}, false);
    columns.show(undefined, []);
    day.element.hidden = true;
    stage(zone);
  }

  stage(undefined);
  bench.share.element.hidden = true;
  const intro = html(
    "header",
    { class: "intro" },
    html("h1", {}, "Plan a day"),
    html("p", {}, "Drop a spreadsheet of orders anywhere, and take away a page for each driver."),
  );
  return {
    element: html(
      "div",
      { class: "desk" },
      html("div", { class: "setup" }, intro, files.element, card("Fleet", fleet.element), options),
      html(
        "section",
        { class: "stage card", "aria-label": "Problem" },
        alert,
        day.element,
        map.element,
        image,
        zone,
        notes,
        columns.element,
      ),
      html("div", { class: "outcome" }, result.element, chart.element, list.element, bench.share.element),
    ),
    take: files.take,
    show() {
      const [before, now] = [shown, state()];
      if (now === before) return;
      shown = now;
      for (const form of [fleet, further]) form.show(now.brief.settings);
      day.show();
      if (now.brief.sources !== before?.brief.sources || now.brief.linked !== before.brief.linked) files.show();
      if (now.brief === before?.brief && now.result === before.result) list.refresh();
      else if (title() === undefined) rest();
      else run(false);
    },
  };
}
