// Chooses among Ayo's screens.
import { ayoEditor } from "./ayo-editor.js";
import { ayoLesson } from "./ayo-lesson.js";
import { ayoPlay } from "./ayo-play.js";
import { ayoPosition, ayoReview } from "./ayo-review.js";

const SCREENS = new Map([
  ["lesson", ayoLesson],
  ["edit", ayoEditor],
  ["position", ayoPosition],
  ["review", ayoReview],
]);

/** @type {import("./main.js").View} */
export const ayo = (root, [screen, ...path], view) =>
  (SCREENS.get(screen) ?? ayoPlay)(root, path, view);
