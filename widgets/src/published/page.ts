// The script of a published page: it starts Python in a worker, and hosts the Table that it makes.
import { bytesOf } from "../files/transfer";
import widget from "../stub";
import type { FromKernel, Start } from "./messages";
import { WorkerModel } from "./model";

const element = (id: string) => document.getElementById(id) as HTMLElement;
const table = element("table");
const key = `designlab ${table.dataset.edition}`;
const models = new Map<string, WorkerModel>();
const modelOf = (id: string) => models.get(id.replace("anywidget:", "")) as WorkerModel;
const worker = new Worker(
  URL.createObjectURL(
    new Blob([bytesOf(element("worker").textContent ?? "")], { type: "text/javascript" }),
  ),
);

function kept(): string {
  try {
    return localStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

function keep(text: string): void {
  try {
    localStorage.setItem(key, text);
  } catch {
    element("problem").textContent = "This browser cannot keep the game, so a reload will lose it.";
  }
}

function fail(text: string): void {
  document.querySelector("#starting progress")?.remove();
  element("stage")?.remove();
  element("problem").textContent =
    `The game has stopped. Reload the page, or try a newer browser. If that fails, send the designer this: ${text}`;
}

async function show(model: WorkerModel): Promise<void> {
  await widget.render({ model, el: table, host: { getModel: async (id) => modelOf(id) } });
  element("starting").remove();
  table.querySelector<HTMLElement>(".dl")?.focus({ preventScroll: true });
}

function receive(message: FromKernel): void {
  if (message.kind === "stage") {
    element("stage").textContent = message.text;
    document.querySelector("#starting progress")?.setAttribute("value", String(message.share));
  } else if (message.kind === "comm_open") {
    const post = (data: object) => worker.postMessage(JSON.stringify({ id: message.id, data }));
    models.set(message.id, new WorkerModel({ ...message.data.state, _published: true }, post));
  } else if (message.kind === "comm_msg") {
    const { method, state, content } = message.data;
    if (method === "custom") modelOf(message.id).fire("msg:custom", content);
    else if (method === "update") modelOf(message.id).update(state ?? {});
  } else if (message.kind === "comm_close") models.delete(message.id);
  else if (message.kind === "show") show(modelOf(message.id)).catch((error) => fail(`${error}`));
  else if (message.kind === "keep") keep(message.text);
  else if (message.kind === "problem") element("problem").textContent = message.text;
  else if (message.kind === "failed") fail(message.text);
}

worker.onmessage = ({ data }) => receive(JSON.parse(data));
worker.onerror = (event) => fail(event.message);
worker.postMessage({ archive: element("archive").textContent ?? "", kept: kept() } satisfies Start);
element("archive").remove();
