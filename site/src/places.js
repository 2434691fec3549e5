// The names that the page and its service worker share.

/** The folder that the site is served from. */
export const ROOT = new URL(".", location.href);

/** Other copies of the site may share this host, and so its caches. */
export const FILES_CACHE = `kansosen-files ${ROOT.pathname}`;
/** Records that other apps have shared, until the page takes them. */
export const INBOX_CACHE = `kansosen-inbox ${ROOT.pathname}`;
