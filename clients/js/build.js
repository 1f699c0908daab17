// Writes api.d.ts from the spec, and dist/ from src/, here or in a folder that is named.
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";
import openapiTS, { astToString } from "openapi-typescript";

/** The spec leaves replies open to new fields and words. Types that did so would catch no slip. */
function tidy(key, node) {
  if (key === "additionalProperties" && node === true) return undefined;
  if (node?.["x-extensible-enum"]) return { ...node, enum: node["x-extensible-enum"] };
  // These would more than double the file, and tell an editor nothing.
  if (/^(example|headers|x-webhooks|x-enum-descriptions|default|[345]\d\d)$/.test(key)) return;
  return key === "description" && node.split ? node.split("\n\n")[0] : node;
}

/** A flat schema as a union, with a member for each `type`. `other` stands for others' fields. */
function byType({ description, properties, required }, fieldsOfTypes, other) {
  const picked = Object.values(fieldsOfTypes).flatMap(Object.keys);
  const common = Object.keys(properties).filter((name) => !picked.includes(name));
  const objectOf = (names, schemaOf, needed) => ({
    type: "object",
    properties: Object.fromEntries(names.map((name) => [name, schemaOf(name)])),
    required: needed,
  });
  const oneOf = Object.entries(fieldsOfTypes).map(([type, fields]) => {
    const own = (name) => (name in fields ? properties[name] : other);
    return objectOf(
      ["type", ...new Set(other ? picked : Object.keys(fields))],
      (name) => (name === "type" ? { enum: [type] } : own(name)),
      ["type", ...Object.keys(fields).filter((name) => fields[name])],
    );
  });
  return {
    description,
    allOf: [objectOf(common, (name) => properties[name], required), { oneOf }],
  };
}

const [folder = "."] = process.argv.slice(2);
const spec = JSON.parse(readFileSync("../../openapi/openapi.json", "utf8"), tidy);
const { schemas } = spec.components;
schemas.AnyEvent = schemas.GameEvent;
schemas.AnyAction = schemas.GameAction;
schemas.GameEvent = byType(schemas.AnyEvent, schemas.EventType["x-fields"]);
// So that `action.space` can be read from any listed action.
schemas.GameAction = byType(schemas.AnyAction, schemas.ActionType["x-fields"], { oneOf: [false] });
const types = astToString(await openapiTS(spec, { defaultNonNullable: false }));
writeFileSync(`${folder}/api.d.ts`, `// Generated from the spec by scripts/client.\n${types}`);

rmSync(`${folder}/dist`, { recursive: true, force: true });
execFileSync("tsc", ["--outDir", `${folder}/dist`], { stdio: "inherit" });
const licence = readFileSync("../../node_modules/eventsource-parser/LICENSE", "utf8");
buildSync({
  entryPoints: ["src/passgo.ts"],
  outdir: `${folder}/dist`,
  bundle: true,
  format: "esm",
  target: "es2022",
  banner: { js: "// The client of Pass Go. Generated from clients/js/src by scripts/client." },
  footer: { js: `/*! This includes eventsource-parser.\n${licence}*/` },
});
