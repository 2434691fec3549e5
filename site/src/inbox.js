// Opens the records that other apps have shared, which the service worker leaves in a cache.

import { Failure, orShow } from "../../crates/page/assets/api.js";
import { inFile, openRecord } from "../../crates/page/assets/library.js";
import { toast } from "../../crates/page/assets/widgets.js";
import { INBOX_CACHE } from "./places.js";

const REFUSED = 400;

export async function takeShared() {
  const inbox = await Promise.resolve()
    .then(() => caches.open(INBOX_CACHE))
    .catch(() => null);
  for (const key of (await inbox?.keys()) ?? []) {
    const content = await (await inbox?.match(key))?.blob();
    if (!content) continue;
    const record = new File([content], new URL(key.url).searchParams.get("name") ?? "");
    try {
      await openRecord(record);
    } catch (error) {
      orShow((words) => toast(inFile(record, words)))(/** @type {Error} */ (error));
      // A record that is sound, but could not be kept, waits for the next visit.
      if (!(error instanceof Failure && error.status === REFUSED)) continue;
    }
    await inbox?.delete(key);
  }
}
