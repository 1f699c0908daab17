// A browser has six connections to a server for all its tabs, so those used last get to keep one.

const channel = new BroadcastChannel("passgo.tabs");
const id = Math.random();
const newer = new Set();

/** It has the event "change" whenever `newerTabs` may have changed. */
export const tabs = new EventTarget();

/** How many tabs have been in use since this one. */
export const newerTabs = () => newer.size;

channel.addEventListener("message", ({ data }) => {
  newer.add(data);
  tabs.dispatchEvent(new Event("change"));
});
for (const name of ["focus", "visibilitychange"]) {
  addEventListener(name, () => {
    if (document.hidden) return;
    newer.clear();
    channel.postMessage(id);
    tabs.dispatchEvent(new Event("change"));
  });
}
channel.postMessage(id);
