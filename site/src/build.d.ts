// What `assemble.js` writes into the scripts.

/** Some files that are downloaded together: one after another, and compressed. */
interface Pack {
  url: string;
  format: "gzip" | "xz";
  /** The size of the download. */
  bytes: number;
  /** Each file's name, and its size. */
  files: [string, number][];
}

/** By name. */
declare const PACKS: Record<string, Pack>;
declare const WORKER_URL: string;
/** Changes whenever the module or a model does. */
declare const BUILD: string;
/** For the service worker: the page, and every file that it may ask for. */
declare const PAGE_URL: string;
declare const FILE_URLS: string[];

interface Navigator {
  /** In gigabytes, in the browsers that tell it. */
  deviceMemory?: number;
}
