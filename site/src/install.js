// Makes the site work offline, and offers each new release.

import { h } from "../../crates/page/assets/dom.js";
import { button, iconButton, tray } from "../../crates/page/assets/widgets.js";
import { say } from "../../crates/page/assets/words.js";
import { download } from "./downloads.js";
import { ROOT } from "./places.js";
import { compile } from "./thread.js";

/** The reader's own first steps get the connection to themselves for this long. */
const DELAY_MS = 3000;

export async function install() {
  if (!("serviceWorker" in navigator)) return;
  try {
    await compile({ quietly: true });
    if (!navigator.serviceWorker.controller) {
      await new Promise((resolve) => setTimeout(resolve, DELAY_MS));
      // Fetched here, a pack that a request comes to need is not fetched twice, and shows its progress.
      for (const { files } of Object.values(PACKS)) await download(files[0][0], { quietly: true });
    }
    watch(await navigator.serviceWorker.register(new URL("service-worker.js", ROOT)));
  } catch {
    // The site still works while there is a connection.
    addEventListener("online", install, { once: true });
  }
}

/** @param {ServiceWorkerRegistration} registration */
function watch(registration) {
  const check = () => registration.waiting && registration.active && offer(registration.waiting);
  const follow = () => registration.installing?.addEventListener("statechange", check);
  registration.addEventListener("updatefound", follow);
  follow();
  check();
  // The new release removes this one's files, so every tab moves to it. Their state is all kept.
  let hadRelease = navigator.serviceWorker.controller !== null;
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    if (hadRelease) location.reload();
    hadRelease = true;
  });
  // An installed app may stay open for weeks.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && navigator.onLine) registration.update().catch(() => {});
  });
}

/** @param {ServiceWorker} release */
function offer(release) {
  /** @type {HTMLElement} */
  const notice = h(
    "div",
    { class: "toast update", role: "status" },
    h("div", {}, say("page_site.new_release")),
    button(say("page_site.update"), () => release.postMessage("update", []), "primary"),
    iconButton("close", say("page.close"), () => notice.remove()),
  );
  tray().querySelector(".update")?.remove();
  tray().append(notice);
}
