// Hears the followed game, and comes back by itself when the server does.

/** @import {LiveFigures, LiveGame, Text} from "./types.js" */
/** @typedef {Partial<LiveGame & LiveFigures & {notice: Text | null, lost: true}>} LiveEvent */

import { listen, orShow } from "./api.js";
import { settings } from "./settings.js";

const RETRY_MS = 1500;

/** @type {(hear: (event: LiveEvent) => void, past: boolean, signal: AbortSignal) => Promise<void>} */
export async function follow(hear, past, signal) {
  while (!signal.aborted) {
    const lost = orShow((notice) => hear({ notice, lost: true }));
    await listen(`live?level=${settings.level}&past=${past}`, { signal }, hear).catch(lost);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
