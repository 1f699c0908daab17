// Signing in at the site's OpenID provider: the page goes there, and comes back with an ID token.
import { call } from "../lib/api.js";
import { button } from "../lib/button.js";
import { explain, notify } from "../lib/notices.js";
import { site } from "../lib/site.js";
import { t } from "../lib/words.js";
import { switchUser } from "./user.js";

const ATTEMPT = "passgo.signing-in";
const FAILURE = "passgo.not-signed-in";
const redirectUri = `${location.origin}/`;

/** The library is large, so only whoever signs in loads it. */
async function discover() {
  const oauth = await import("../../vendor/oauth4webapi.js");
  const { issuer = "", audience = "" } = site.sign_in ?? {};
  // The server takes an issuer on plain HTTP only on loopback.
  const options = { [oauth.allowInsecureRequests]: issuer.startsWith("http:") };
  const reply = await oauth.discoveryRequest(new URL(issuer), options);
  const provider = await oauth.processDiscoveryResponse(new URL(issuer), reply);
  return { oauth, provider, client: { client_id: audience }, options };
}

async function goToProvider() {
  const { oauth, provider, client } = await discover();
  const [state, nonce] = [oauth.generateRandomState(), oauth.generateRandomNonce()];
  const verifier = oauth.generateRandomCodeVerifier();
  const flow = site.sign_in?.response_type ?? "code";
  const proof = flow === "code" && {
    code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
    code_challenge_method: "S256",
  };
  const request = { ...client, ...proof, state, nonce, response_type: flow };
  const address = new URL(provider.authorization_endpoint ?? "");
  const fields = { ...request, redirect_uri: redirectUri, scope: "openid profile" };
  for (const [name, value] of Object.entries(fields)) address.searchParams.set(name, value);
  // At a school's shared computer, the provider would sign the last pupil in again unasked.
  const isAsking = /^https:\/\/(accounts\.google|login\.microsoftonline)\.com/.test(
    provider.issuer,
  );
  address.searchParams.set("prompt", isAsking ? "select_account" : "login");
  const from = location.pathname + location.search + location.hash;
  sessionStorage.setItem(ATTEMPT, JSON.stringify({ state, nonce, verifier, from }));
  location.assign(address);
}

/** @type {(answer: URLSearchParams, attempt: Record<string, string>) => Promise<string>} */
async function idTokenIn(answer, { state, nonce, verifier }) {
  const given = answer.get("id_token");
  if (given) {
    // The server checks all else about it.
    const claims = JSON.parse(atob(given.split(".")[1].replace(/-/g, "+").replace(/_/g, "/")));
    if (claims.nonce !== nonce) throw new Error("The nonce is another attempt's.");
    return given;
  }
  const { oauth, provider, client, options } = await discover();
  const code = oauth.validateAuthResponse(provider, client, answer, state);
  const grant = /** @type {const} */ ([oauth.None(), code, redirectUri, verifier, options]);
  const reply = await oauth.authorizationCodeGrantRequest(provider, client, ...grant);
  const expected = { expectedNonce: nonce, requireIdToken: true };
  const tokens = await oauth.processAuthorizationCodeResponse(provider, client, reply, expected);
  return tokens.id_token ?? "";
}

/** @param {any} error */
function whyNot(error) {
  if (error.code === "wrong_id_token")
    return `${t("That account cannot play here.")} ${error.message}`;
  if (error.errors) return explain(error);
  const cause = error.error_description ?? error.error ?? error.message;
  return `${t("Signing in did not work.")} ${cause}`;
}

/** Says whether the page has come from the provider. It then goes back to where it had been. */
export async function finishSigningIn() {
  if (!site.sign_in) return false;
  const failure = sessionStorage.getItem(FAILURE);
  sessionStorage.removeItem(FAILURE);
  if (failure) notify(failure);
  const attempt = JSON.parse(sessionStorage.getItem(ATTEMPT) ?? "null");
  const answer = new URLSearchParams(location.search || location.hash.slice(1));
  if (answer.get("state") !== attempt?.state) return false;
  sessionStorage.removeItem(ATTEMPT);
  try {
    const body = { id_token: await idTokenIn(answer, attempt) };
    await switchUser(() => call("POST", "/sessions", { body }));
  } catch (error) {
    sessionStorage.setItem(FAILURE, whyNot(error));
  }
  // Loaded anew, as only the page that the provider sends back may call other sites.
  history.replaceState(null, "", attempt.from);
  location.reload();
  return true;
}

export function signInButton() {
  const press = () => goToProvider().catch((error) => notify(whyNot(error)));
  return (
    site.sign_in &&
    button(t("Sign in with your account"), press, { class: "primary big", meaning: "provider" })
  );
}
