// One game of Ayo from the library, with its review; or one position, with each move's value.
/** @import {AyoGameView, AyoInspection, AyoReviewView, Text} from "./types.js" */
import { ask, latestOnly, listen, orShow } from "./api.js";
import { AyoStudy } from "./ayo-study.js";
import { ayoLinks, saveLink } from "./ayo-links.js";
import { fill, h, setTitle } from "./dom.js";
import { offerLink } from "./link.js";
import { keepAddress } from "./review.js";
import { boot } from "./settings.js";
import { button, iconButton } from "./widgets.js";
import { ayoVersus, joined, say } from "./words.js";

/** @type {import("./main.js").View} */
export async function ayoReview(root, [id, index, side], view) {
  /** @type {AyoGameView} */
  const game = await ask(`ayo/games/${id}`, { signal: view });
  const [latest, banner] = [latestOnly(view), h("div", { class: "banner" })];
  const details = joined([game.result, game.rules_name, game.event, game.date]);
  const again = iconButton("again", say("page_review.again"), () => analyse(true));
  /** @type {() => string} */
  const place = () => `${study.index}${study.board.flipped ? "/north" : ""}`;
  const share = () => offerLink(game.record, place());
  const link = boot.site && iconButton("link", say("page_link.title"), share);
  const header = [
    h(
      "div",
      { class: "heading" },
      h("h1", {}, ayoVersus(game)),
      h("p", { class: "muted" }, details),
    ),
    h("div", { class: "row tools" }, saveLink(game.record), link, again),
    banner,
  ];
  const study = new AyoStudy({ ...game, game: id }, header, view);
  setTitle(ayoVersus(game));
  fill(root, study.element);
  study.board.seat(side === "north", [game.south, game.north]);
  study.seek(Number.parseInt(index) || 0);
  study.onDraw = keepAddress(() => `#/ayo/review/${id}/${place()}`, view);
  analyse(false);

  /** @param {boolean} afresh */
  function analyse(afresh) {
    const [bar, label] = [
      h("progress", { max: 100, "aria-label": say("page_study.analysing") }),
      h("span"),
    ];
    /** @param {{progress?: {percent: number, preparing: Text | null}, review?: AyoReviewView}} event */
    const hear = ({ progress, review }) => {
      bar.value = progress?.percent ?? 100;
      fill(label, progress?.preparing ?? say("page_study.analysing"));
      fill(banner, !review && h("div", { class: "progress" }, bar, label));
      if (review) study.finish(review);
    };
    hear({ progress: { percent: 0, preparing: null } });
    listen(
      `ayo/games/${id}/review?again=${afresh}`,
      { method: "POST", signal: latest() },
      hear,
    ).catch(
      orShow((words) => {
        const retry = button(say("page.retry"), () => analyse(afresh));
        fill(banner, h("div", { class: "callout blunder row apart", role: "alert" }, words, retry));
      }),
    );
  }
}

/** @type {import("./main.js").View} */
export async function ayoPosition(root, [rules, start], view) {
  setTitle(say("page_ayo.position"));
  fill(
    root,
    h("div", { class: "narrow hero" }, h("p", { class: "working" }, say("page_study.analysing"))),
  );
  /** @type {AyoInspection} */
  const { frame, position } = await ask("ayo/position", {
    body: JSON.stringify({ rules, start }),
    signal: view,
  });
  const edit = h(
    "a",
    { class: "button", href: `#/ayo/edit/${rules}/${start}` },
    say("page_ayo.edit"),
  );
  const study = new AyoStudy(
    { rules, start, frames: [frame] },
    h("div", { class: "row tools" }, edit, ayoLinks("edit")),
    view,
  );
  fill(root, study.element);
  study.finish({ positions: [position], summary: [] });
}
