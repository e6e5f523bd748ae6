/** The words of headings, by what they speak of. They are singular, without accents or capitals; one may have several topics. */

const WORDS = {
  lat: "lat latitude latitud",
  lon: "lon lng long longitude longitud",
  x: "x",
  y: "y",
  coordinate: "coord coordinate geo gps pos position point",
  address: "address addr street strasse adresse rue calle direccion endereco adres straat indirizzo",
  postcode: "postcode zip zipcode postal plz pincode cep",
  name: "name",
  id: "id no nr num number code ref reference key index nummer numero",
  place:
    "customer cust client recipient consignee receiver contact stop location node site place store shop outlet kunde cliente",
  role: "role type kind activity action operation typ tipo",
  depot: "depot deposito",
  store: "warehouse hub",
  home: "home base garage yard",
  sender: "origin orig source sender shipper restaurant store merchant vendor seller",
  collect: "pickup pick collect collection return empties abholung abhol recogida coleta collecte enlevement",
  deliver:
    "delivery deliveries deliver drop dropoff destination dest liefer lieferung anlieferung livraison entrega consegna",
  start: "from start starting begin von ab beginn anfang debut inicio desde inizio",
  end: "to end ending finish bis ende fin fim hasta tot",
  early: "open opening earliest early ready after lower apertura ouverture fruhestens",
  late: "close closing latest late due deadline before by until till upper cutoff cierre fermeture spatestens",
  extreme: "earliest latest fruhestens spatestens",
  lateness: "late lateness tardiness",
  departure: "departure depart",
  not: "not",
  window:
    "window tw slot timeframe appt fenster creneau fenetre plage ventana janela franja fascia venster horario horaire",
  time: "time hour heure hora zeit uhrzeit tijd ora tiempo tempo temps",
  date: "date datum fecha",
  day: "day daily",
  service:
    "service svc dwell unload unloading loading handling onsite stay servicio servico atendimento entlade ablade " +
    "standzeit descarga dechargement lostijd",
  visit: "stop visit site job task work spent",
  duration: "duration dauer duree duracion duracao durata duur length",
  setup: "setup parking",
  release: "release",
  driving: "travel drive driving transit",
  trip: "trip route tour",
  wait: "wait waiting lead",
  load: "load lade demand demanda demande bedarf carga charge",
  quantity: "quantity quantities qty menge anzahl cantidad quantite quantidade aantal",
  weight: "weight wt wgt mass gewicht poids peso kg kilo kilogram gram lb pound oz ounce ton tonne payload nutzlast",
  volume: "volume vol volumen cbm cuft cube cubic litre liter gal gallon",
  piece:
    "parcel package pallet palette paletten box boxes crate unit piece pcs case carton item article colli bag tote bin " +
    "container passenger seat pax paket pakete bulto caja colis",
  capacity: "capacity capacities cap payload nutzlast kapazitat capacite capacidad capacidade capaciteit",
  prize: "prize profit reward",
  skill: "skill qualification capability capabilities feature equipment certification specialty specialties",
  needs: "require required requirement need",
  order: "order shipment consignment auftrag auftrags bestell commande pedido",
  pair: "pair paired related linked partner",
  vehicle: "vehicle veh van truck agent driver fleet courier technician fahrzeug fahrer vehicule vehiculo veiculo",
  /** The plural alone counts them. */
  vehicles: "vehicles vans trucks agents drivers couriers",
  assigned: "assigned allowed",
  count: "count quantity qty size anzahl",
  shift: "shift working work duty arbeit schicht dienst turno jornada",
  break: "break lunch pause rest",
  reload: "reload refill",
  speed: "speed kmh kph mph mps velocity vitesse velocidad",
  distance: "distance dist km kilometre kilometer mile mi",
  most: "max maximum limit",
  range: "range",
  tag: "tag",
  remark: "note remark comment instruction description memo bemerkung hinweis remarque observaciones opmerking",
  available: "available availability active enabled status",
  variable: "variable",
  money: "cost price rate fee value penalty eur usd gbp wage kosten costo cout",
  fixed: "fixed fix",
  skip: "skip drop unserved unassigned",
  /** Of one piece, or of all rows together, and so not of the row. */
  relative: "per avg average mean cumulative percent pct ratio remaining",
  /** What has happened, which binds no plan. */
  past:
    "actual result created creation updated modified edited timestamp placed ordered received accepted picked " +
    "delivered completed last previous eta purchase approved reported recorded logged",
  period: "s sec second min minute h hr hour hourly hh mm",
  unit: "m t g l",
  filler: "total of the in at on for is has up off net gross netto brutto est estimated expected planned preferred de",
};

export type Topic = keyof typeof WORDS;

const TOPICS = new Map<string, Topic[]>();
for (const [topic, words] of Object.entries(WORDS))
  for (const word of words.split(" ")) TOPICS.set(word, [...(TOPICS.get(word) ?? []), topic as Topic]);

const LONGEST_COMPOUND = 40;
const LEAST_TAIL = 7;

export function topicsOf(word: string): readonly Topic[] {
  const singular = word.replace(/(?<=..)s$/, "");
  return (TOPICS.get(word) ?? []).concat((singular !== word && TOPICS.get(singular)) || []);
}

/** A word that is known words run together, such as "timewindowstart" or "lieferzeitfenster", as the fewest of them. */
export function unjoined(word: string): string[] {
  if (word.length > LONGEST_COMPOUND || topicsOf(word).length > 0) return [word];
  const splits: (string[] | undefined)[] = [[]];
  for (let end = 2; end <= word.length; end++) {
    for (let start = 0; start + 2 <= end; start++) {
      const [head, last] = [splits[start], word.slice(start, end)];
      if (head && topicsOf(last).length > 0 && head.length + 1 < (splits[end]?.length ?? Infinity))
        splits[end] = [...head, last];
    }
  }
  // German puts what matters last, as in "bruttogesamtgewicht".
  const tail = [...word].findIndex(
    (_, start) => start > 2 && word.length - start >= LEAST_TAIL && TOPICS.has(word.slice(start)),
  );
  return splits[word.length] ?? (tail < 0 ? [word] : [word.slice(0, tail), word.slice(tail)]);
}
