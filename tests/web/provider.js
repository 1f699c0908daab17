// A real OpenID provider, with its own development login: any name and password will do.
import { generateKeyPairSync } from "node:crypto";
import Provider from "oidc-provider";

const [port, page] = process.argv.slice(2);
const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
const client = {
  client_id: "league-page",
  token_endpoint_auth_method: "none",
  response_types: ["code", "id_token"],
  grant_types: ["authorization_code", "implicit"],
  // Only such a client may be sent an ID token on plain HTTP.
  application_type: "native",
};
const provider = new Provider(`http://127.0.0.1:${port}`, {
  clients: [{ ...client, redirect_uris: [page] }],
  // A login such as ada@school.example has these claims, as one at Google would.
  claims: { openid: ["sub", "hd", "given_name"] },
  findAccount: (_, sub) => {
    const [name, hd] = sub.split("@");
    return { accountId: sub, claims: () => ({ sub, hd, given_name: name }) };
  },
  clientBasedCORS: () => true,
  cookies: { keys: ["for a test"] },
  jwks: { keys: [privateKey.export({ format: "jwk" })] },
});
// Its pages would fetch a font from another host.
provider.use(async (context, next) => {
  await next();
  if (typeof context.body === "string") context.body = context.body.replace(/@import .*?\);/, "");
});
provider.listen(Number(port), "127.0.0.1");
