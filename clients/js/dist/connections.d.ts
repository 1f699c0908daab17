/** One follower's wish to keep a connection open. */
export declare class Claim {
    #private;
    readonly reconnect: () => void;
    readonly id: number;
    isAllowed: boolean;
    constructor(url: string, reconnect: () => void);
    allow(isAllowed: boolean): void;
    release(): void;
}
