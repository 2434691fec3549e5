// The site's script: the same page, with Web Workers in place of the server.

import { backend } from "../../crates/page/assets/api.js";
import { answer } from "./backend.js";
import { takeShared } from "./inbox.js";
import { install } from "./install.js";
import { checkStorage } from "./store.js";

backend.fetch = answer;
await import("../../crates/page/assets/main.js");
checkStorage();
takeShared();
install();
