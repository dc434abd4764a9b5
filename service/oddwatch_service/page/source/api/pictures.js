// Live pictures, over one WebSocket. The service makes only those that are asked for here.

import { keepSocket } from "./socket.js";

const NEWLINE = 10;

const watchers = new Set();
let socket = null;
let wishDue = false;

export function openPictures() {
  socket = keepSocket("pictures", { onOpen: sendWish, onMessage: deliver });
  return socket;
}

/** Calls `onPicture({time, score, jpeg})` until the result is called. */
export function watchPictures(camera, detail, onPicture) {
  const watcher = { camera, detail, onPicture };
  watchers.add(watcher);
  wishSoon();
  return () => {
    watchers.delete(watcher);
    wishSoon();
  };
}

// A wall adds its tiles one by one. A timer would hold the wish until they have been painted.
function wishSoon() {
  if (!wishDue) queueMicrotask(sendWish);
  wishDue = true;
}

function sendWish() {
  wishDue = false;
  const all = [...watchers];
  socket?.send({
    cameras: all.map(({ camera }) => camera),
    detail: all.some(({ detail }) => detail === "full") ? "full" : "tile",
  });
}

function deliver(buffer) {
  const bytes = new Uint8Array(buffer);
  const end = bytes.indexOf(NEWLINE);
  const { camera, time, score } = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  const jpeg = new Blob([bytes.subarray(end + 1)], { type: "image/jpeg" });
  for (const watcher of watchers) {
    if (watcher.camera === camera) watcher.onPicture({ time, score, jpeg });
  }
}
