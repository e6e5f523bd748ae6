export const tuning: Record<string, number> = {};
export const T = (name: string, value: number) => tuning[name] ?? value;
export const hooks: { trace?: (...values: unknown[]) => void } = {};
