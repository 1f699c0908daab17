export * from "../../clients/js/dist/passgo.js";
