// Starts a worker for each task.

import { find } from "./dom.js";
import { Problem, type Question, type Report, type Results, type Task } from "./tasks.js";

/** A page on the disk may start a worker only from a blob. */
const source = URL.createObjectURL(
  new Blob([find(document, "#worker", HTMLScriptElement).text], { type: "text/javascript" }),
);

export interface Listener {
  /** Stops the task, which then fails with the signal's reason. */
  signal: AbortSignal;
  progress?(done: number): void;
  ask?(question: Question): Promise<string>;
}

export async function perform<T extends Task>(
  task: T,
  listener: Listener,
): Promise<Results[T["kind"]]> {
  listener.signal.throwIfAborted();
  const worker = new Worker(source);
  const result = new Promise((resolve, reject) => {
    listener.signal.addEventListener("abort", () => {
      reject(listener.signal.reason as Error);
    });
    worker.onerror = ({ message }): void => {
      reject(new Problem("platform", message || "It could not start the work."));
    };
    worker.onmessage = ({ data: report }: MessageEvent<Report>): void => {
      switch (report.kind) {
        case "progress":
          listener.progress?.(report.done);
          break;
        case "question":
          listener.ask?.(report.question).then((answer) => {
            worker.postMessage(answer);
          }, reject);
          break;
        case "result":
          resolve(report.result);
          break;
        case "problem":
          reject(new Problem(report.code, report.message));
      }
    };
  });
  worker.postMessage(task);
  try {
    return (await result) as Results[T["kind"]];
  } finally {
    worker.terminate();
  }
}
