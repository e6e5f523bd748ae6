/** Small files to try, for a visitor who has none to hand. */
export const SAMPLES: Record<string, string> = {
  "capitals.csv": `name,lat,lon
Lisbon,38.72,-9.14
Amsterdam,52.37,4.90
Athens,37.98,23.73
Belgrade,44.82,20.46
Berlin,52.52,13.40
Bern,46.95,7.45
Brussels,50.85,4.35
Bucharest,44.43,26.10
Budapest,47.50,19.04
Copenhagen,55.68,12.57
Dublin,53.35,-6.26
Helsinki,60.17,24.94
Kyiv,50.45,30.52
Ljubljana,46.06,14.51
London,51.51,-0.13
Madrid,40.42,-3.70
Oslo,59.91,10.75
Paris,48.86,2.35
Prague,50.08,14.44
Riga,56.95,24.11
Rome,41.90,12.50
Sofia,42.70,23.32
Stockholm,59.33,18.07
Valletta,35.90,14.51
Vienna,48.21,16.37
Warsaw,52.23,21.01
`,
  "machines.csv": `,Cutting,Drilling,Grinding,Welding,Painting,Packing
Line A,14,22,31,27,18,12
Line B,19,13,24,35,21,16
Line C,25,17,15,20,29,14
Line D,16,28,19,23,26,21
Line E,30,20,27,18,17,24
Line F,21,15,33,26,23,11
`,
  "depots.json": `{
  "kind": "transport",
  "supply": [40, 25, 35],
  "demand": [20, 15, 30, 10, 25],
  "costs": [[4, 6, 9, 8, 12], [7, 3, 5, 9, 8], [11, 8, 4, 3, 5]]
}
`,
};
