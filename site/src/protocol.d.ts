// What the page and a worker say to each other. Each order gets any events, and then one result.

export interface Request {
  method: string;
  path: string;
  query: Record<string, string>;
  body: Uint8Array;
  nodes: number;
  /** How many workers answer questions. */
  workers: number;
  /** Every key of the library, and the files that have been fetched so far. */
  keys: string[];
  files: Map<string, Uint8Array | null>;
}

/** Begin a request; go on with it; or answer a question. */
export type Order = { request: Request } | { answers: [string, string][] } | { question: string };

/** An order comes with the module and the models, if the worker lacks any that have arrived. */
export type Envelope = Order & {
  supplies?: { module: WebAssembly.Module; models: Record<string, Blob> };
};

export interface Reply {
  status: number;
  body: Uint8Array<ArrayBuffer>;
  fileName?: string;
  losses?: string;
  changes: Map<string, Uint8Array | null>;
  /** The files that it looked for, and that were not there. */
  absent: string[];
}

export interface Result {
  /** The request must begin again, with these files too. */
  missing?: string[];
  /** It can go on once some of these are answered. */
  questions?: string[];
  reply?: Reply;
  answer?: string;
  /** After either of these, the worker cannot be used again. */
  lacksModel?: string;
  crash?: string;
}

/** A worker first names the lock that it holds for life, or "" where the browser gives none. */
export type Report = Result & { event?: string; lock?: string };
