/** Waits. A signal cuts it short, and it then leaves no timer to keep a program running. */
export function pause(seconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const timer = seconds < Number.POSITIVE_INFINITY ? setTimeout(done, 1000 * seconds) : undefined;
    function done() {
      clearTimeout(timer);
      signal?.removeEventListener("abort", done);
      resolve();
    }
    if (signal?.aborted) done();
    else signal?.addEventListener("abort", done);
  });
}

/** A controller that aborts with the signal, or after the seconds. Abort it when done with it. */
export function within(signal: AbortSignal | undefined, seconds = Number.POSITIVE_INFINITY) {
  const controller = new AbortController();
  const abort = () => controller.abort();
  if (signal?.aborted) abort();
  signal?.addEventListener("abort", abort, { signal: controller.signal });
  pause(seconds, controller.signal).then(abort);
  return controller;
}

/** The seconds before the next try. They vary, so that a crowd does not come back all at once. */
export const backoff = (failures: number) =>
  Math.min(0.1 * 2 ** failures, 2) * (0.5 + Math.random());
