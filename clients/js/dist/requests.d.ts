import type { Schemas } from "./routes.js";
/** A refusal. Its message is the server's sentence, which a player can read. */
export declare class Problem extends Error {
    name: string;
    /** The server's; or `unreachable` if no answer came, or `unexpected_reply` if a proxy's did. */
    code: Schemas["ProblemCode"] | "unreachable" | "unexpected_reply";
    /** The HTTP status, or 0 if no answer came. */
    status: number;
    detail: string;
    /** On a 422: the fields at fault. */
    errors: Schemas["FieldError"][];
    /** In a batch: the action that it is about, from 0. */
    index?: number;
    /** The seconds of any `Retry-After`. */
    retryAfter: number;
    constructor(problem: Pick<Problem, "code" | "status" | "detail"> & Partial<Problem>);
}
export interface Options {
    /** A user's, a seat's or a host's. `signIn` sets it. */
    token?: string;
    apiKey?: string;
    /** Such as `de`. Without it, each game is told in its own. */
    language?: string;
    /** For how many seconds a request is tried again. It is 120 unless you set it. */
    patience?: number;
    /** In place of the global one. */
    fetch?: (url: string, request: RequestInit) => Promise<Response>;
}
export interface Sending<Query = object, Body = unknown> extends Omit<Options, "fetch"> {
    query?: Query;
    /** A file is sent as it is. */
    body?: Body | Blob;
    /** Such as `If-Match`, or an `Idempotency-Key` that you keep across a reload. */
    headers?: Record<string, string>;
    /** The seconds that the first try may take, besides any `wait`. Later tries get longer. */
    timeout?: number;
    signal?: AbortSignal;
}
export declare class Sender implements Options {
    #private;
    readonly url: string;
    token?: string;
    apiKey?: string;
    language?: string;
    patience: number;
    /** `url` is the server's address, such as `http://localhost:8000`. */
    constructor(url: string, options?: Options);
}
