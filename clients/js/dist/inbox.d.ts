import type { Schemas } from "./routes.js";
export type InboxUpdate = Schemas["Inbox"] & {
    /** False while the server cannot be reached. The lists are then the last that were known. */
    connected: boolean;
};
/** The games that need the user, and those that they are invited to. */
export declare class Inbox {
    #private;
    /** Gives the inbox as it is, and then every change. It throws a `Problem` if the session ends. */
    follow({ signal }?: {
        signal?: AbortSignal;
    }): AsyncGenerator<InboxUpdate, void>;
    [Symbol.asyncIterator](): AsyncGenerator<InboxUpdate, void, any>;
}
