import type { components, paths } from "../api.js";
/** Every JSON object of the API, by its name in the spec. */
export type Schemas = components["schemas"];
export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
/** Whether a path fits a template such as `/v1/games/{game_id}`, part by part. */
type Fits<Path, Template> = Template extends `${infer Part}/${infer Rest}` ? Path extends `${infer Given}/${infer GivenRest}` ? Fits<Given, Part> extends true ? Fits<GivenRest, Rest> : false : false : Path extends `${string}/${string}` ? false : Template extends `{${string}}` | Path ? true : false;
/** It is `never` if the API has no such route. */
export type Route<M extends Method, Path extends string> = {
    [Template in keyof paths]: Fits<Path, Template> extends true ? NonNullable<paths[Template][Lowercase<M>]> : never;
}[keyof paths];
export type Query<R> = R extends {
    parameters: {
        query?: infer Q;
    };
} ? Q : never;
export type Body<R> = R extends {
    requestBody?: {
        content: {
            "application/json": infer B;
        };
    };
} ? B : never;
type Content<Response> = Response extends {
    content: infer C;
} ? C extends {
    "application/json": infer Json;
} ? Json : keyof C extends `image/${string}` ? Blob : string : undefined;
export type Reply<R> = R extends {
    responses: infer All;
} ? Content<All[keyof All & (200 | 201 | 202 | 204)]> : never;
export {};
