// The views that the wall does not wait for. Each loads when it is opened, or a moment later anyway.

import { createStore, useStore } from "../store.js";
import { html } from "../ui/html.js";
import { Failure, Loading } from "../ui/notices.js";

const HEAD_START_MS = 3000;
const NOT_LOADED = new Error("This part of the page could not be loaded.");

// A browser remembers a failed import until the page is loaded again.
const Failed = () => html`<${Failure} error=${NOT_LOADED} retry=${() => location.reload()} />`;

function deferred(importView) {
  const view = createStore(null);
  const load = () => importView().then(view.set, () => view.set(Failed));
  setTimeout(load, HEAD_START_MS);
  return function Deferred(props) {
    const View = useStore(view);
    if (View) return html`<${View} ...${props} />`;
    load();
    return html`<${Loading} />`;
  };
}

export const AddCamera = deferred(async () => (await import("./address/add-camera.js")).AddCamera);
export const CameraRoute = deferred(async () => (await import("./camera/camera.js")).CameraRoute);
export const Events = deferred(async () => (await import("./events/events.js")).Events);
export const TryClip = deferred(async () => (await import("./clip/clip.js")).TryClip);
