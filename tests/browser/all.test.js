// One process, so that every flow shares one browser.

import "./review.js";
import "./practice.js";
import "./composer.js";
import "./live.js";
import "./play.js";
import "./ayo.js";
import "./comfort.js";
import "./phone.js";
import "./reasons.js";
import "./recovery.js";
import "./backup.js";
