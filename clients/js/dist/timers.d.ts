/** Waits. A signal cuts it short, and it then leaves no timer to keep a program running. */
export declare function pause(seconds: number, signal?: AbortSignal): Promise<void>;
/** A controller that aborts with the signal, or after the seconds. Abort it when done with it. */
export declare function within(signal: AbortSignal | undefined, seconds?: number): AbortController;
/** The seconds before the next try. They vary, so that a crowd does not come back all at once. */
export declare const backoff: (failures: number) => number;
