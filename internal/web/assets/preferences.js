// Choices that this browser remembers. Storage may be switched off, and then they are simply forgotten.

/** @typedef {{opponent: string, color: string, level: number, numbered: boolean, name: string, seeker: string}} Preferences */

const KEY = "kelso";

/** @returns {Preferences} */
export function preferences() {
  const defaults = { opponent: "engine", color: "black", level: 3, numbered: true, name: "", seeker: "" };
  try {
    return { ...defaults, ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {
    return defaults;
  }
}

/** @param {Partial<Preferences>} changes */
export function remember(changes) {
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...preferences(), ...changes }));
  } catch {
    // The defaults serve.
  }
}
