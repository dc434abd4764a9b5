import { html } from "./html.js";

const MARK = new URL("../logo.svg", import.meta.url).href;

export const Logo = () => html`<img src=${MARK} alt="" width="26" height="26" />oddwatch`;
