// Short games whose verdicts no engine could doubt.

export const MARKUP = `<img src=x onerror="console.error('ran')"></script>`;

/** Black's third move puts the bishop where it is taken for nothing. */
export const BLUNDER = `先手：Aoi
後手：Ren
▲７六歩 △３四歩 ▲３三角成 △同　角 ▲６八銀 △９九角成
`;

export const MARKED_UP = `先手：${MARKUP}
後手：<b>Ren</b>
棋戦：${MARKUP}
▲７六歩
*${MARKUP}
△３四歩
`;

/** Black has a mate in three, from +B to 5b, and moves the king. */
export const MISSED_MATE = "position sfen 3sks3/9/4S4/9/9/8B/9/9/K8 b Srb 1 moves 9i9h";

export const HANDICAP = "手合割：二枚落ち\n△６二銀 ▲２六歩 △３二金 ▲２五歩\n";

/** It has a branch within a branch, and a comment in each. */
export const BRANCHED = `1 ７六歩(77)
2 ３四歩(33)

変化：2手
2 ８四歩(83)
*outer comment
3 ６八銀(79)

変化：3手
3 ２六歩(27)
*inner comment
`;

/** From the Mind-Sports-Games/strategygames test suite (MIT). North ends unable to feed. */
export const AYO_GAME = "DdFbEeBcCbAaFaAeAfAdAbFcBdCfDaAbBeEbDaBfCcEbFbDcEdF";
