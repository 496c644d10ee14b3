// What passes between a published page and its worker. See designlab/sharing/publishing/page_kernel.py.

export type State = Record<string, unknown>;

/** The first message to the worker. All later ones are JSON for Python. */
export interface Start {
  /** Base64 of what designlab/sharing/publishing/page_files.py packed. */
  archive: string;
  kept: string;
}

/** Sent as JSON. */
export type FromKernel =
  | { kind: "stage"; text: string; share: number }
  | { kind: "problem" | "failed" | "keep"; text: string }
  | { kind: "show" | "comm_close"; id: string }
  | {
      kind: "comm_open" | "comm_msg";
      id: string;
      data: { method?: string; state?: State; content?: unknown };
    };
