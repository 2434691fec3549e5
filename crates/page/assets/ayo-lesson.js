// The rules of Ayo, a step at a time, each played on the board.
/** @import {LessonStep} from "./types.js" */
import { ask } from "./api.js";
import { AyoBoard } from "./ayo-board.js";
import { ayoLinks } from "./ayo-links.js";
import { fill, h, keepingFocus, setTitle, showVerdict } from "./dom.js";
import { clamp } from "./stepper.js";
import { button } from "./widgets.js";
import { say } from "./words.js";

/** @type {import("./main.js").View} */
export async function ayoLesson(root, [number], view) {
  setTitle(say("page_ayo.lesson"));
  /** @type {{steps: LessonStep[]}} */
  const { steps } = await ask("ayo/lesson", { signal: view });
  const [task, feedback] = [
    h("section", { class: "card task" }),
    h("div", { class: "attempt", role: "status" }),
  ];
  const board = new AyoBoard(sow, view);
  let index = 0;
  board.seat(false, [say("web.you"), null]);
  const side = h("div", { class: "side" }, task, ayoLinks("lesson"));
  fill(root, h("div", { class: "desk wide" }, h("div", { class: "stage" }, board.element), side));
  open(clamp((Number.parseInt(number) || 1) - 1, steps.length - 1));

  /** @param {number} step */
  function open(step) {
    const { title, task: instruction, frame } = steps[(index = step)];
    history.replaceState(null, "", `#/ayo/lesson/${step + 1}`);
    board.show(frame, false);
    board.offer(frame.legal);
    const back = button(say("page_ayo.previous"), () => open(step - 1));
    const next =
      step + 1 < steps.length
        ? button(say("page_ayo.next"), () => open(step + 1))
        : h("a", { class: "button", href: "#/ayo" }, say("page_ayo.first_game"));
    const heading = say("page_ayo.step", { step: step + 1, all: steps.length, title });
    const parts = [
      h("h1", { tabindex: -1, "data-focus": true }, heading),
      fill(feedback, h("p", {}, instruction)),
      h("div", { class: "row" }, step > 0 && back, next),
    ];
    keepingFocus(task, () => fill(task, parts));
    showVerdict(task);
  }

  /** @param {string} letter */
  async function sow(letter) {
    const step = steps[index];
    if (board.frame !== step.frame) return open(index);
    const answer = board.allows(letter) && step.answers[letter];
    if (!answer) return;
    board.offer([]);
    await board.show(answer.frame, true);
    if (board.frame !== answer.frame) return;
    const sentences = [answer.sentence, answer.frame.ending].map((it) => it && h("p", {}, it));
    fill(
      feedback,
      h("div", { class: `callout ${answer.right ? "good" : "mistake"}` }, sentences),
      !answer.right && button(say("page.retry"), () => open(index), "primary"),
    );
    task.querySelector(".row > :last-child")?.classList.toggle("primary", answer.right);
    showVerdict(task);
  }
}
